// Showing a rectangle of the incoming picture as the whole result.

/// The pixel of a result whose top left lies at `corner`. Beyond the result or the canvas it is clear.
fn window_pixel(p: Pixel, corner: vec2f) -> vec4f {
    let xy = p.xy + corner;
    let is_kept = all(p.uv == saturate(p.uv)) && all(to_border(xy) > vec2f(0.0));
    return select(vec4f(0.0), pixel_at(xy), is_kept);
}
