//! A Cocos Creator project: finding its assets, and what their `.meta` files say.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::diagnostic::{Diagnostic, Result};
use crate::text;

const MAX_ENTRIES: usize = 200_000;
const MAX_JSON_BYTES: u64 = 4 << 20;

pub struct Project {
    /// The `assets` folder.
    pub root: PathBuf,
    files: OnceCell<Vec<PathBuf>>,
}

impl Project {
    /// A file that is in no `assets` folder has its own folder for a project.
    pub fn around(file: &Path) -> Self {
        let assets = |file: &Path| {
            file.ancestors()
                .filter(|folder| folder.ends_with("assets"))
                .find(|folder| !meta_path(folder).exists())
                .map(Path::to_owned)
        };
        let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let root =
            assets(file).or_else(|| assets(&file.canonicalize().ok()?)).unwrap_or_else(|| folder.to_owned());
        Self { root, files: OnceCell::new() }
    }

    fn files(&self) -> Result<&[PathBuf]> {
        let files = self.files.get_or_init(|| {
            let entries = walkdir::WalkDir::new(&self.root).sort_by_file_name().into_iter().flatten();
            entries.take(MAX_ENTRIES + 1).map(walkdir::DirEntry::into_path).collect()
        });
        if files.len() > MAX_ENTRIES {
            let message =
                format!("{} is over the limit of {MAX_ENTRIES} files to search", self.root.display());
            return Err(Diagnostic::usage(message));
        }
        Ok(files)
    }

    /// The first file whose path ends in `tail`.
    pub fn find_named(&self, tail: &Path) -> Result<Option<PathBuf>> {
        Ok(self.files()?.iter().find(|path| path.ends_with(tail) && path.is_file()).cloned())
    }

    /// The asset with this UUID. What follows an `@` names a part of it.
    pub fn find_uuid(&self, uuid: &str) -> Result<Option<PathBuf>> {
        let uuid = uuid.split('@').next().unwrap_or(uuid);
        let metas = self.files()?.iter().filter(|path| path.extension().is_some_and(|it| it == "meta"));
        let mut assets = metas.map(|meta| meta.with_extension("")).filter(|asset| asset.is_file());
        Ok(assets.find(|asset| {
            meta_path(asset).is_file() && read_json(&meta_path(asset)).is_ok_and(|meta| meta["uuid"] == uuid)
        }))
    }
}

pub fn meta_path(asset: &Path) -> PathBuf {
    let mut path = asset.as_os_str().to_owned();
    path.push(".meta");
    path.into()
}

pub fn read_json(path: &Path) -> Result<Value> {
    serde_json::from_str(&text::read_file(path, MAX_JSON_BYTES)?).map_err(|error| {
        Diagnostic::usage(format!("not valid JSON: {error}")).at(format!(
            "{}:{}",
            path.display(),
            error.line()
        ))
    })
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wrap {
    #[default]
    Repeat,
    Clamp,
    Mirror,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct TextureSettings {
    pub wrap: [Wrap; 2],
    pub nearest: bool,
    pub premultiplied: bool,
}

impl TextureSettings {
    /// None if the picture has no `.meta` file.
    pub fn of(picture: &Path) -> Result<Option<Self>> {
        let path = meta_path(picture);
        if !path.is_file() {
            return Ok(None);
        }
        let meta = read_json(&path)?;
        // Creator 3 keeps them with the picture's texture, and Creator 2 at the top.
        let texture = &meta["subMetas"]["6c48a"]["userData"];
        let wrap = |key: &str| match texture[key].as_str().or(meta["wrapMode"].as_str()) {
            Some("clamp" | "clamp-to-edge") => Wrap::Clamp,
            Some("mirror" | "mirrored-repeat") => Wrap::Mirror,
            _ => Wrap::Repeat,
        };
        Ok(Some(Self {
            wrap: [wrap("wrapModeS"), wrap("wrapModeT")],
            nearest: texture["magfilter"] == "nearest" || meta["filterMode"] == "point",
            premultiplied: meta["premultiplyAlpha"] == true,
        }))
    }
}
