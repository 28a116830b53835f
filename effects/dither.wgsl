//! Redraws the picture in the colours of a palette, with an ordered pattern for the tones between.
//!
//! The pattern is tied to the picture, so it does not crawl in an animation. Alpha is kept.
//! @category color
//! @use tables

struct Params {
    /// How much of the way between two colours is patterned. At 0 each pixel takes the nearest colour.
    /// @default 1 @range 0..1
    spread: f32,
    /// The side of the pattern. A larger one has more tones.
    /// @choice 2x2 4x4 8x8 @default 4x4
    pattern: u32,
}
@group(1) @binding(0) var<uniform> params: Params;

/// The colours of the result. Clear ones are skipped.
/// @palette @default #111/#444/#888/#ccc/#fff/#336/#47d/#8de/#264/#774/#9c5/#733/#d45/#b75/#f93/#fe8
@group(1) @binding(1) var palette: texture_2d<f32>;

/// The eye minds an error in green most, and one in blue least.
const WEIGHTS = vec3f(0.6, 0.75, 0.45);
/// Makes a pair of distant colours, which looks noisy, lose to a near pair that is almost as true.
const NOISE_COST = 0.08;

// Bayer's matrix, from 0 to 1.
fn threshold(xy: vec2f) -> f32 {
    let at = bitcast<vec2u>(vec2i(floor(xy)));
    var rank = 0u;
    for (var bit = 0u; bit <= params.pattern; bit++) {
        rank = (rank << 2u) | ((((at.x ^ at.y) >> bit) & 1u) << 1u) | ((at.y >> bit) & 1u);
    }
    return (f32(rank) + 0.5) / f32(4u << (2u * params.pattern));
}

fn effect(p: Pixel) -> vec4f {
    let nearest = tables_swatch(palette, tables_nearest(palette, p.color.rgb, WEIGHTS));
    let error = (p.color.rgb - nearest.rgb) * WEIGHTS;
    // The colour that, mixed with the nearest, comes closest; and its share of that mix.
    var partner = vec4f(nearest.rgb, 0.0);
    var least = dot(error, error);
    for (var index = 0; index < tables_swatch_count(palette); index++) {
        let other = tables_swatch(palette, index);
        let way = (other.rgb - nearest.rgb) * WEIGHTS;
        let share = saturate(dot(error, way) / max(dot(way, way), 1e-9));
        let left = error - share * way;
        let cost = dot(left, left) + NOISE_COST * share * share * dot(way, way);
        if other.a > 0.0 && cost < least * 0.9999 {
            partner = vec4f(other.rgb, share);
            least = cost;
        }
    }
    // The pattern ranks the darker colour first, so it does not flip where the nearest colour changes.
    let rank = select(1.0 - threshold(p.xy), threshold(p.xy), luma(partner.rgb) > luma(nearest.rgb));
    let drawn = select(nearest.rgb, partner.rgb, partner.a > mix(0.501, rank, params.spread));
    return select(p.color, vec4f(drawn, p.color.a), nearest.a > 0.0);
}
