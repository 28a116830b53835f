//! Turns the picture into a flickering projection of light, with scanlines and a halo.
//! @category style
//! @use distance
//! @reach max(params.halo, params.jitter + 1.0) * sign(params.amount)
//! @reads max(params.halo, params.jitter) + 1.0
//! @spills params.halo > 0.0

struct Params {
    /// The colour of the light. Its alpha multiplies the opacity.
    /// @color @default #33ccff
    color: vec4f,
    /// How much of the background the projection hides.
    /// @default 0.9 @range 0..1
    opacity: f32,
    /// How far the gaps between scanlines dim it.
    /// @default 0.45 @range 0..1
    scanlines: f32,
    /// The distance between scanlines, rounded to whole pixels, and at least 2.
    /// @length @default 4 @range 0..1000
    spacing: f32,
    /// How far the light bleeds around the silhouette.
    /// @length @default 4% @range 0..1000
    halo: f32,
    /// How bright the band is that climbs the picture once in a loop.
    /// @default 0.5 @range 0..1
    sweep: f32,
    /// How far rows waver in that band.
    /// @length @default 1.5% @range 0..5000
    jitter: f32,
    /// How far the light dips from moment to moment.
    /// @default 0.15 @range 0..1
    flicker: f32,
    /// Blends from the untouched picture to the full effect.
    /// @default 1 @range 0..1
    amount: f32,
    /// Loops per second.
    /// @default 1 @range -100..100
    speed: f32,
    /// Picks another pattern.
    /// @default 0 @range 0..65535
    seed: u32,
    /// @value max(floor(params.spacing + 0.5), 2.0)
    period: f32,
    /// One of 20 in a loop. A frame that falls on a change must not round to the moment before.
    /// @value floor(fract(fx.time * params.speed + 1e-5) * 20.0)
    moment: f32,
    /// @value vec2f(params.halo, 0.0)
    distance_limits: vec2f,
}
@group(1) @binding(0) var<uniform> params: Params;

/// @value params.halo > 0.0
override has_halo: bool;

/// The band's half height, as a share of the picture's.
const BAND = 0.14;
/// The alpha of the halo where it meets the silhouette.
const HALO_ALPHA = 0.7;

// Shadows are deep, midtones have the light's colour, and highlights burn toward white.
fn projected(level: f32) -> vec3f {
    let shaded = params.color.rgb * mix(0.2, 1.0, saturate(level / 0.55));
    return mix(shaded, vec3f(1.0), 0.9 * smoothstep(0.45, 1.05, level));
}

fn effect(p: Pixel) -> vec4f {
    if params.amount == 0.0 {
        return p.color;
    }
    let phase = fract(fx.time * params.speed);
    let band = 1.0 - smoothstep(0.0, BAND, abs(fract(p.uv.y + phase + 0.5) - 0.5));
    let row = vec2i(i32(floor(p.xy.y / params.period)), i32(params.moment));
    let waver = params.amount * params.jitter * band * (2.0 * random(row, params.seed) - 1.0);
    let seen = sample(p.xy + vec2f(waver, 0.0));

    var image = vec4f(projected(luma(seen.rgb)), seen.a);
    if has_halo {
        let nearness = saturate(1.0 - distance_outside(p).to_edge / params.halo);
        let halo = HALO_ALPHA * nearness * nearness * min(params.halo, 1.0) * (1.0 - seen.a);
        image = unweigh(weigh(image) + weigh(vec4f(params.color.rgb, halo)), p.color.rgb);
    }
    image = add_light(image, 0.6 * params.sweep * band * seen.a * mix(params.color.rgb, vec3f(1.0), 0.3));

    // The lines climb by two of their spacings in a loop.
    let gap = 0.5 - 0.5 * cos(TAU * fract((p.xy.y - 0.5) / params.period + 2.0 * phase));
    let dip = random(vec2i(i32(params.moment), 0), params.seed + 1u);
    // Colour and alpha share the dimming, so that it shows on light and on dark backgrounds.
    image *= sqrt(saturate((1.0 - params.scanlines * gap) * (1.0 - params.flicker * dip)));
    image.a *= params.opacity * params.color.a;
    return unweigh(mix(weigh(p.color), weigh(image), params.amount), p.color.rgb);
}
