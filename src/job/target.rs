//! What `-o`, `--name` and `--format` come to.

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};

use super::Options;
use crate::diagnostic::{Diagnostic, Result};
use crate::encode::Format;

/// The path that stands for stdin or stdout.
pub const STREAM: &str = "-";

/// Taking one of these for a folder's name would be a surprise.
const OTHER_MEDIA: &[&str] = &[
    "astc", "avi", "avif", "bmp", "dds", "exr", "flv", "hdr", "heic", "heif", "ico", "jfif", "jp2", "jxl",
    "ktx", "ktx2", "m4v", "mkv", "mov", "mp4", "mpeg", "mpg", "ogv", "pbm", "pcx", "pdf", "pgm", "pnm",
    "ppm", "psd", "pvr", "qoi", "svg", "tga", "tif", "tiff", "webm", "wmv",
];

#[derive(Clone, Debug)]
pub enum Target {
    /// One file, or [`STREAM`].
    File(PathBuf),
    Folder(PathBuf, Template),
    InPlace,
}

fn format_of(path: &Path) -> Result<Option<Format>> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    Ok(Some(match extension.as_str() {
        "png" => Format::Png,
        "apng" => Format::Apng,
        "jpg" | "jpeg" => Format::Jpeg,
        "webp" => Format::WebP,
        "gif" => Format::Gif,
        "rgba" => Format::Raw,
        other if OTHER_MEDIA.contains(&other) => {
            return Err(Diagnostic::usage(format!("cannot write .{other} files"))
                .at_path(path)
                .hint("the formats are png, apng, jpeg, webp and gif")
                .hint("for video, pipe `-o - --format raw` into ffmpeg; for a folder of this name, end it with /"));
        }
        _ => return Ok(None),
    }))
}

/// The format that a name's extension and `--format` agree on.
fn agreed(path: &Path, named: Option<Format>, asked: Option<Format>) -> Result<Option<Format>> {
    match (named, asked) {
        (Some(named), Some(asked)) if named.extension() != asked.extension() => {
            let message = format!("the name says {}, but --format says {}", named.name(), asked.name());
            Err(Diagnostic::usage(message).at_path(path).hint("change the extension, or leave --format out"))
        }
        _ => Ok(asked.or(named)),
    }
}

/// Drops each `folder/..` whose folder does not exist. Such a path names no file now, so it would pass
/// for new, and then lead to an existing one once the folder is made.
fn without_detours(path: &Path) -> PathBuf {
    let mut direct = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir && direct.file_name().is_some() && !direct.exists() {
            direct.pop();
        } else {
            direct.push(part);
        }
    }
    direct
}

impl Target {
    /// The target, and the format if anything names one.
    pub(super) fn new(options: &Options, base: &Path) -> Result<(Self, Option<Format>)> {
        let asked = options.format.map(Format::from);
        let output = match &options.output {
            _ if options.in_place => return Ok((Self::InPlace, None)),
            Some(output) => output,
            None => return Self::folder(PathBuf::new(), options.name.as_deref(), asked),
        };
        let is_stream = output == Path::new(STREAM);
        let path = if is_stream { output.clone() } else { without_detours(&base.join(output)) };
        let is_folder = output.to_string_lossy().ends_with(std::path::is_separator) || path.is_dir();
        let named = if is_folder { None } else { format_of(&path)? };
        if !is_stream && named.is_none() {
            return Self::folder(path, options.name.as_deref(), asked);
        }
        if options.name.is_some() {
            return Err(
                Diagnostic::usage("--name is for an output folder, and this is one file").at_path(&path)
            );
        }
        let format = agreed(&path, named, asked)?;
        Ok((Self::File(path), format))
    }

    /// The folder that the outputs lie in or below. None for stdout and `--in-place`.
    pub fn folder_on_disk(&self) -> Option<&Path> {
        match self {
            Self::Folder(folder, _) => Some(folder),
            Self::File(path) if path != Path::new(STREAM) => path.parent(),
            _ => None,
        }
    }

    fn folder(path: PathBuf, custom: Option<&str>, asked: Option<Format>) -> Result<(Self, Option<Format>)> {
        let name = custom.unwrap_or("{stem}");
        if path.exists() && !path.is_dir() {
            let error = Diagnostic::usage("this is a file, but has no picture's extension").at_path(&path);
            return Err(
                error.hint("give -o a folder, or a name that ends in .png, .apng, .jpg, .webp or .gif")
            );
        }
        let named = format_of(Path::new(name))?;
        let format = agreed(Path::new(name), named, asked)?;
        let bare = name.rsplit_once('.').filter(|_| named.is_some()).map_or(name, |(bare, _)| bare);
        Ok((Self::Folder(path, Template::parse(bare, custom.is_some())?), format))
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Piece {
    Text(String),
    Stem,
    Frame,
}

/// A file name without its extension, with places for the input's stem and a frame number.
#[derive(Clone, Debug)]
pub struct Template {
    pieces: Vec<Piece>,
    is_custom: bool,
}

impl Template {
    fn parse(text: &str, is_custom: bool) -> Result<Self> {
        let at_name = |error: Diagnostic| error.at(format!("--name {text}"));
        let stays_inside = Path::new(text).components().all(|part| matches!(part, Component::Normal(_)));
        if text.is_empty() || text.ends_with(std::path::is_separator) || !stays_inside {
            return Err(at_name(Diagnostic::usage("must be a file's name inside the output folder")));
        }
        let (mut pieces, mut rest) = (Vec::new(), text);
        while let Some((before, opened)) = rest.split_once('{') {
            let (key, after) =
                opened.split_once('}').ok_or_else(|| at_name(Diagnostic::usage("a `{` is not closed")))?;
            let piece = match key {
                "stem" => Piece::Stem,
                "frame" => Piece::Frame,
                _ => {
                    let error = Diagnostic::unknown("placeholder", key, ["stem", "frame"]);
                    return Err(at_name(error.hint("a name can hold {stem} and {frame}")));
                }
            };
            pieces.extend([Piece::Text(before.to_owned()), piece]);
            rest = after;
        }
        pieces.push(Piece::Text(rest.to_owned()));
        Ok(Self { pieces, is_custom })
    }

    /// The name of the one file that an input gives.
    pub fn single(&self, stem: &OsStr) -> OsString {
        self.fill(stem, "0000")
    }

    /// The names of `count` frames, which sort in their order.
    pub fn frames(&self, stem: &OsStr, count: usize) -> Result<Vec<OsString>> {
        if self.is_custom && !self.pieces.contains(&Piece::Frame) {
            let error = Diagnostic::usage("--name has no {frame}, so all frames would get one name");
            return Err(error
                .hint("write for instance --name '{stem}_{frame}', or choose --format gif, apng or webp"));
        }
        let digits = count.saturating_sub(1).to_string().len().max(4);
        let name = |index: usize| {
            let number = format!("{index:0digits$}");
            let mut name = self.fill(stem, &number);
            if !self.is_custom {
                name.push(format!("_{number}"));
            }
            name
        };
        Ok((0..count).map(name).collect())
    }

    fn fill(&self, stem: &OsStr, frame: &str) -> OsString {
        let parts = self.pieces.iter().map(|piece| match piece {
            Piece::Text(text) => OsStr::new(text),
            Piece::Stem => stem,
            Piece::Frame => OsStr::new(frame),
        });
        parts.collect()
    }
}
