//! What ships besides the renderer: licences, the library, completions and the manual page.

use std::process::Command;

use fxbatch::{Chain, Picture, Renderer, compare};

use crate::support::*;

const PERMISSIVE: &str =
    "MIT MIT-0 Apache-2.0 BSD-2-Clause BSD-3-Clause 0BSD ISC Zlib BSL-1.0 CC0-1.0 Unlicense Unicode-3.0 IJG";

#[test]
fn every_dependency_on_every_system_has_a_permissive_licence() {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--locked", "--all-features", "--format-version=1"]).current_dir(project(""));
    let metadata = Outcome::of(&mut cargo, b"").ok().json();
    let packages = metadata["packages"].as_array().unwrap();
    let is_permissive = |text: &str| {
        let allowed = |id: spdx::LicenseId| PERMISSIVE.split(' ').any(|name| name == id.name);
        let expression = spdx::Expression::parse_mode(text, spdx::ParseMode::LAX);
        expression.is_ok_and(|terms| terms.evaluate(|term| term.license.id().is_some_and(allowed)))
    };
    assert!(packages.len() > 100 && !is_permissive("MIT AND GPL-3.0-only"));
    let refused = packages.iter().filter(|package| !package["license"].as_str().is_some_and(is_permissive));
    let refused: Vec<_> =
        refused.map(|package| format!("{} {}", package["name"], package["license"])).collect();
    assert!(refused.is_empty(), "{refused:?}");
}

#[test]
fn the_library_renders_what_the_program_writes() {
    let sandbox = Sandbox::new();
    let written =
        sandbox.put("a.png", &noise(9, 7)).apply("-e glow -e wave --pad auto --time 0.2", &noise(9, 7));
    let (renderer, picture) = (Renderer::new().unwrap(), Picture::open(sandbox.path("a.png")).unwrap());
    let rendered = renderer.render(&Chain::parse(["glow", "wave"]).unwrap().padded(), &picture, 0.2).unwrap();
    assert_eq!(rendered.rgba(), written.as_raw());
    rendered.save(sandbox.path("b.webp")).unwrap();
    assert_eq!(sandbox.picture("b.webp"), written);
    assert!(compare(&picture, &rendered, 2).unwrap_err().to_string().contains("not 9x7"));
    assert!(Picture::from_rgba(2, 2, vec![0; 15]).is_err() && Chain::parse(["glwo"]).is_err());
}

#[test]
fn completions_and_the_manual_know_the_commands_and_flags() {
    let sandbox = Sandbox::new();
    for line in ["bash", "zsh", "fish", "powershell", "elvish"].map(|shell| format!("completions {shell}")) {
        let script = sandbox.run(&line).ok();
        assert!(
            ["gallery", "sheet-data", "no-open"].iter().all(|word| script.text().contains(word)),
            "{line}"
        );
    }
    assert!(sandbox.run("man").ok().text().contains(".TH fxbatch 1"));
    assert!(sandbox.run("man preview").ok().text().contains(r"\-\-no\-open"));
    sandbox.run("man previw").ends(2, &["did you mean `preview`?"]);
}
