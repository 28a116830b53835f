// The depth inside the silhouette, for effects that shade a band along its edge.
//
// The effect that uses this module sets `distance_limits` to `vec2f(0.0, DEPTH)`, as deep as it looks. It
// gains the parameters `border` and `alpha-cutoff`.

//! @use distance

struct InsetParams {
    /// Whether the picture's border counts as an edge. Turn it off for tiles that join up.
    /// @switch @default true
    border: u32,
}
@group(1) @binding(0) var<uniform> inset: InsetParams;

/// @value params.border == 1
override inset_follows_border: bool;

/// From the pixel's centre to the edge: 0.5 next to a hard edge, and -0.5 anywhere outside.
fn inset_depth(p: Pixel) -> f32 {
    if inset_follows_border {
        return select(-0.5, distance_inside_border(p).to_edge, all(to_border(p.xy) > vec2f(0.0)));
    }
    return distance_inside(p).to_edge;
}
