//! Darkens the picture toward its corners.
//! @category light
//! @example amount=0.9,radius=0.2

struct Params {
    /// How dark it gets.
    /// @default 0.7 @range 0..1
    amount: f32,
    /// Where the darkening starts, as a share of the way from the middle to a corner.
    /// @default 0.35 @range 0..2
    radius: f32,
    /// How much further it is complete, in the same measure.
    /// @default 0.75 @range 0..2
    softness: f32,
    /// 0 is an oval in the picture's proportions, and 1 a circle.
    /// @default 0 @range 0..1
    roundness: f32,
    /// Where its centre lies, as shares of the picture's width and height.
    /// @default 0.5,0.5 @range -10..10
    center: vec2f,
    /// What the corners fade to, such as red for damage. Its alpha weakens it.
    /// @color @default black
    color: vec4f,
}
@group(1) @binding(0) var<uniform> params: Params;

fn effect(p: Pixel) -> vec4f {
    let radii = mix(fx.size * sqrt(0.5), vec2f(0.5 * length(fx.size)), params.roundness);
    let away = length((p.xy - params.center * fx.size) / radii);
    // A fade of under a pixel would be jagged.
    let fade = max(params.softness, 1.0 / min(radii.x, radii.y));
    let share = smoothstep(0.0, fade, away - params.radius) * params.amount * params.color.a;
    return vec4f(mix(p.color.rgb, params.color.rgb, share), p.color.a);
}
