//! Gives a cold, glassy look, by setting each channel against the other two.
//!
//! Each channel becomes 1.5 times its distance from the sum of the other two.
//! @category color

struct Params {
    /// How much of the change shows.
    /// @default 1 @range 0..1
    amount: f32,
}
@group(1) @binding(0) var<uniform> params: Params;

fn effect(p: Pixel) -> vec4f {
    let icy = saturate(1.5 * abs(p.color.rgb - p.color.gbr - p.color.brg));
    return vec4f(mix(p.color.rgb, icy, params.amount), p.color.a);
}
