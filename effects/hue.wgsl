//! Turns every colour around the colour wheel.
//!
//! Saturation and value stay, so greys do too. `angle=0..360` cycles through the rainbow.
//! @category color

struct Params {
    /// At 120, red becomes green and green becomes blue.
    /// @angle @default 120 @range -3600..3600
    angle: f32,
}
@group(1) @binding(0) var<uniform> params: Params;

fn effect(p: Pixel) -> vec4f {
    let rgb = p.color.rgb;
    let value = brightest(rgb);
    let chroma = value - min(rgb.r, min(rgb.g, rgb.b));
    // The hue in sixths of a turn, as each channel would give it if it were the brightest.
    let hues = (rgb.gbr - rgb.brg) / max(chroma, 1e-6) + vec3f(0.0, 2.0, 4.0);
    let hue = select(select(hues.b, hues.g, rgb.g == value), hues.r, rgb.r == value);
    let sixths = 6.0 * fract((hue + vec3f(5.0, 3.0, 1.0)) / 6.0 + params.angle / TAU);
    return vec4f(value - chroma * saturate(min(sixths, 4.0 - sixths)), p.color.a);
}
