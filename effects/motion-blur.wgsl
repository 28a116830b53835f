//! Smears the picture along a straight line, as if it moved while the shutter was open.
//! @category blur
//! @use smear
//! @reach (0.5 + 0.5 * params.trail) * params.length + 2.0 * sign(params.length)

struct Params {
    /// How long the streaks are.
    /// @length @default 10% @range 0..5000
    length: f32,
    /// Where the picture moves.
    /// @angle @default 0 @range -360..360
    angle: f32,
    /// At 0 the streaks reach equally far both ways, and at 1 they only trail behind.
    /// @default 0 @range 0..1
    trail: f32,
    /// @value params.length
    smear_length: f32,
}
@group(1) @binding(0) var<uniform> params: Params;

fn smear_path(xy: vec2f, along: f32) -> vec2f {
    return xy + along * params.length * direction(params.angle);
}

fn effect(p: Pixel) -> vec4f {
    return smear(p, 0.5 * params.trail - 0.5);
}
