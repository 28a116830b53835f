// Pulls the red and the blue of a picture apart.

/// The least light of a fringe beyond the silhouette, where a dark outline would otherwise give none.
const FRINGE_LIGHT = 0.75;

/// The picture at `xy`, with its red moved by `shift` and its blue moved the other way.
fn fringes(xy: vec2f, shift: vec2f) -> vec4f {
    let own = sample(xy);
    let red = sample_weighted(xy - shift);
    let blue = sample_weighted(xy + shift);
    let moved = max(vec2f(red.r, blue.b), FRINGE_LIGHT * (vec2f(red.a, blue.a) - own.a));
    let gained = moved - weigh(own).rb;
    return add_light(own, vec3f(gained.x, 0.0, gained.y));
}
