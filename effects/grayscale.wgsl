//! Takes the colour out, by the brightness weights of Rec. 709.
//! @category color

struct Params {
    /// How much of the colour goes.
    /// @default 1 @range 0..1
    amount: f32,
}
@group(1) @binding(0) var<uniform> params: Params;

fn effect(p: Pixel) -> vec4f {
    return vec4f(mix(p.color.rgb, vec3f(luma(p.color.rgb)), params.amount), p.color.a);
}
