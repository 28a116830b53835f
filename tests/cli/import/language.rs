//! GLSL that drivers accept, and that is easily lost on the way to WGSL.

use super::*;

/// Asserts that `body` leaves `wanted` in a float `x`.
#[track_caller]
fn assert_computes(declarations: &str, body: &str, wanted: f64) {
    let sandbox = Sandbox::new();
    let body = format!("float x = 0.0; {body}; gl_FragColor = vec4(x, 0.0, 0.0, 1.0);");
    assert_paints(sandbox.write("a.fsh", fsh(declarations, &body)), "-e a.fsh", [wanted, 0.0, 0.0, 1.0]);
}

#[test]
fn a_global_can_start_from_a_uniform() {
    assert_computes("uniform float time; float twice = time * 1.6;", "x = twice", 0.8);
}

#[test]
fn logic_short_circuits() {
    let counter = "float calls; bool count() { calls += 0.2; return true; }";
    assert_computes(
        counter,
        "if (count() || count()) if (calls > 1.0 && count()) calls = 1.0; x = calls",
        0.2,
    );
}

#[test]
fn locals_start_at_zero_each_time_and_a_function_may_run_off_its_end() {
    assert_computes("", "for (int i = 0; i < 3; i++) { float a, b; b += 0.2; x += a + b; }", 0.6);
    assert_computes(
        "float sign_of(float v) { if (v > 0.0) return 0.4; }",
        "x = sign_of(1.0) + sign_of(-1.0)",
        0.4,
    );
}

#[test]
fn names_that_later_versions_took_are_free() {
    let own = "float round(float v) { return 0.1; } float textureSize(float v) { return v; }";
    assert_computes(
        own,
        "float sample = 0.2, filter = 0.1, let = 0.2; x = round(9.0) + textureSize(sample) + filter + let",
        0.6,
    );
}

#[test]
fn a_sampler_can_be_a_functions_argument() {
    let read = "float alpha(sampler2D image) { return texture2D(image, v_texCoord).a; }";
    assert_computes(read, "x = alpha(CC_Texture0) * 0.4", 0.4);
}

#[test]
fn built_in_functions_keep_glsls_meaning() {
    assert_computes("", "x = mod(-CC_Time.y, 0.7)", 0.2);
    assert_computes("", "x = smoothstep(1.0, 0.0, CC_Time.y / 2.0)", 0.84375);
    assert_computes("", "x = inverse(mat2(CC_Time.y * 5.0))[1].y", 0.4);
    assert_computes("", "float whole; x = modf(CC_Time.y + 2.0, whole) + whole / 20.0", 0.6);
}

#[test]
fn a_modern_shader_may_name_its_own_output() {
    let sandbox = Sandbox::new();
    let text = "#version 330 core\nin vec2 uv; layout(location = 0) out vec4 result; uniform sampler2D image;
        void main() { result = vec4(0.2, 0.4, 0.6, texture(image, uv).a); }";
    assert_paints(sandbox.write("a.frag", text), "-e a.frag", [0.2, 0.4, 0.6, 1.0]);
}

#[test]
fn discard_works_from_inside_a_function() {
    let (sandbox, picture) = (Sandbox::new(), opaque_noise(4, 1));
    let cut = "float cut() { if (v_texCoord.x > 0.5) discard; return 1.0; }";
    sandbox.write("a.fsh", fsh(cut, "gl_FragColor = vec4(cut());"));
    assert_close(&sandbox.apply("-e a.fsh", &picture), &by_uv(&picture, |u, _| [f64::from(u < 0.5); 4]), 0);
}
