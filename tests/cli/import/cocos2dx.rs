//! `.fsh` files, and the vertex files beside them.

use super::*;

const SAMPLE: &str = "texture2D(CC_Texture0, v_texCoord)";

#[test]
fn a_pass_through_returns_every_byte() {
    let (sandbox, picture) = (Sandbox::new(), noise(37, 21));
    let body = format!("gl_FragColor = v_fragmentColor * {SAMPLE};");
    sandbox.write("implied.fsh", fsh("", &body));
    sandbox.write("declared.frag", fsh("uniform sampler2D CC_Texture0;", &body));
    sandbox.write("v4.fsh", fsh("uniform sampler2D u_texture;", &body.replace("CC_Texture0", "u_texture")));
    for name in ["implied.fsh", "declared.frag", "v4.fsh"] {
        assert_close(&sandbox.apply(&format!("-e {name}"), &picture), &picture, 0);
    }
}

#[test]
fn the_clocks_have_the_engines_values() {
    let (sandbox, t) = (Sandbox::new(), 0.8_f64);
    for (value, wanted) in [
        ("CC_Time.xyz / 2.0", [t / 20.0, t / 2.0, t]),
        ("vec3(CC_Time.w / 4.0, CC_SinTime.w, CC_CosTime.w)", [t, t.sin(), t.cos()]),
        ("CC_SinTime.xyz", [t / 8.0, t / 4.0, t / 2.0]),
        ("CC_CosTime.xyz", [t / 8.0, t / 4.0, t / 2.0]),
    ] {
        sandbox.write("a.fsh", fsh("", &format!("gl_FragColor = vec4({value}, 1.0);")));
        assert_paints(&sandbox, "-e a.fsh --time 0.8", [wanted[0], wanted[1], wanted[2], 1.0]);
    }
}

#[test]
fn random_numbers_change_with_the_frame_but_not_with_the_run() {
    let sandbox = Sandbox::new();
    sandbox.write("a.fsh", fsh("", "gl_FragColor = vec4(CC_Random01.xyz, 1.0);"));
    let run = || sandbox.frames("-e a.fsh --frames 2", &flat(1, 1, [255; 4]));
    let frames = run();
    assert_ne!(frames[0], frames[1]);
    assert_eq!(frames, run());
}

#[test]
fn texture_coordinates_count_from_the_top_and_pixels_from_the_bottom() {
    let (sandbox, picture) = (Sandbox::new(), opaque_noise(6, 10));
    sandbox.write("a.fsh", fsh("", "gl_FragColor = vec4(v_texCoord, gl_FragCoord.y / 10.0, 1.0);"));
    assert_close(&sandbox.apply("-e a.fsh", &picture), &by_uv(&picture, |u, v| [u, v, 1.0 - v, 1.0]), 1);
}

#[test]
fn textures_are_premultiplied() {
    let (sandbox, picture) = (Sandbox::new(), noise(9, 9));
    let body = format!("gl_FragColor = vec4({SAMPLE}.rg, texture2D(CC_Texture1, v_texCoord).b, 1.0);");
    sandbox.write("a.fsh", fsh("", &body)).put("extra.png", &flat(1, 1, [0, 0, 255, 102]));
    let expected = by_formula(&picture, |_, _, [r, g, _, a]| [r * a, g * a, 0.4, 1.0]);
    assert_close(&sandbox.apply("-e a.fsh:CC_Texture1=extra.png", &picture), &expected, 1);
}

#[test]
fn light_added_at_alpha_0_shows_in_the_file() {
    let (sandbox, picture) = (Sandbox::new(), noise(16, 16));
    sandbox.write("a.fsh", fsh("", &format!("gl_FragColor = {SAMPLE} + vec4(0.4, 0.1, 0.0, 0.0);")));
    let on_black = by_formula(&picture, |_, _, [r, g, b, a]| {
        let lit = [r * a + 0.4, g * a + 0.1, b * a];
        [lit[0], lit[1], lit[2], lit.into_iter().fold(a, f64::max)]
    });
    assert_close(&weighted(&sandbox.apply("-e a.fsh", &picture)), &on_black, 1);
}

#[test]
fn loose_uniforms_of_every_type_are_parameters() {
    let sandbox = Sandbox::new();
    let uniforms = "uniform vec3 tint; uniform int steps; uniform bool lit; uniform float weights[2];
        uniform mat2 turn; uniform float gain = 0.5;";
    let body = "gl_FragColor = vec4(tint.g * gain, lit ? float(steps) * weights[1] : 0.0, turn[1].x, 1.0);";
    sandbox.write("a.fsh", fsh(uniforms, body));
    let spec = "-e a.fsh:tint=lime,steps=3,lit=true,weights_1=0.2,turn_1=0.8,0";
    assert_paints(&sandbox, spec, [0.5, 0.6, 0.8, 1.0]);
    assert_paints(&sandbox, "-e a.fsh:tint=0,4,0,gain=0.1", [0.4, 0.0, 0.0, 1.0]);
}

#[test]
fn time_and_resolution_are_automatic_until_they_are_given() {
    let sandbox = Sandbox::new();
    let uniforms = "uniform float time, u_time; uniform vec2 resolution;";
    sandbox.write("a.fsh", fsh(uniforms, "gl_FragColor = vec4(time + u_time, resolution / 10.0, 1.0);"));
    assert_paints(&sandbox, "-e a.fsh --time 0.3", [0.6, 0.4, 0.2, 1.0]);
    assert_paints(&sandbox, "-e a.fsh:time=0,resolution=1,9 --time 0.3", [0.3, 0.1, 0.9, 1.0]);
}

#[test]
fn one_warning_names_the_uniforms_that_are_left_at_zero() {
    let sandbox = Sandbox::new();
    let uniforms = "uniform float first, second, given, idle, time;";
    sandbox.write("a.fsh", fsh(uniforms, "gl_FragColor = vec4(first + second, given, time, 1.0);"));
    assert_paints(&sandbox, "-e a.fsh:given=1", [0.0, 1.0, 0.5, 1.0]);
    sandbox.put("in/a.png", &noise(2, 2)).put("in/b.png", &noise(3, 3));
    let run = |values: &str| sandbox.run(&format!("-e a.fsh:{values} in -o out"));
    let stderr = run("given=1").ends(0, &["a.fsh: `first`, `second` have no value"]).stderr;
    assert_eq!(stderr.matches("warning").count(), 1, "{stderr}");
    assert!(!run("given=1,first=0,second=0").ok().stderr.contains("warning"));
}

#[test]
fn the_picture_clamps_and_an_extra_texture_repeats() {
    let (sandbox, picture) = (Sandbox::new(), black_and_red());
    let body = "vec2 beyond = v_texCoord + 1.0;
        gl_FragColor = vec4(texture2D(CC_Texture0, beyond).r, texture2D(map, beyond).r, 0.0, 1.0);";
    sandbox.write("a.fsh", fsh("uniform sampler2D map;", body)).put("map.png", &picture);
    let expected = by_formula(&picture, |_, _, [r, ..]| [1.0, r, 0.0, 1.0]);
    assert_close(&sandbox.apply("-e a.fsh:map=map.png", &picture), &expected, 0);
    let clamped = sandbox.apply("-e a.fsh:map=map.png@clamp", &picture);
    assert_close(&clamped, &flat(2, 1, [255, 255, 0, 255]), 0);
}

#[test]
fn a_vertex_file_moves_the_sprite_and_names_its_own_varyings() {
    let (sandbox, picture) = (Sandbox::new(), opaque_noise(8, 6));
    let vertex = "attribute vec4 a_position; attribute vec2 a_texCoord; attribute float a_custom;
        uniform vec2 shift; varying vec2 taps[2];
        void main() {
            gl_Position = CC_PMatrix * (a_position + vec4(shift, a_custom, 0.0));
            taps[0] = vec2(0.0); taps[1] = a_texCoord;
        }";
    let fragment = "varying vec2 taps[2]; void main() { gl_FragColor = texture2D(CC_Texture0, taps[1]); }";
    sandbox.write("a.vsh", vertex).write("a.fsh", fragment);
    let moved =
        by_formula(&picture, |x, y, _| if x < 2 || y > 4 { [0.0; 4] } else { at(&picture, x - 2, y + 1) });
    assert_close(&weighted(&sandbox.apply("-e a.fsh:shift=2,1", &picture)), &moved, 0);
}

#[test]
fn padding_lies_outside_the_texture_coordinates() {
    let sandbox = Sandbox::new();
    sandbox.write("a.fsh", fsh("", "gl_FragColor = vec4(v_texCoord / 2.0 + 0.25, 0.0, 1.0);"));
    let padded = sandbox.apply("-e a.fsh --pad 2", &opaque_noise(4, 4));
    assert_close(&padded, &by_uv(&flat(8, 8, [0; 4]), |u, v| [u, v, 0.0, 1.0]), 1);
}
