//! Stretches a range of tones onto another, as the levels tool of a painting program does.
//!
//! One number sets all channels, and three set red, green and blue apart.
//! @category color
//! @example black=0.2,white=0.85,gamma=0.9

struct Params {
    /// This tone and all darker ones become `out-black`.
    /// @default 0 @range 0..1
    black: vec3f,
    /// This tone and all brighter ones become `out-white`.
    /// @default 1 @range 0..1
    white: vec3f,
    /// Above 1 it lifts the tones between them.
    /// @default 1 @range 0.1..10
    gamma: vec3f,
    /// The darkest tone of the result.
    /// @default 0 @range 0..1
    out_black: vec3f,
    /// The brightest tone of the result.
    /// @default 1 @range 0..1
    out_white: vec3f,
}
@group(1) @binding(0) var<uniform> params: Params;

fn effect(p: Pixel) -> vec4f {
    let share = saturate((p.color.rgb - params.black) / max(params.white - params.black, vec3f(1e-5)));
    return vec4f(mix(params.out_black, params.out_white, lift_midtones(share, params.gamma)), p.color.a);
}
