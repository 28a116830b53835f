// Laying masks and scrolling maps over the picture, and warping it.

/// Where a map is read at `uv`. A tile is a scale in x and y, then a scroll per second in x and y.
fn maps_scrolled(uv: vec2f, tile: vec4f, seconds: f32) -> vec2f {
    return uv * tile.xy + seconds * tile.zw;
}

/// 1 on the unpadded picture and 0 beyond it, where a mask would otherwise smear its edge.
fn maps_within(uv: vec2f) -> f32 {
    return f32(all(uv >= vec2f(0.0)) && all(uv <= vec2f(1.0)));
}

/// The picture `shift` pixels away from `p`.
fn maps_shifted(p: Pixel, shift: vec2f) -> vec4f {
    // A rounding error must not pull a neighbour's colour into a clear pixel.
    return select(sample(p.xy + shift), p.color, all(abs(shift) < vec2f(1e-3)));
}
