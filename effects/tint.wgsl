//! Multiplies colour and alpha, like a node's colour in a game engine.
//! @category color
//! @example color=#ff9a76

struct Params {
    /// What to multiply by. Its alpha fades the picture.
    /// @color @default white
    color: vec4f,
}
@group(1) @binding(0) var<uniform> params: Params;

fn effect(p: Pixel) -> vec4f {
    return p.color * params.color;
}
