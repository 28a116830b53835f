//! Freezes the picture into glittering ice.
//!
//! Frost creeps over it crystal by crystal, and leaves it showing through cracked, faceted ice.
//! @category transition
//! @reads max(params.surface_reads, 0.02 * min(fx.size.x, fx.size.y))
//! @use surface
//! @use spread
//! @use facets

struct Params {
    /// How well the picture shows through. 0 is solid, snowy ice.
    /// @default 0.85 @range 0..1
    clarity: f32,
    /// The colour of what lies under the ice. With less alpha, more of its own colour stays.
    /// @color @default #62c4f8
    ice_color: vec4f,
    /// The strength of the white frost on the rim, in the cracks and at the front.
    /// @default 1 @range 0..4
    frost: f32,
    /// The size of one built-in crystal. `grain` and `sparkle` repeat every four.
    /// @length @default 20% @range 0.01..100000
    grain_size: f32,
    /// The brightness of the glints.
    /// @default 1 @range 0..10
    glints: f32,
    /// How often a second the built-in glints twinkle.
    /// @default 1 @range -100..100
    speed: f32,
}
@group(1) @binding(0) var<uniform> params: Params;

/// A tiling normal map that roughens the ice. Without one, the ice has facets and cracks.
/// @default none @wrap repeat
@group(1) @binding(1) var grain: texture_2d<f32>;
@group(1) @binding(2) var grain_sampler: sampler;

/// A tiling grey picture, bright where the ice glints. Without one, there are twinkling stars.
/// @default none @wrap repeat
@group(1) @binding(3) var sparkle: texture_2d<f32>;
@group(1) @binding(4) var sparkle_sampler: sampler;

/// @value given.grain
override has_grain: bool;
/// @value given.sparkle
override has_sparkle: bool;

/// The share of the arrivals over which the ice thickens.
const BAND = 0.18;
/// How much of a pixel's arrival its crystal decides.
const RAGGEDNESS = 0.17;
/// How far light wraps round into the shade. Blue goes furthest in ice.
const WRAP = vec3f(0.2, 0.35, 0.65);
/// The shift under a steep facet, as a share of the picture.
const REFRACTION = 0.015;
const CRYSTALS_PER_TILE = 4.0;
/// In pixels. Smaller crystals would be mere noise in pixel art.
const SMALLEST_CRYSTAL = 5.0;
/// Frost in the light, and in the shade.
const FROST = vec3f(0.92, 0.98, 1.0);
const RIME = vec3f(0.5, 0.8, 1.0);

struct Crystal {
    /// How it leans the surface.
    slope: vec2f,
    /// From 0 to 1: how white its cracks make the pixel.
    crack: f32,
    /// From 0 to 1: how late the pixel freezes.
    delay: f32,
    /// From 0 to 1: the streaks in its frost.
    needles: f32,
}

fn crystal_size() -> f32 {
    return max(params.grain_size, SMALLEST_CRYSTAL);
}

fn tile_uv(xy: vec2f) -> vec2f {
    return xy / (params.grain_size * CRYSTALS_PER_TILE);
}

fn crystal_at(xy: vec2f, powder: f32) -> Crystal {
    if has_grain {
        let facing = surface_decode(lookup(grain, grain_sampler, tile_uv(xy)).rgb);
        return Crystal(facing.xy, 0.0, saturate(0.5 + facing.x), saturate(0.5 + facing.y));
    }
    // Sheared and stretched, the cells look like shards instead of cobbles.
    let size = crystal_size();
    let facet = facet_at(mat2x2f(1.0, -0.35, 0.55, 0.62) * xy / size, spreading.seed);
    // Levelling off over the last pixel smooths the step from one facet to the next.
    let slope = (0.95 * (facet.dice.xy - 0.5) + 0.4 * facet.offset) * saturate(facet.crack * size + 0.1);
    let line = saturate((0.008 - facet.crack) * size + 0.8) * smoothstep(4.0, 16.0, size);
    let haze = 0.3 * exp(-9.0 * facet.crack) * (0.5 + powder) * step(0.0, facet.toward_crack.y);
    let crack = (line + haze) * smoothstep(0.3, 1.0, facet.crack_dice);
    // Each crystal grows as needles, in a direction of its own.
    let along = direction(PI * facet.dice.x);
    let within = vec2f(dot(facet.offset, along), dot(facet.offset, vec2f(-along.y, along.x)));
    let density = vec2f(2.0, min(0.4 * size, 24.0));
    let needles = smooth_noise(density * within + 50.0 * facet.dice.yz, spreading.seed);
    let delay = 0.5 * facet.dice.z + 0.45 * needles + 0.05 * powder;
    return Crystal(slope, crack, delay, mix(0.5, needles, smoothstep(4.0, 16.0, size)));
}

// At most one four-pointed star to a square, each swelling in its own time.
fn star(xy: vec2f) -> f32 {
    let spacing = floor(1.6 * crystal_size());
    let cell = floor(xy / spacing);
    let dice = random3(vec2i(cell), spreading.seed + 1u);
    // On a pixel's centre, thin rays stay sharp.
    let away = abs(xy - floor((cell + mix(vec2f(0.3), vec2f(0.7), dice.xy)) * spacing) - 0.5);
    let swell = smoothstep(0.0, 1.0, cos(TAU * (fract(fx.time * params.speed) + dice.z)));
    let reach = 0.3 * spacing * mix(0.4, 1.0, swell);
    let ray = saturate(1.0 - max(away.x, away.y) / reach);
    let rays = saturate(0.16 * reach * ray * ray + 0.9 - min(away.x, away.y)) * sqrt(ray);
    let halo = saturate(1.0 - length(away) / reach);
    return swell * (rays + 0.6 * halo * halo);
}

fn glint(xy: vec2f, facing: vec3f, powder: f32) -> f32 {
    let highlight = 0.5 * surface_specular(facing, 10.0);
    if has_sparkle {
        return highlight * mean(lookup(sparkle, sparkle_sampler, tile_uv(xy)).rgb);
    }
    return highlight * (0.18 + 0.7 * smoothstep(0.85, 1.0, powder)) + star(xy) * (0.5 + highlight);
}

// Each facet shifts the picture a little. Whole pixels keep it sharp, and leave pixel art in place.
fn refracted(p: Pixel, slope: vec2f) -> vec3f {
    let there = pixel_at(p.xy - round(slope * REFRACTION * shorter_side()));
    return mix(p.color.rgb, there.rgb, there.a);
}

// The picture as it looks from outside the ice: mostly its brightness, in the ice's colour.
fn submerged(rgb: vec3f) -> vec3f {
    // The brightest channel keeps reds and blues from sinking into the dark.
    let tone = mix(luma(rgb), brightest(rgb), 0.3);
    let tint = params.ice_color.rgb;
    let shadows = mix(0.3 * tint * tint * tint, tint, smoothstep(0.05, 0.65, tone));
    let toned = mix(shadows, FROST, saturate((tone - 0.6) / 0.45));
    return mix(rgb, toned + 0.2 * (rgb - luma(rgb)), params.ice_color.a);
}

// Fine noise from 0 to 1, turned to hide its grid.
fn powder_at(xy: vec2f) -> f32 {
    let turned = mat2x2f(0.8, 0.6, -0.6, 0.8) * xy;
    return smooth_noise(turned / max(crystal_size() / 50.0, 1.0), spreading.seed);
}

// Ice is clear where it faces the eye, and white where it turns away.
fn frost_cover(p: Pixel, form: vec3f, crystal: Crystal, powder: f32) -> f32 {
    let streaks = 0.3 + crystal.needles + 0.3 * powder;
    let rim = 0.7 * smoothstep(0.15, 0.9, 1.0 - form.z) * streaks + 0.35 * surface_edge(p);
    // Dark outlines carry the drawing, and on a small sprite they are all of the rim.
    let side = shorter_side();
    let on_outline = 0.7 * smoothstep(24.0, 240.0, side);
    let hold = mix(on_outline, smoothstep(8.0, 48.0, side), smoothstep(0.15, 0.4, luma(p.color.rgb)));
    return saturate(params.frost * (rim * hold + 0.6 * crystal.crack));
}

fn ice(p: Pixel, crystal: Crystal, powder: f32) -> vec3f {
    let form = surface_form(p);
    let roughness = select(0.07 * (powder - 0.5), 0.0, has_grain);
    let facing = surface_tilt(surface_detail(p, form), crystal.slope + roughness);
    let diffuse = (surface_diffuse(facing) + WRAP) / (1.0 + WRAP);
    let solid = 0.4 + 0.5 * diffuse;
    let clear = submerged(refracted(p, crystal.slope)) * (0.45 + 0.7 * diffuse);
    let frost = mix(RIME, FROST, saturate(1.3 * diffuse));
    let body = mix(mix(solid, clear, params.clarity), frost, frost_cover(p, form, crystal, powder));
    return saturate(body + params.glints * glint(p.xy, facing, powder));
}

// Frost runs ahead of the ice. It also hides the muddy grey that warm colours blend through.
fn chilled(rgb: vec3f, threshold: f32, needles: f32) -> vec3f {
    let thawed = saturate(1.8 * threshold + 0.7 * needles - 0.7);
    let fresh = mix(FROST, mix(RIME, submerged(rgb), 0.6 * threshold), thawed);
    return mix(rgb, fresh, saturate(0.92 * params.frost) * smoothstep(0.08, 0.17, threshold));
}

fn effect(p: Pixel) -> vec4f {
    let powder = powder_at(p.xy);
    let crystal = crystal_at(p.xy, powder);
    let arrival = spread_roughen(spread_arrival(p.xy), crystal.delay, RAGGEDNESS);
    let threshold = saturate(spread_phase(arrival, BAND));
    if threshold == 0.0 || p.color.a == 0.0 {
        return p.color;
    }
    let frosted = chilled(p.color.rgb, threshold, crystal.needles);
    return vec4f(mix(frosted, ice(p, crystal, powder), threshold * threshold), p.color.a);
}
