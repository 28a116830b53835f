// Noise from integer hashes, which every device works out alike.

/// Three random numbers from 0 to 1 for a grid cell.
fn random3(cell: vec2i, seed: u32) -> vec3f {
    // The pcg3d hash of Jarzynski and Olano, "Hash Functions for GPU Rendering" (2020).
    var bits = vec3u(bitcast<vec2u>(cell), seed) * 1664525u + 1013904223u;
    for (var stir = 0; stir < 2; stir++) {
        bits.x += bits.y * bits.z;
        bits.y += bits.z * bits.x;
        bits.z += bits.x * bits.y;
        bits ^= bits >> vec3u(16u);
    }
    return vec3f(bits >> vec3u(8u)) / 16777216.0;
}

/// A random number from 0 to 1 for a grid cell.
fn random(cell: vec2i, seed: u32) -> f32 {
    return random3(cell, seed).x;
}

/// Smooth noise from 0 to 1, with features one unit apart.
fn smooth_noise(position: vec2f, seed: u32) -> f32 {
    let cell = vec2i(floor(position));
    let share = smoothstep(vec2f(0.0), vec2f(1.0), fract(position));
    let top = mix(random(cell, seed), random(cell + vec2i(1, 0), seed), share.x);
    let bottom = mix(random(cell + vec2i(0, 1), seed), random(cell + 1, seed), share.x);
    return mix(top, bottom, share.y);
}
