//! Stamps the picture into a grey relief.
//! @category style
//! @reach abs(params.offset)

struct Params {
    /// How far to each side the two compared points lie.
    /// @length @default 1,1 @range -1000..1000
    offset: vec2f,
    /// How strongly the point behind darkens.
    /// @default 2 @range 0..20
    shadow: f32,
    /// How strongly the point ahead lightens.
    /// @default 2 @range 0..20
    light: f32,
}
@group(1) @binding(0) var<uniform> params: Params;

/// Whole offsets need no filtering, which saves three reads in four.
/// @value all(fract(params.offset) == vec2f(0.0))
override whole_pixels: bool;

// Weighted by alpha, so that the silhouette stands out too.
fn height(p: Pixel, offset: vec2f) -> f32 {
    if whole_pixels {
        return mean(weigh(texel(source, p.texel + vec2i(offset))).rgb);
    }
    return mean(sample_weighted(p.xy + offset).rgb);
}

fn effect(p: Pixel) -> vec4f {
    let slope = params.light * height(p, params.offset) - params.shadow * height(p, -params.offset);
    return vec4f(vec3f(0.5 + slope), p.color.a);
}
