//! Scatters the picture, as if seen through frosted glass.
//! @category blur
//! @example radius=4,samples=3
//! @reach params.radius

struct Params {
    /// How far colour is scattered.
    /// @length @default 8 @range 0..1000
    radius: f32,
    /// How many points each pixel averages. More are smoother and slower.
    /// @default 5 @range 1..256
    samples: u32,
    /// Multiplies the colour.
    /// @default 1 @range 0..10
    brightness: f32,
    /// The size of the glass's grains.
    /// @length @default 1 @range 1..1000
    grain: f32,
    /// Another number gives other grains.
    /// @default 0 @range 0..65535
    seed: u32,
}
@group(1) @binding(0) var<uniform> params: Params;

/// Points that are this far apart in turn spread evenly over a disc, however many there are.
const GOLDEN_ANGLE = 2.39996323;

fn effect(p: Pixel) -> vec4f {
    let chance = random3(vec2i(floor(p.xy / params.grain)), params.seed);
    let count = f32(params.samples);
    let turn = direction(GOLDEN_ANGLE);
    var heading = direction(TAU * chance.x);
    var sum = vec4f(0.0);
    for (var index = 0.0; index < count; index += 1.0) {
        let reach = params.radius * sqrt((index + chance.y) / count);
        sum += weigh(pixel_at(p.xy + reach * heading));
        heading = heading.x * turn + heading.y * vec2f(-turn.y, turn.x);
    }
    let scattered = unweigh(sum / count, p.color.rgb);
    return vec4f(scattered.rgb * params.brightness, scattered.a);
}
