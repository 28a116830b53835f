// Breaks the plane into irregular cells, one to a unit square, like ice or charcoal.

struct Facet {
    /// From the cell's own point to the position.
    offset: vec2f,
    /// The distance to the nearest crack between two cells.
    crack: f32,
    /// A unit vector toward that crack.
    toward_crack: vec2f,
    /// Random numbers from 0 to 1 that the whole cell shares.
    dice: vec3f,
    /// One that the cells on both sides of the crack share.
    crack_dice: f32,
}

fn facet_at(position: vec2f, seed: u32) -> Facet {
    let home = vec2i(floor(position));
    // Each holds the offset, its square and a random number.
    var first = vec4f(0.0, 0.0, 99.0, 0.0);
    var second = first;
    for (var row = -1; row <= 1; row++) {
        for (var column = -1; column <= 1; column++) {
            let dice = random3(home + vec2i(column, row), seed);
            let offset = fract(position) - vec2f(vec2i(column, row)) - mix(vec2f(0.1), vec2f(0.9), dice.xy);
            let point = vec4f(offset, dot(offset, offset), dice.z);
            second = select(select(second, point, point.z < second.z), first, point.z < first.z);
            first = select(first, point, point.z < first.z);
        }
    }
    let toward_crack = normalize(first.xy - second.xy);
    let crack = -0.5 * dot(first.xy + second.xy, toward_crack);
    let dice = fract(first.w * vec3f(1.0, 64.0, 4096.0));
    return Facet(first.xy, crack, toward_crack, dice, fract(first.w + second.w));
}
