//! The WGSL files that are built into the program.

use super::source::SourceFile;

include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

fn find(table: &[(&str, &str)], name: &str) -> Option<SourceFile> {
    let (_, text) = table.iter().find(|(known, _)| *known == name)?;
    let mut file = SourceFile::new(format!("{name}.wgsl").into(), text);
    file.is_embedded = true;
    Some(file)
}

pub fn effect(name: &str) -> Option<SourceFile> {
    find(EFFECTS, name)
}

pub fn effect_names() -> impl Iterator<Item = &'static str> {
    EFFECTS.iter().map(|(name, _)| *name)
}

pub fn module(name: &str) -> Option<SourceFile> {
    find(MODULES, name)
}

pub fn module_names() -> impl Iterator<Item = &'static str> {
    MODULES.iter().map(|(name, _)| *name)
}

pub fn prelude() -> String {
    PRELUDE.iter().map(|(_, text)| *text).collect()
}
