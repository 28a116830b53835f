//! A Gaussian blur.
//!
//! Wide blurs run at a reduced size, so their cost does not grow with sigma.
//! @category blur
//! @reach 3.0 * params.sigma
//! @reads 3.0 * params.sigma + 4.0 * params.shrink

struct Params {
    /// The standard deviation. The blur reaches three times as far.
    /// @length @default 4 @range 0..1000
    sigma: f32,
    /// With three texels to a sigma, enlarging again errs by about one level at most.
    /// @value max(floor(params.sigma / 3.0), 1.0)
    shrink: f32,
    /// What is left to do, in texels. Shrinking and enlarging each add about 1/6 to the variance.
    /// @value sqrt(max(pow(params.sigma / params.shrink, 2.0) - (1.0 - pow(params.shrink, -2.0)) / 3.0, 1e-4))
    texel_sigma: f32,
}
@group(1) @binding(0) var<uniform> params: Params;

/// Holds weighted colour.
@group(1) @binding(1) var blurred: texture_2d<f32>;

/// @value params.shrink > 1.0
override shrinks: bool;

// A tent twice as wide as a texel. A box would turn fine stripes into broad bands.
fn tent(offset: f32) -> f32 {
    return max(1.0 - abs(offset) / params.shrink, 0.0) / params.shrink;
}

// The offset from a texel's centre to the first pixel centre under its tent.
fn first_offset() -> f32 {
    return fract(0.5 * params.shrink + 0.5) - params.shrink;
}

/// @pass blurred @shrink vec2f(params.shrink, 1.0)
fn shrink_across(p: Pixel) -> vec4f {
    if !shrinks {
        return weigh(p.color);
    }
    var sum = vec4f(0.0);
    for (var x = first_offset(); x < params.shrink; x += 1.0) {
        sum += tent(x) * weigh(pixel_at(p.xy + vec2f(x, 0.0)));
    }
    return sum;
}

/// @pass blurred @shrink params.shrink @repeat params.shrink > 1.0
fn shrink_down(p: Pixel) -> vec4f {
    let row = shrunk_position(p.xy, vec2f(1.0)).y;
    var sum = vec4f(0.0);
    for (var y = first_offset(); y < params.shrink; y += 1.0) {
        sum += tent(y) * texel(blurred, vec2i(p.texel.x, i32(floor(row + y))));
    }
    return sum;
}

/// Across, then down. One filtered read stands for two texels.
/// @pass blurred @shrink params.shrink @repeat 2
fn convolve(p: Pixel) -> vec4f {
    let texel_size = 1.0 / vec2f(textureDimensions(blurred));
    let centre = (vec2f(p.texel) + 0.5) * texel_size;
    let stride = select(vec2f(0.0, texel_size.y), vec2f(texel_size.x, 0.0), fx.round == 0);
    let falloff = -0.5 / (params.texel_sigma * params.texel_sigma);
    var sum = texel(blurred, p.texel);
    var total = 1.0;
    for (var near = 1.0; near < 3.0 * params.texel_sigma + 1.0; near += 2.0) {
        let pair = vec2f(near, near + 1.0);
        let weights = exp(max(falloff * pair * pair, vec2f(-60.0)));
        let weight = weights.x + weights.y;
        let offset = (near + weights.y / weight) * stride;
        let both = lookup(blurred, bilinear, centre - offset) + lookup(blurred, bilinear, centre + offset);
        sum += weight * both;
        total += 2.0 * weight;
    }
    return sum / total;
}

fn effect(p: Pixel) -> vec4f {
    let soft = unweigh(sample_shrunk(blurred, p.xy, vec2f(params.shrink)), p.color.rgb);
    return select(soft, p.color, params.sigma == 0.0);
}
