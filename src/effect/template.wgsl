//! Lays moving stripes over the picture.
//!
//! The first line above is the summary that `fxbatch info` shows. Try this file with
//! `fxbatch -e FILE.wgsl:color=gold picture.png -o out`, and compile it with `fxbatch check FILE.wgsl`.
//! @category style

// Each member is a parameter. Its comment gives the description, the type, the default and the range.
struct Params {
    /// The colour of the stripes.
    /// @color @default #ffffff80
    color: vec4f,
    /// From one stripe to the next.
    /// @length @default 16 @range 1..1000
    spacing: f32,
    /// Which way the stripes travel. The shader gets radians.
    /// @angle @default 45 @range -360..360
    angle: f32,
}
@group(1) @binding(0) var<uniform> params: Params;

// Runs once for each pixel, and returns its colour with straight alpha.
//   p.color     the incoming colour
//   p.xy, p.uv  its position from the top left, in pixels and from 0 to 1
//   fx.time     in seconds; fx.size is the picture's size
//   sample(xy)  the colour at any other position; then also declare `//! @reach PIXELS`
fn effect(p: Pixel) -> vec4f {
    let along = dot(p.xy, direction(params.angle)) / params.spacing - fx.time;
    let stripe = smoothstep(-0.2, 0.2, sin(along * TAU));
    return vec4f(mix(p.color.rgb, params.color.rgb, stripe * params.color.a), p.color.a);
}
