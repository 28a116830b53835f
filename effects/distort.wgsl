//! Warps the picture by a scrolling map, like heat haze or water.
//!
//! The map's red shifts the lookup across and its green shifts it down. Level 128 leaves it in place.
//! @category distortion
//! @example amount=3.5%
//! @use maps
//! @reach abs(params.amount)

struct Params {
    /// The largest shift.
    /// @length @default 2% @range -5000..5000
    amount: f32,
    /// The map's scale in x and y, then its scroll per second in x and y. Whole scroll speeds loop.
    /// @default 0.5,1,0,1 @range -100..100
    tile: vec4f,
    /// Loops per second.
    /// @default 1 @range -100..100
    speed: f32,
}
@group(1) @binding(0) var<uniform> params: Params;

/// A tiling picture whose red and green give the shift.
/// @default turbulence @wrap repeat
@group(1) @binding(1) var map: texture_2d<f32>;
@group(1) @binding(2) var map_sampler: sampler;

const NEUTRAL = 128.0 / 255.0;

fn effect(p: Pixel) -> vec4f {
    let push = lookup(map, map_sampler, maps_scrolled(p.uv, params.tile, fx.time * params.speed)).rg;
    return maps_shifted(p, params.amount * (push - NEUTRAL) / NEUTRAL);
}
