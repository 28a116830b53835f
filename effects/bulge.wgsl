//! Swells the picture around a point like a lens, or pinches it.
//! @category distortion
//! @use warp
//! @reach min(params.overhang, vec2f(params.largest_shift + 4.0 * sign(params.largest_shift)))
//! @reads params.largest_shift + 4.0

struct Params {
    /// At 0.5 the middle is twice as large. Negative amounts pinch: at -1 it is half as large.
    /// @default 0.5 @range -1..1
    amount: f32,
    /// How far the lens reaches. At 50% it touches the nearer sides.
    /// @length @default 50% @range 0..100000
    radius: f32,
    /// Where its centre lies, as shares of the picture's width and height.
    /// @default 0.5,0.5 @range -10..10
    center: vec2f,
    /// The peak of x (1 - x^2)^2 is just under 0.287.
    /// @value 0.287 * abs(params.amount) * params.radius
    largest_shift: f32,
    /// How far the circle sticks out of the picture.
    /// @value params.radius - min(params.center, 1.0 - params.center) * fx.size
    overhang: vec2f,
}
@group(1) @binding(0) var<uniform> params: Params;

fn warp_shift(xy: vec2f) -> vec2f {
    let outward = xy - params.center * fx.size;
    let depth = saturate(1.0 - dot(outward, outward) / max(params.radius * params.radius, 1e-6));
    return -params.amount * depth * depth * outward;
}

fn effect(p: Pixel) -> vec4f {
    return warp(p);
}
