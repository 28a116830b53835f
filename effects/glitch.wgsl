//! Tears the picture into slipping bands and miscoloured blocks, like a broken video signal.
//! @category style
//! @use fringes
//! @reach (params.shift + params.split + 1.0) * sign(params.amount)

struct Params {
    /// How much of the picture is damaged.
    /// @default 0.5 @range 0..1
    amount: f32,
    /// How far a band slips at most.
    /// @length @default 10% @range 0..5000
    shift: f32,
    /// How far red and blue come apart in the bands that slip.
    /// @length @default 2% @range 0..5000
    split: f32,
    /// The height of the tallest bands.
    /// @length @default 12% @range 0..100000
    size: f32,
    /// How common miscoloured blocks are.
    /// @default 0.3 @range 0..1
    blocks: f32,
    /// How many times in a loop the damage changes.
    /// @default 10 @range 1..1000
    frequency: u32,
    /// Loops per second.
    /// @default 1 @range -100..100
    speed: f32,
    /// Picks another pattern.
    /// @default 0 @range 0..65535
    seed: u32,
    /// A frame that falls on a change must not round to the moment before.
    /// @value floor(fract(fx.time * params.speed + 1e-5) * f32(params.frequency))
    moment: f32,
    /// The heights of bands, blocks and slivers.
    /// @value max(floor(params.size + 0.5), 1.0)
    band: f32,
    /// @value ceil(params.band / 3.0)
    block: f32,
    /// @value ceil(params.band / 10.0)
    sliver: f32,
}
@group(1) @binding(0) var<uniform> params: Params;

/// How many times as wide as high a block is.
const BLOCK_WIDTH = 5.0;

// Random numbers that last for one moment. Each use of them has its own layer.
fn dice(cell: vec2f, layer: u32) -> vec3f {
    return random3(vec2i(floor(cell)), params.seed + ((u32(params.moment) * 8u + layer) << 16u));
}

// From -1 to 1 for the share `chance` of all rolls, but never near 0. The rest give 0.
fn slip(roll: vec3f, chance: f32) -> f32 {
    return f32(roll.x < chance) * mix(0.2, 1.0, roll.y) * select(1.0, -1.0, roll.z < 0.5);
}

fn effect(p: Pixel) -> vec4f {
    // Some moments are calmer than others, but at the full amount none is.
    let damage = params.amount * mix(mix(0.4, 1.0, dice(vec2f(0.0), 0u).x), 1.0, params.amount);
    // Each band is cut in two at a random row, so that no grid shows.
    let row = floor(p.xy.y / params.band);
    let cut = params.band * row + floor(params.band * dice(vec2f(0.0, row), 1u).x);
    let band = slip(dice(vec2f(f32(p.xy.y > cut), row), 2u), damage);
    let sliver = slip(dice(vec2f(0.0, p.xy.y / params.sliver), 3u), 0.2 * damage);
    let slipped = select(band * abs(band), sliver, sliver != 0.0);
    let xy = p.xy - vec2f(round(slipped * params.shift), 0.0);
    let color = fringes(xy, vec2f(sign(slipped) * ceil(params.split), 0.0));

    let block_row = floor(p.xy.y / params.block);
    let width = BLOCK_WIDTH * params.block;
    let stagger = floor(width * dice(vec2f(0.0, block_row), 4u).x);
    let roll = dice(vec2f((p.xy.x + stagger) / width, block_row), 5u);
    let swapped = select(color.gbr, color.brg, roll.y < 0.5);
    let is_miscoloured = roll.x < 0.5 * params.blocks * damage && color.a > 0.0;
    return vec4f(select(color.rgb, swapped, is_miscoloured), color.a);
}
