//! Sends a ring of refraction outward from a point, as from a blast.
//! @category distortion
//! @use warp
//! @reach abs(params.swing) + 4.0 * sign(abs(params.swing))

struct Params {
    /// How far the ring has come. At 0 and at 1 the picture is untouched.
    /// @default 0..1 @range 0..1
    progress: f32,
    /// The largest shift, which dies down as the ring grows. The ring magnifies, or shrinks if negative.
    /// @length @default 4% @range -5000..5000
    amplitude: f32,
    /// How much the ring brightens what it crosses, so that it shows on plain areas too.
    /// @default 0.15 @range 0..1
    shine: f32,
    /// How thick the ring is.
    /// @length @default 30% @range 0..100000
    width: f32,
    /// How far its front travels.
    /// @length @default 90% @range 0..100000
    radius: f32,
    /// Where its centre lies, as shares of the picture's width and height.
    /// @default 0.5,0.5 @range -10..10
    center: vec2f,
    /// @value (1.0 - params.progress * params.progress) * sign(params.progress)
    energy: f32,
    /// @value params.amplitude * params.energy
    swing: f32,
    /// @value max(0.5 * params.width, 1e-3)
    half_width: f32,
}
@group(1) @binding(0) var<uniform> params: Params;

/// The peak of x (1 - x^2)^2.
const PEAK = 0.286217;

// From -1 at the ring's back to 1 at its front.
fn across_ring(xy: vec2f) -> f32 {
    let past_front = distance(xy, params.center * fx.size) - params.progress * params.radius;
    return clamp(past_front / params.half_width + 1.0, -1.0, 1.0);
}

fn warp_shift(xy: vec2f) -> vec2f {
    let outward = xy - params.center * fx.size;
    let across = across_ring(xy);
    let depth = 1.0 - across * across;
    // Shorter near the centre, where opposite shifts would tear the picture.
    let heading = outward / max(length(outward), params.half_width);
    return -params.swing * across * depth * depth / PEAK * heading;
}

fn effect(p: Pixel) -> vec4f {
    let bent = warp(p);
    let crest = smoothstep(0.0, 1.0, 1.0 - abs(across_ring(p.xy)));
    return add_light(bent, vec3f(params.shine * params.energy * crest * crest * bent.a));
}
