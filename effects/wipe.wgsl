//! Wipes the picture away behind a straight edge, a clock's hand or a closing iris.
//!
//! `progress=1..0` reveals it instead.
//! @category transition
//! @example shape=clock,progress=0.35,softness=0.05
//! @use cutout

struct Params {
    /// How much is wiped. 0 is the untouched picture, and at 1 all is gone.
    /// @default 0..1 @range 0..1
    progress: f32,
    /// `linear` crosses the picture, `clock` sweeps around the centre, and `iris` closes on it.
    /// @choice linear clock iris @default linear
    shape: u32,
    /// The way the edge sets out. At 0 a line moves right, and so does a clock's hand, from twelve.
    /// @angle @default 0 @range -360..360
    angle: f32,
    /// The share of the way over which the edge fades. At 0 it is crisp.
    /// @default 0.1 @range 0..1
    softness: f32,
    /// The centre of the clock or the iris, as shares of the picture's width and height.
    /// @default 0.5,0.5 @range -10..10
    center: vec2f,
    /// Starts from the other end: the hand turns anticlockwise, and the iris opens a hole.
    /// @switch @default false
    reverse: u32,
}
@group(1) @binding(0) var<uniform> params: Params;

const CLOCK = 1u;
const IRIS = 2u;

// How much is left of a pixel that lies the share `along` of a way `span` pixels long.
fn kept(along: f32, span: f32) -> f32 {
    let arrival = saturate(select(along, 1.0 - along, params.reverse == 1));
    let band = max(params.softness, 1.0 / span);
    // The band lies just before the way at progress 0, and just past it at 1.
    let share = saturate((arrival - params.progress) / band + (1.0 - params.progress));
    // An edge of one pixel is plain anti-aliasing, and is not eased.
    return mix(share, smoothstep(0.0, 1.0, share), saturate(band * span - 1.0));
}

fn kept_by_clock(offset: vec2f, ahead: vec2f) -> f32 {
    let side = dot(offset, ahead);
    let turn = atan2(max(abs(side), 1e-4), dot(offset, vec2f(ahead.y, -ahead.x))) / TAU;
    let span = TAU * max(length(offset), 0.5);
    // A pixel on the line where the hand starts lies partly at each end of the way.
    return mix(kept(1.0 - turn, span), kept(turn, span), saturate(side + 0.5));
}

fn effect(p: Pixel) -> vec4f {
    let ahead = direction(params.angle);
    let offset = p.xy - params.center * fx.size;
    if params.shape == CLOCK {
        return cutout(p.color, kept_by_clock(offset, ahead));
    }
    if params.shape == IRIS {
        let to_far_corner = length(max(params.center, 1.0 - params.center) * fx.size);
        return cutout(p.color, kept(1.0 - length(offset) / to_far_corner, to_far_corner));
    }
    let span = dot(fx.size, abs(ahead));
    return cutout(p.color, kept(dot(p.xy - 0.5 * fx.size, ahead) / span + 0.5, span));
}
