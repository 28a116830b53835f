//! Makes colours more intense, and leaves greys alone.
//!
//! The weaker channels move away from the strongest, the further the more colourful the pixel is.
//! @category color
//! @example strength=0.8

struct Params {
    /// How far they move. Below 0 colours turn pale.
    /// @default 4 @range -0.5..20
    strength: f32,
}
@group(1) @binding(0) var<uniform> params: Params;

fn effect(p: Pixel) -> vec4f {
    let strongest = brightest(p.color.rgb);
    let push = 3.0 * params.strength * (strongest - mean(p.color.rgb));
    return vec4f(p.color.rgb - push * (strongest - p.color.rgb), p.color.a);
}
