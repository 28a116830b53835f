//! Rounds each channel to a few evenly spaced levels.
//! @category color

struct Params {
    /// How many levels are left, black and white among them.
    /// @default 4 @range 2..256
    levels: u32,
}
@group(1) @binding(0) var<uniform> params: Params;

fn effect(p: Pixel) -> vec4f {
    let steps = f32(params.levels - 1u);
    return vec4f(floor(p.color.rgb * steps + 0.5) / steps, p.color.a);
}
