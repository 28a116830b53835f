//! Finds the effect that a name or a path means, whatever its language.

use std::path::Path;

use crate::diagnostic::Result;
use crate::effect::Effect;

/// Of the files that are written for an engine. Any other is WGSL.
const IMPORTED: [&str; 9] = ["effect", "mtl", "fsh", "frag", "fs", "glsl", "vsh", "vert", "vs"];

/// A built-in, or the file at `name` below `base`. An engine's shader is compiled for the `settings`
/// of its spec.
pub fn find_effect(name: &str, settings: &[(&str, &str)], base: &Path) -> Result<Effect> {
    if is_imported(Path::new(name)) {
        import(&base.join(name), settings, base)
    } else {
        Effect::find(name, base)
    }
}

pub fn read_effect(path: &Path) -> Result<Effect> {
    if is_imported(path) { import(path, &[], Path::new("")) } else { Effect::from_file(path) }
}

pub fn is_imported(path: &Path) -> bool {
    path.extension().is_some_and(|own| IMPORTED.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

#[cfg(feature = "import")]
use crate::import::import;

#[cfg(not(feature = "import"))]
fn import(path: &Path, _: &[(&str, &str)], _: &Path) -> Result<Effect> {
    let error = crate::diagnostic::Diagnostic::usage("this build cannot run Cocos or Shadertoy shaders");
    Err(error.at_path(path).hint("build fxbatch with its `import` feature, which is on by default"))
}
