//! Gives the look of hot metal, in which the strongest channel flares.
//!
//! Each channel becomes half of itself over the sum of the other two. Black stays black.
//! @category color

struct Params {
    /// How much of the change shows.
    /// @default 1 @range 0..1
    amount: f32,
}
@group(1) @binding(0) var<uniform> params: Params;

fn effect(p: Pixel) -> vec4f {
    let molten = saturate(0.5 * p.color.rgb / max(p.color.gbr + p.color.brg, vec3f(1e-6)));
    return vec4f(mix(p.color.rgb, molten, params.amount), p.color.a);
}
