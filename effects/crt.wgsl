//! Shows the picture on an old television: curved glass, scanlines and phosphor stripes.
//!
//! For pixel art, enlarge the picture first and set `spacing` to the size of its pixels.
//! @category style
//! @use maps
//! @reach params.amount * params.bleed
//! @reads params.amount * (0.5 * params.curvature * fx.size + params.bleed) + 1.0

struct Params {
    /// How far the corners are drawn in, as a share of their distance from the middle.
    /// @default 0.08 @range 0..0.5
    curvature: f32,
    /// What fills the corners, as far as the picture was opaque there.
    /// @color @default black
    bezel: vec4f,
    /// How dark the gaps between scanlines are.
    /// @default 0.5 @range 0..1
    scanlines: f32,
    /// The distance between scanlines, and between stripes of one colour. It is rounded to whole pixels.
    /// @length @default 3 @range 2..1000
    spacing: f32,
    /// How strongly the red, green and blue stripes show.
    /// @default 0.25 @range 0..1
    stripes: f32,
    /// How far the beam smears to each side.
    /// @length @default 1 @range 0..8
    bleed: f32,
    /// How dark the corners get.
    /// @default 0.4 @range 0..1
    vignette: f32,
    /// Scales the whole effect.
    /// @default 1 @range 0..1
    amount: f32,
    /// @value floor(params.spacing + 0.5)
    period: f32,
}
@group(1) @binding(0) var<uniform> params: Params;

/// The share of the light lost between scanlines that the lines make up for. All of it would clip.
const MAKE_UP = 0.7;

fn beam(xy: vec2f) -> vec4f {
    let bleed = params.amount * params.bleed;
    var sum = vec4f(0.0);
    var total = 0.0;
    for (var x = -ceil(bleed); x <= ceil(bleed); x += 1.0) {
        let weight = 1.0 - abs(x) / (bleed + 1.0);
        sum += weight * sample_weighted(xy + vec2f(x, 0.0));
        total += weight;
    }
    return sum / total;
}

// What multiplies the light of the picture's point `xy`, which shows at `p`.
fn phosphor(p: Pixel, xy: vec2f) -> vec3f {
    // Pure cosines, because sharper lines would make moire where the glass bends them. The darkest row
    // is the last of each period.
    let gap = 0.5 + 0.5 * cos(TAU * fract((xy.y + 0.5) / params.period));
    let depth = params.amount * params.scanlines;
    let lines = (1.0 - depth * gap) / (1.0 - 0.5 * MAKE_UP * depth);
    // Three colours need three pixels.
    let stripe = cos(TAU * fract(p.xy.x / max(params.period, 3.0) - vec3f(1.0, 3.0, 5.0) / 6.0));
    return lines * (1.0 + 0.5 * params.amount * params.stripes * stripe);
}

fn effect(p: Pixel) -> vec4f {
    if params.amount == 0.0 {
        return p.color;
    }
    let place = clamp(2.0 * p.uv - 1.0, vec2f(-1.0), vec2f(1.0));
    let bend = params.amount * params.curvature * place * place.yx * place.yx;
    let xy = p.xy + 0.5 * fx.size * bend;
    let dimmed = 1.0 - params.amount * params.vignette * pow(0.5 * dot(place, place) + 1e-9, 1.5);
    let lit = beam(xy) * vec4f(dimmed * phosphor(p, xy), 1.0);

    let inside = saturate(min(xy, fx.size - xy) + 0.5);
    let off_screen = (1.0 - inside.x * inside.y) * maps_within(p.uv);
    return unweigh(mix(lit, weigh(params.bezel) * p.color.a, off_screen), p.color.rgb);
}
