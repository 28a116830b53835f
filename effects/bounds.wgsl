//! Paints the clear pixels, to show a sprite's bounding box.
//! @category shape

struct Params {
    /// Pixels with less alpha than this are painted.
    /// @default 0.1 @range 0..1
    threshold: f32,
    /// What replaces them.
    /// @color @default 0.5,0.5,0.5,0.5
    color: vec4f,
}
@group(1) @binding(0) var<uniform> params: Params;

fn effect(p: Pixel) -> vec4f {
    return select(p.color, params.color, p.color.a < params.threshold);
}
