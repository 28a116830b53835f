//! Deepens shadows and midtones, by squaring each channel.
//! @category color

struct Params {
    /// How much of the change shows.
    /// @default 1 @range 0..1
    amount: f32,
}
@group(1) @binding(0) var<uniform> params: Params;

fn effect(p: Pixel) -> vec4f {
    return vec4f(mix(p.color.rgb, p.color.rgb * p.color.rgb, params.amount), p.color.a);
}
