//! Presses a pit into the picture, squashing it toward the bottom.
//! @category distortion
//! @reads anywhere
//! @use cutout

struct Params {
    /// Where the pit's middle lies, as a share of the picture's width.
    /// @default 0.5 @range -2..3
    x: f32,
    /// How deep it is, as a share of the picture's height.
    /// @default 0.3 @range 0..1
    depth: f32,
    /// How wide it is at the top, as a share of the picture's width.
    /// @default 0.6 @range 0..4
    width: f32,
    /// The share of that width that is flat.
    /// @default 0.3 @range 0..1
    floor: f32,
}
@group(1) @binding(0) var<uniform> params: Params;

/// The banks lie this share of the depth above a plain cosine, as in the Cocos shader that this matches.
const BANK_LIFT = 1e-4;

// The share of its height that the column at `u` keeps.
fn height(u: f32) -> f32 {
    let from_rim = 0.5 * params.width - abs(u - params.x);
    let descent = saturate(from_rim / max(0.5 * params.width * (1.0 - params.floor), 1e-6));
    let bank = max(0.5 - 0.5 * cos(PI * descent) - BANK_LIFT, 0.0);
    return 1.0 - params.depth * select(bank, 1.0, descent >= 1.0);
}

// How much of a pixel lies below the squashed top of the canvas.
fn below_surface(p: Pixel, own_height: f32) -> f32 {
    let column = fx.size.y + padding().y;
    let half_pixel = 0.5 / fx.size.x;
    let rise = column * abs(height(p.uv.x + half_pixel) - height(p.uv.x - half_pixel));
    let depth = column * own_height - (fx.size.y - p.xy.y);
    return saturate(depth / max(rise, 1.0) + 0.5);
}

fn effect(p: Pixel) -> vec4f {
    let kept = height(p.uv.x);
    if kept >= 1.0 || p.uv.y > 1.0 {
        return p.color;
    }
    let above_bottom = min((fx.size.y - p.xy.y) / max(kept, 1e-6), fx.size.y + padding().y);
    return cutout(sample(vec2f(p.xy.x, fx.size.y - above_bottom)), below_surface(p, kept));
}
