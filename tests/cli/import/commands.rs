//! An imported shader is an effect like any other.

use serde_json::json;

use super::*;

fn dimmer() -> String {
    let keys = "properties: { gain: { value: 0.5, editor: { range: [0, 2], tooltip: How bright. } } }";
    let fragment = "uniform Values { float gain; };
        void main() { gl_FragColor = texture(texture, uv); gl_FragColor.rgb *= gain; }";
    effect(keys, fragment)
}

fn dimmed(picture: &RgbaImage, gain: f64) -> RgbaImage {
    by_formula(picture, |_, _, [r, g, b, a]| [r * gain, g * gain, b * gain, a])
}

#[test]
fn it_joins_a_chain_and_takes_keyframes() {
    let (sandbox, picture) = (Sandbox::new(), noise(8, 8));
    sandbox.write("a.effect", dimmer());
    let frames = sandbox.frames("-e invert -e a.effect:gain=0..1 -e a.effect -e invert --frames 3", &picture);
    assert_eq!(frames.len(), 3);
    for (frame, gain) in frames.iter().zip([0.0, 0.25, 0.5]) {
        let lit = |channel: f64| 1.0 - (1.0 - channel) * gain;
        assert_close(frame, &by_formula(&picture, |_, _, [r, g, b, a]| [lit(r), lit(g), lit(b), a]), 1);
    }
}

#[test]
fn info_and_check_read_it() {
    let sandbox = Sandbox::new();
    sandbox.write("a.effect", dimmer()).run("check a.effect").ends(0, &["a.effect: ok"]);
    let gain = json!({
        "name": "gain", "type": "number", "default": "0.5", "description": "How bright.",
        "components": 1, "range": [0.0, 2.0],
    });
    assert_eq!(sandbox.run("info a.effect --json").ok().json()["params"], json!([gain]));
    sandbox
        .put("a.png", &noise(1, 1))
        .run("-e a.effect:gian=1 a.png -o out")
        .ends(2, &["did you mean `gain`?"]);
}

#[test]
fn a_recipe_finds_it_and_holds_it_to_a_golden() {
    let (sandbox, picture) = (Sandbox::new(), noise(5, 5));
    let recipe = "[job.dim]\ninputs = ['a.png']\neffects = ['fx/a.effect:gain=0.4']\ngolden = 'golden'";
    sandbox.write("art/r.toml", recipe).write("art/fx/a.effect", dimmer()).put("art/a.png", &picture);
    sandbox.put("art/golden/a.png", &dimmed(&picture, 0.4)).run("test art/r.toml").ok();
    sandbox.write("art/fx/a.effect", dimmer().replace("*=", "+=")).run("test art/r.toml").ends(1, &[]);
}

#[test]
fn every_adapter_draws_it_alike() {
    let (sandbox, picture) = (Sandbox::new(), noise(20, 9));
    let slope = "void mainImage(out vec4 color, vec2 xy) {
        color = texture(iChannel0, xy / iResolution.xy); color.rgb *= dFdy(xy.y) * 0.8; }";
    sandbox.write("a.effect", dimmer()).write("b.glsl", slope);
    let adapters = sandbox.run("adapters --json").ok().json();
    assert_ne!(adapters, json!([]));
    for adapter in adapters.as_array().unwrap() {
        let flags =
            format!("-e a.effect -e b.glsl --backend {} --adapter {}", adapter["backend"], adapter["name"]);
        assert_close(&sandbox.apply(&flags, &picture), &dimmed(&picture, 0.4), 1);
    }
}
