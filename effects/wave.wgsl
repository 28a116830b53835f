//! Ripples the picture with a travelling sine wave.
//! @category distortion
//! @example amplitude=3%,frequency=4
//! @use maps
//! @reach abs(params.amplitude)

struct Params {
    /// How far the picture swings to each side, at right angles to the wave's travel.
    /// @length @default 3% @range -5000..5000
    amplitude: f32,
    /// How many waves fit on the picture.
    /// @default 2 @range 0..1000
    frequency: f32,
    /// Where the wave travels: 90 runs down the picture like a reflection, 0 runs across like a flag.
    /// @angle @default 90 @range -360..360
    angle: f32,
    /// At 1 the edge where the wave starts is held still, like a flag at its pole or grass at its root.
    /// @default 0 @range 0..1
    anchor: f32,
    /// Loops per second.
    /// @default 1 @range -100..100
    speed: f32,
}
@group(1) @binding(0) var<uniform> params: Params;

fn effect(p: Pixel) -> vec4f {
    let ahead = direction(params.angle);
    // From 0 where the wave enters the picture to 1 where it leaves.
    let along = dot(p.xy - 0.5 * fx.size, ahead) / dot(fx.size, abs(ahead)) + 0.5;
    let swing = sin(TAU * fract(along * params.frequency - fx.time * params.speed));
    let freedom = mix(1.0, saturate(along), params.anchor);
    return maps_shifted(p, params.amplitude * freedom * swing * vec2f(ahead.y, -ahead.x));
}
