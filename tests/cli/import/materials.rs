//! `.mtl` files, and the `.meta` files that tie a project together.

use serde_json::{Value, json};

use super::*;

const MATERIAL: &str = "game/assets/materials/a.mtl";

/// Red is the map a quarter of a texel past its right edge.
const FRAGMENT: &str = "#include <half>
    uniform sampler2D map;
    uniform Values { vec4 tint; };
    void main() {
        gl_FragColor = vec4(texture(map, vec2(1.125, 0.5)).r, tint.g, 0.0, 1.0);
    #if BLUE
        gl_FragColor.b = HALF;
    #endif
    }";

/// A project whose material has these `fields`, and whose map has these `settings`.
fn game(mut fields: Value, mut settings: Value) -> Sandbox {
    let sandbox = Sandbox::new();
    fields["_effectAsset"] = json!({ "__uuid__": "effect-id" });
    settings["uuid"] = json!("map-id");
    sandbox
        .write(MATERIAL, fields.to_string())
        .write("game/assets/fx/b.effect", effect("properties: { tint: { value: [1, 1, 1, 1] } }", FRAGMENT))
        .write("game/assets/fx/b.effect.meta", r#"{ "uuid": "effect-id" }"#)
        .write("game/assets/fx/half.chunk", "#define HALF 0.5")
        .put("game/assets/art/map.png", &black_and_red())
        .write("game/assets/art/map.png.meta", settings.to_string());
    sandbox
}

fn props(map: &str) -> Value {
    json!({ "map": { "__uuid__": map }, "tint": { "__type__": "cc.Color", "r": 0, "g": 51, "b": 0, "a": 255 } })
}

fn creator_3(texture: Value) -> Sandbox {
    let fields = json!({ "_techIdx": 0, "_defines": [{ "BLUE": true }], "_props": [props("map-id@6c48a")] });
    game(fields, json!({ "subMetas": { "6c48a": { "userData": texture } } }))
}

#[test]
fn a_creator_2_material_sets_values_switches_and_textures() {
    let (defines, props) = (json!({ "BLUE": true }), props("map-id"));
    let newer = json!({ "_techniqueData": { "0": { "defines": defines, "props": props } } });
    let older = json!({ "_defines": defines, "_props": props });
    for (fields, settings, red) in [
        (&newer, json!({ "wrapMode": "clamp", "filterMode": "bilinear" }), 1.0),
        (&newer, json!({ "wrapMode": "repeat", "filterMode": "bilinear" }), 0.25),
        (&older, json!({ "wrapMode": "repeat", "filterMode": "point" }), 0.0),
    ] {
        assert_paints(&game(fields.clone(), settings), &format!("-e {MATERIAL}"), [red, 0.2, 0.5, 1.0]);
    }
}

#[test]
fn a_creator_3_material_has_its_textures_wrap_and_filter() {
    for (texture, red) in [
        (json!({ "wrapModeS": "clamp-to-edge", "wrapModeT": "repeat" }), 1.0),
        (json!({ "wrapModeS": "repeat", "wrapModeT": "clamp-to-edge" }), 0.25),
        (json!({ "wrapModeS": "mirrored-repeat", "wrapModeT": "repeat" }), 1.0),
        (json!({ "wrapModeS": "repeat", "wrapModeT": "repeat", "magfilter": "nearest" }), 0.0),
    ] {
        assert_paints(&creator_3(texture), &format!("-e {MATERIAL}"), [red, 0.2, 0.5, 1.0]);
    }
}

#[test]
fn the_spec_overrides_the_material() {
    let sandbox = creator_3(json!({ "wrapModeS": "clamp-to-edge", "wrapModeT": "clamp-to-edge" }));
    let spec = format!("-e {MATERIAL}:tint=lime,BLUE=false,map=game/assets/art/map.png");
    assert_paints(&sandbox, &spec, [1.0, 1.0, 0.0, 1.0]);
    assert_paints(&sandbox, &format!("{spec}@repeat"), [0.25, 1.0, 0.0, 1.0]);
}

#[test]
fn what_the_project_lacks_is_named_by_its_uuid() {
    let sandbox = game(json!({ "_props": [props("lost-id")] }), json!({}));
    sandbox.run(&format!("check {MATERIAL}")).ends(2, &["`map`", "lost-id", ":map=FILE"]);
    assert_paints(&sandbox, &format!("-e {MATERIAL}:map=white"), [1.0, 0.2, 0.0, 1.0]);
    sandbox.write("game/assets/fx/b.effect.meta", r#"{ "uuid": "another" }"#);
    sandbox.run(&format!("check {MATERIAL}")).ends(2, &["a.mtl", "effect-id"]);
    sandbox.write(MATERIAL, "{\n\n oops").run(&format!("check {MATERIAL}")).ends(2, &["a.mtl:3", "JSON"]);
}

#[test]
fn every_file_that_was_read_counts_for_incremental_and_is_never_overwritten() {
    let sandbox = creator_3(json!({}));
    sandbox.write("b.fsh", fsh("#include \"b.h\"", "gl_FragColor = vec4(1.0);")).write("b.h", "");
    sandbox.write("b.vsh", "attribute vec4 a_position; void main() { gl_Position = a_position; }");
    let render = format!("-e {MATERIAL} -e b.fsh a.png");
    sandbox.put("a.png", &noise(2, 2));
    let is_redone =
        || sandbox.run(&format!("{render} -o out --incremental --json")).ok().json()["status"] == "done";
    assert_eq!([is_redone(), is_redone()], [true, false]);

    let assets = sandbox.files("game").into_iter().map(|name| format!("game/{name}"));
    for name in assets.chain(["b.fsh", "b.vsh", "b.h"].map(str::to_owned)) {
        std::fs::hard_link(sandbox.path(&name), sandbox.path("link.png")).unwrap();
        let role = if name.ends_with(".png") { "is a texture" } else { "is an effect file" };
        sandbox.run(&format!("{render} -o link.png")).ends(2, &[role]);
        std::fs::remove_file(sandbox.path("link.png")).unwrap();

        match name.ends_with(".png") {
            true => sandbox.put(&name, &noise(2, 1)),
            false => sandbox.write(&name, [sandbox.read(&name), b"\n".to_vec()].concat()),
        };
        assert!(is_redone(), "a change in {name} went unnoticed");
    }
}
