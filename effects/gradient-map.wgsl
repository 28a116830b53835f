//! Recolours the picture by its brightness, from a gradient.
//! @category color
//! @use tables

struct Params {
    /// How much of the result is mixed into the picture.
    /// @default 1 @range 0..1
    amount: f32,
}
@group(1) @binding(0) var<uniform> params: Params;

/// From what black becomes to what white becomes. Its alpha multiplies the picture's.
/// @gradient @default #140a33/#7a1f6b/#f0642d/#fff4c2
@group(1) @binding(1) var gradient: texture_2d<f32>;
@group(1) @binding(2) var gradient_sampler: sampler;

fn effect(p: Pixel) -> vec4f {
    let mapped = tables_gradient(gradient, gradient_sampler, luma(p.color.rgb));
    let blended = unweigh(mix(vec4f(p.color.rgb, 1.0), weigh(mapped), params.amount), p.color.rgb);
    return vec4f(blended.rgb, blended.a * p.color.a);
}
