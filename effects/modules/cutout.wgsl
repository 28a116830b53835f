// Cutting parts of a picture away.

/// Keeps the share `kept` of a pixel. What is cut away whole does not stay hidden in the file, but a
/// pixel that was clear already keeps its colour.
fn cutout(color: vec4f, kept: f32) -> vec4f {
    return select(vec4f(color.rgb, color.a * kept), vec4f(0.0), kept <= 0.0 && color.a > 0.0);
}

/// 0 below `threshold`, then rising to 1 over `softness`.
fn cutout_step(threshold: f32, softness: f32, value: f32) -> f32 {
    // 8-bit levels often equal a round threshold, and devices would round such a tie differently.
    let excess = value - threshold + 1e-5;
    return select(smoothstep(0.0, max(softness, 1e-6), excess), step(0.0, excess), softness < 1e-4);
}
