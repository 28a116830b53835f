//! Gives clear pixels the colour of the nearest visible one.
//!
//! Nothing that shows changes. An engine that filters straight alpha then draws no dark rim.
//! @category color
//! @example width=10,reveal=true
//! @reads params.width
//! @rim vec2f(params.width + 1.0, 0.0)

struct Params {
    /// How far the colour spreads.
    /// @length @default 16 @range 0..1000
    width: f32,
    /// Pixels with no more alpha than this are recoloured.
    /// @default 0 @range 0..0.99
    alpha_cutoff: f32,
    /// Makes the recoloured pixels opaque, to show them.
    /// @switch @default false
    reveal: u32,
}
@group(1) @binding(0) var<uniform> params: Params;

/// The colour of the row's nearest visible pixel, and how far away it is.
@group(1) @binding(1) var rows: texture_2d<f32>;

const FAR = 30000.0;

/// @pass rows @margin vec2f(0.0, params.width + 1.0)
fn search_row(p: Pixel) -> vec4f {
    for (var offset = 0; f32(offset) <= params.width; offset++) {
        let left = texel(source, p.texel - vec2i(offset, 0));
        let right = texel(source, p.texel + vec2i(offset, 0));
        if max(left.a, right.a) > params.alpha_cutoff {
            return vec4f(select(left.rgb, right.rgb, right.a > left.a), f32(offset));
        }
    }
    return vec4f(FAR);
}

// Each of these is a colour and the square of its distance.
fn nearer(best: vec4f, at: vec2i, offset: i32) -> vec4f {
    let row = texel(rows, at + vec2i(0, offset));
    let squared = row.a * row.a + f32(offset * offset);
    return select(best, vec4f(row.rgb, squared), squared < best.a);
}

fn effect(p: Pixel) -> vec4f {
    let limit = params.width * params.width + 0.01;
    var best = vec4f(p.color.rgb, limit);
    for (var offset = 0; f32(offset * offset) < best.a; offset++) {
        best = nearer(nearer(best, p.texel, -offset), p.texel, offset);
    }
    let bled = vec4f(best.rgb, select(p.color.a, 1.0, params.reveal == 1 && best.a < limit));
    return select(bled, p.color, p.color.a > params.alpha_cutoff);
}
