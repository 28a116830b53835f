//! Reading recipes, and `fxbatch run`.

use crate::support::*;

const RECIPE: &str = r#"version = 1
[job.soft]
inputs = ["in/*.png"]
effects = ["blur:sigma=1", "fx/red.wgsl"]
pad = 2
output = "out/soft"

[job.moving]  # ünï
inputs = ["in/a.png"]
effects = ["tint:color=white..red"]
frames = 3
sheet = true
max_sheet = 64
time = "-1..1"
output = "out/moving"
"#;

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("art/fx/red.wgsl", "fn effect(p: Pixel) -> vec4f { return vec4f(1.0, p.color.gba); }");
    sandbox.put("art/in/a.png", &noise(5, 5)).put("art/in/b.png", &noise(3, 3));
    sandbox
}

#[test]
fn a_job_does_what_its_flags_would_with_paths_from_the_recipe() {
    let sandbox = project();
    sandbox.run("-e blur:sigma=1 -e art/fx/red.wgsl --pad 2 art/in/a.png -o typed.png").ok();
    let windows = format!("\u{feff}{}", RECIPE.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for recipe in [RECIPE.as_bytes(), windows.as_bytes(), &utf16] {
        sandbox.write("art/r.toml", recipe).run("run art/r.toml").ends(0, &["4 files written"]);
        assert_eq!(sandbox.files("art/out"), ["moving/a.json", "moving/a.png", "soft/a.png", "soft/b.png"]);
        assert!(sandbox.read("art/out/soft/a.png") == sandbox.read("typed.png"));
        std::fs::remove_dir_all(sandbox.path("art/out")).unwrap();
    }
    sandbox.run("run art/r.toml --job soft").ok();
    assert_eq!(sandbox.files("art/out"), ["soft/a.png", "soft/b.png"]);
    sandbox.run("run art/r.toml --job sotf").ends(2, &["did you mean `soft`?"]);
}

#[test]
fn a_wrong_recipe_is_refused_at_its_line_before_any_job_runs() {
    let cases: &[(&str, &str, &[&str])] = &[
        ("frames = 3", "frame = 3", &["r.toml:11", "did you mean `frames`?"]),
        ("frames = 3", "frames = 0", &["r.toml:11", "1..=100000"]),
        ("frames = 3", "frames = [3]", &["r.toml:11", "a string or a number"]),
        ("frames = 3", "frames = ", &["r.toml:11"]),
        ("frames = 3", "adapter = 'gpu'", &["r.toml:11", "command line"]),
        ("sheet = true", "sheet = 'yes'", &["r.toml:12", "true or false"]),
        ("sheet = true", "sheet = false", &["r.toml:12", "needs --sheet"]),
        ("tint:", "tnit:", &["did you mean `tint`?", "r.toml:8"]),
        ("version = 1", "version = 2\nnew = 1", &["r.toml:1", "version 2"]),
        ("[job.moving]", "[jobs.moving]", &["r.toml:8", "did you mean `job`?"]),
        ("in/a.png", "gone/*.png", &["nothing to do"]),
        ("out/moving", "out/soft", &["both", "a.png"]),
        ("out/moving", "in/b.png", &["is the input"]),
        (RECIPE, "", &["no job"]),
    ];
    let sandbox = project();
    for (from, to, words) in cases {
        println!("{to}");
        sandbox.write("art/r.toml", RECIPE.replace(from, to)).run("run art/r.toml").ends(2, words);
    }
    sandbox.run("run").ends(2, &["fxbatch.toml"]);
    assert!(!sandbox.path("art/out").exists());
}
