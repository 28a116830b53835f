//! Lists the WGSL files to embed, so that adding an effect touches no Rust.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn table(name: &str, folder: &Path) -> Result<String> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "wgsl"));
    paths.sort_by_key(|path| path.with_extension(""));
    let mut code = format!("const {name}: &[(&str, &str)] = &[\n");
    for path in paths {
        writeln!(code, "({:?}, include_str!({path:?})),", path.file_stem().unwrap_or_default())?;
    }
    Ok(code + "];\n")
}

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=effects");
    let effects = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("effects");
    let code = table("EFFECTS", &effects)?
        + &table("PRELUDE", &effects.join("prelude"))?
        + &table("MODULES", &effects.join("modules"))?;
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("embedded.rs"), code)?)
}
