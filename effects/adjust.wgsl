//! Changes gamma, saturation, contrast and brightness, in that order.
//!
//! Each is a factor, so 1 changes nothing.
//! @category color
//! @example contrast=1.3,saturation=1.5

struct Params {
    /// Multiplies every channel.
    /// @default 1 @range 0..10
    brightness: f32,
    /// Multiplies the distance from middle grey.
    /// @default 1 @range 0..10
    contrast: f32,
    /// Multiplies the distance from the grey of the same brightness.
    /// @default 1 @range 0..10
    saturation: f32,
    /// Above 1 it lifts the midtones, and leaves black and white.
    /// @default 1 @range 0.1..10
    gamma: f32,
}
@group(1) @binding(0) var<uniform> params: Params;

fn effect(p: Pixel) -> vec4f {
    let lifted = lift_midtones(p.color.rgb, vec3f(params.gamma));
    let saturated = mix(vec3f(luma(lifted)), lifted, params.saturation);
    return vec4f(mix(vec3f(0.5), saturated, params.contrast) * params.brightness, p.color.a);
}
