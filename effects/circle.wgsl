//! Crops to a circle, as for an avatar.
//! @category shape
//! @example radius=45%,feather=5%
//! @use cutout

struct Params {
    /// Where its centre lies, as shares of the picture's width and height.
    /// @default 0.5,0.5 @range -10..10
    center: vec2f,
    /// Its radius. At 50% it touches the nearer sides.
    /// @length @shape @default 50% @range 0..100000
    radius: f32,
    /// How far inside the radius the picture starts to fade.
    /// @length @default 0 @range 0..100000
    feather: f32,
}
@group(1) @binding(0) var<uniform> params: Params;

fn effect(p: Pixel) -> vec4f {
    let depth = params.radius - distance(p.xy, params.center * fx.size);
    let crisp = saturate(min(depth + 0.5, 2.0 * params.radius));
    let feathered = smoothstep(0.0, max(params.feather, 1.0), depth);
    // A feather of under a pixel would be jagged, so it gives way to plain anti-aliasing.
    return cutout(p.color, mix(crisp, feathered, saturate(params.feather)));
}
