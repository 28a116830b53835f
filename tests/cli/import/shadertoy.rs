//! Files with a `mainImage`.

use super::*;

fn toy(body: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let head = "void mainImage(out vec4 color, in vec2 xy) { vec2 uv = xy / iResolution.xy;";
    sandbox.write("a.glsl", format!("{head}\n{body} }}"));
    sandbox
}

#[test]
fn the_picture_is_the_first_channel_and_stays_upright() {
    let picture = noise(37, 21);
    for read in ["texture(iChannel0, uv)", "texelFetch(iChannel0, ivec2(xy), 0)"] {
        assert_close(&toy(&format!("color = {read};")).apply("-e a.glsl", &picture), &picture, 0);
    }
}

#[test]
fn y_runs_upward_in_coordinates_and_in_derivatives() {
    let picture = opaque_noise(6, 10);
    let drawn =
        toy("color = vec4(uv, dFdy(xy.y) * 0.4 + dFdx(xy.x) * 0.2, 1.0);").apply("-e a.glsl", &picture);
    assert_close(&drawn, &by_uv(&picture, |u, v| [u, 1.0 - v, 0.6, 1.0]), 1);
}

#[test]
fn other_channels_are_upright_textures_of_their_own_size() {
    let (picture, other) = (flat(5, 3, [255; 4]), opaque_noise(5, 3));
    let sandbox = toy("color = texture(iChannel2, uv + 1.0);");
    assert_close(&sandbox.put("b.png", &other).apply("-e a.glsl:iChannel2=b.png", &picture), &other, 1);
    let sandbox = toy("color = vec4(iChannelResolution[2].xy, textureSize(iChannel0, 0).x, 10.0) / 10.0;");
    assert_paints(sandbox.put("b.png", &other), "-e a.glsl:iChannel2=b.png", [0.5, 0.3, 0.4, 1.0]);
}

#[test]
fn the_clock_runs_and_the_mouse_is_a_parameter() {
    let sandbox = toy("color = vec4(iTime, float(iFrame) / 30.0, iMouse.y / 10.0, 1.0);");
    assert_paints(&sandbox, "-e a.glsl:iMouse=0,6,0,0 --time 0.2", [0.2, 0.4, 0.6, 1.0]);
}

#[test]
fn a_careless_alpha_does_not_hide_the_result() {
    let sandbox = toy("color.r += 0.6;");
    assert_paints(&sandbox, "-e a.glsl", [0.6, 0.0, 0.0, 1.0]);
    assert_paints(&sandbox, "-e a.glsl:output-alpha=shader", [0.6, 0.0, 0.0, 0.0]);
    let opaque = sandbox.apply("-e a.glsl:output-alpha=opaque", &flat(1, 1, [0; 4]));
    assert_eq!(opaque, flat(1, 1, [153, 0, 0, 255]));
}
