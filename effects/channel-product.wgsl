//! Turns each channel into the product of the other two.
//!
//! Hues swing toward their opposites and darken, while black and white stay.
//! @category color

struct Params {
    /// How much of the change shows.
    /// @default 1 @range 0..1
    amount: f32,
}
@group(1) @binding(0) var<uniform> params: Params;

fn effect(p: Pixel) -> vec4f {
    return vec4f(mix(p.color.rgb, p.color.gbr * p.color.brg, params.amount), p.color.a);
}
