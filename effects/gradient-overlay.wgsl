//! Paints a gradient across the picture.
//!
//! Alpha is kept.
//! @category color
//! @use tables

struct Params {
    /// `linear` runs from side to side, and `radial` from the middle to the corners.
    /// @choice linear radial @default linear
    shape: u32,
    /// The way a linear gradient runs. The default is downward.
    /// @angle @default 90 @range -360..360
    angle: f32,
    /// `normal` covers the picture, `multiply` darkens it, `screen` lightens it and `overlay` does both.
    /// @choice normal multiply screen overlay @default normal
    mode: u32,
    /// How much of the result is mixed into the picture.
    /// @default 0.6 @range 0..1
    amount: f32,
}
@group(1) @binding(0) var<uniform> params: Params;

/// The colours. Their alpha is their opacity.
/// @gradient @default #ffd23f/#ff3c78/#4a2fd6
@group(1) @binding(1) var gradient: texture_2d<f32>;
@group(1) @binding(2) var gradient_sampler: sampler;

const RADIAL = 1u;

fn blended(base: vec3f, paint: vec3f) -> vec3f {
    let product = base * paint;
    let screened = base + paint - product;
    let overlaid = select(2.0 * screened - 1.0, 2.0 * product, base < vec3f(0.5));
    return array(paint, product, screened, overlaid)[params.mode];
}

fn effect(p: Pixel) -> vec4f {
    let ahead = direction(params.angle);
    let along = dot(p.xy - 0.5 * fx.size, ahead) / dot(fx.size, abs(ahead)) + 0.5;
    let share = select(along, sqrt(2.0) * length(p.uv - 0.5), params.shape == RADIAL);
    let paint = tables_gradient(gradient, gradient_sampler, share);
    return vec4f(mix(p.color.rgb, blended(p.color.rgb, paint.rgb), params.amount * paint.a), p.color.a);
}
