//! Tones the picture brown, like an old photograph.
//!
//! It equals the `sepia()` filter of CSS.
//! @category color

struct Params {
    /// How much of the result is mixed into the picture.
    /// @default 1 @range 0..1
    amount: f32,
}
@group(1) @binding(0) var<uniform> params: Params;

const TONING = mat3x3f(vec3f(0.393, 0.769, 0.189), vec3f(0.349, 0.686, 0.168), vec3f(0.272, 0.534, 0.131));

fn effect(p: Pixel) -> vec4f {
    return vec4f(mix(p.color.rgb, p.color.rgb * TONING, params.amount), p.color.a);
}
