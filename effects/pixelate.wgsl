//! Turns the picture into blocks, each the average of the pixels it covers.
//!
//! The blocks start at the top left of the unpadded picture.
//! @category style
//! @reach params.block - 1.0

struct Params {
    /// A block's width and height, rounded to whole pixels.
    /// @length @default 8 @range 0..4096
    size: vec2f,
    /// @value max(floor(params.size + 0.5), vec2f(1.0))
    block: vec2f,
}
@group(1) @binding(0) var<uniform> params: Params;

/// Holds weighted colour. Its grid starts in the padding, but has the centre of one texel in each block.
@group(1) @binding(1) var means: texture_2d<f32>;

/// Keeps a position that lies between two blocks, or two texels, from being a tie.
const NUDGE = 0.25;

fn block_start(xy: vec2f) -> vec2f {
    return floor((xy + NUDGE) / params.block) * params.block;
}

// The first pixel centre of the block at `xy`, and how many of its pixels lie on the canvas each way.
struct Span {
    first: vec2f,
    count: vec2f,
}

fn span_at(xy: vec2f) -> Span {
    let start = max(block_start(xy), -padding());
    let end = min(block_start(xy) + params.block, fx.size + padding());
    return Span(start + 0.5, max(end - start, vec2f(1.0)));
}

/// @pass means @shrink vec2f(params.block.x, 1.0)
fn average_across(p: Pixel) -> vec4f {
    let span = span_at(p.xy);
    var sum = vec4f(0.0);
    for (var x = 0.0; x < span.count.x; x += 1.0) {
        sum += weigh(pixel_at(vec2f(span.first.x + x, p.xy.y)));
    }
    return sum / span.count.x;
}

/// @pass means @shrink params.block
fn average_down(p: Pixel) -> vec4f {
    let span = span_at(p.xy);
    let first_row = i32(floor(shrunk_position(span.first, vec2f(1.0)).y));
    var sum = vec4f(0.0);
    for (var y = 0; y < i32(span.count.y); y++) {
        sum += texel(means, vec2i(p.texel.x, first_row + y));
    }
    return sum / span.count.y;
}

fn effect(p: Pixel) -> vec4f {
    let middle = block_start(p.xy) + 0.5 * params.block - NUDGE;
    let average = texel(means, vec2i(floor(shrunk_position(middle, params.block))));
    return select(unweigh(average, p.color.rgb), p.color, all(params.block == vec2f(1.0)));
}
