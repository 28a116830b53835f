//! Shaders written for cocos2d-x, Cocos Creator and Shadertoy, turned into ordinary effects.
//!
//! A reader for each kind of file gives a list of draws. `glsl` makes a WGSL function of each of their
//! programs, and `assemble` writes the effect around those: its parameters, and the rasterising and
//! blending that an engine would leave to the device.

mod blend;
mod engine;
mod glsl;
mod project;
mod shader;

mod parameters;

mod creator;
mod plain;

mod assemble;

use std::path::Path;

use crate::diagnostic::{Diagnostic, Result};
use crate::effect::Effect;
use parameters::Parameters;

/// The compilers recurse as deeply as a shader nests. Only the pages that are touched cost memory.
const STACK_BYTES: usize = 256 << 20;

/// Loads the shader at `path`. The `settings` of its spec decide what is compiled, as an engine's
/// material does; paths in them are relative to `base`.
pub fn import(path: &Path, settings: &[(&str, &str)], base: &Path) -> Result<Effect> {
    let import = || {
        let mut parameters = Parameters::new(path, settings, base);
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let shader = match extension.to_str() {
            Some("effect") => creator::read_effect(path, &mut parameters)?,
            Some("mtl") => creator::read_material(path, &mut parameters)?,
            _ => plain::read(path)?,
        };
        assemble::effect(path, shader, parameters)
    };
    let effect = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, import);
        thread.map_err(Diagnostic::usage)?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    effect.map_err(|error| error.at_path(path))
}
