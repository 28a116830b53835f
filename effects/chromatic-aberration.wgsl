//! Pulls red and blue apart, like a cheap lens.
//!
//! Around a sprite the fringes are light, so they show even where its outline is dark.
//! @category distortion
//! @example amount=2%
//! @use fringes
//! @reach abs(params.amount)
//! @spills

struct Params {
    /// How far red moves. Blue moves as far the other way.
    /// @length @default 1% @range -5000..5000
    amount: f32,
    /// `linear` moves red along the angle. `radial` moves it outward, and less near the centre.
    /// @choice linear radial @default linear
    mode: u32,
    /// For `linear`: where red moves.
    /// @angle @default 0 @range -360..360
    angle: f32,
    /// For `radial`: the point that stays sharp, as shares of the picture's width and height.
    /// @default 0.5,0.5 @range -10..10
    center: vec2f,
}
@group(1) @binding(0) var<uniform> params: Params;

const RADIAL = 1u;

fn effect(p: Pixel) -> vec4f {
    let outward = p.xy - params.center * fx.size;
    let radial = outward / max(length(outward), 0.5 * shorter_side());
    return fringes(p.xy, params.amount * select(direction(params.angle), radial, params.mode == RADIAL));
}
