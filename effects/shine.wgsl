//! Sweeps a band of light across the picture.
//! @category light
//! @example width=0.2,strength=1.7,softness=0.8
//! @use cutout

struct Params {
    /// Where the band is. At 0 and at 1 it is just off the picture.
    /// @default 0..1 @range 0..1
    progress: f32,
    /// The share of the way across that the band covers.
    /// @default 0.08 @range 0..2
    width: f32,
    /// What colour is multiplied by within the band.
    /// @default 2 @range 0..20
    strength: f32,
    /// The way it travels, as on a square picture: 45 is always from corner to corner.
    /// @angle @default 45 @range -360..360
    angle: f32,
    /// The share of the band over which its sides fade.
    /// @default 0 @range 0..1
    softness: f32,
    /// Shows nothing but the band, like a torch.
    /// @switch @default false
    only: u32,
    /// @value vec2f(cos(params.angle), sin(params.angle))
    heading: vec2f,
    /// Scaled so that the way across is 2 long at any angle.
    /// @value 2.0 * params.heading / (abs(params.heading.x) + abs(params.heading.y))
    slope: vec2f,
}
@group(1) @binding(0) var<uniform> params: Params;

fn band(uv: vec2f) -> f32 {
    let middle = (1.0 + params.width) * (2.0 * params.progress - 1.0);
    let depth = params.width - abs(dot(uv - 0.5, params.slope) - middle);
    let pixel = length(params.slope / fx.size);
    let crisp = saturate(min(depth / pixel + 0.5, 2.0 * params.width / pixel));
    let fade = params.softness * params.width;
    let soft = smoothstep(0.0, max(fade, pixel), depth);
    // Off the picture, the band may still lie on its padding.
    let is_under_way = params.progress > 0.0 && params.progress < 1.0;
    return select(0.0, mix(crisp, soft, saturate(fade / pixel)), is_under_way);
}

fn effect(p: Pixel) -> vec4f {
    let share = band(p.uv);
    let lit = saturate(p.color.rgb * params.strength);
    if params.only == 1 {
        return cutout(vec4f(lit, p.color.a), share);
    }
    return vec4f(mix(p.color.rgb, lit, share), p.color.a);
}
