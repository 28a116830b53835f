//! Jolts the picture about, as for a hit or an earthquake.
//!
//! For a shake that dies down, try `amount=8..0`.
//! @category distortion
//! @use maps
//! @reach params.amount

struct Params {
    /// The largest shift across and down. `4,0` shakes only from side to side.
    /// @length @default 4% @range 0..5000
    amount: vec2f,
    /// How many jolts a loop has.
    /// @default 10 @range 2..1000
    frequency: u32,
    /// Moves by whole pixels, which keeps the picture sharp.
    /// @switch @default true
    snap: u32,
    /// Loops per second.
    /// @default 1 @range -100..100
    speed: f32,
    /// Picks another pattern.
    /// @default 0 @range 0..65535
    seed: u32,
}
@group(1) @binding(0) var<uniform> params: Params;

// Where a jolt ends, in the unit square. Jolts change sides, so that none is lost on the one before.
fn jolt(count: u32) -> vec2f {
    let index = count % params.frequency;
    let dice = random3(vec2i(i32(index), 0), params.seed);
    let side = select(1.0, -1.0, index % 2u == 1u);
    let is_flipped = random(vec2i(i32(index / 2u), 1), params.seed) < 0.5;
    return side * mix(vec2f(0.3), vec2f(1.0), dice.xy) * vec2f(1.0, select(1.0, -1.0, is_flipped));
}

fn effect(p: Pixel) -> vec4f {
    let jolts = fract(fx.time * params.speed) * f32(params.frequency);
    let place = mix(jolt(u32(jolts)), jolt(u32(jolts) + 1u), smoothstep(0.0, 1.0, fract(jolts)));
    let shift = params.amount * place;
    return maps_shifted(p, select(shift, round(shift), params.snap == 1u));
}
