//! Turns what was named as input into a list of pictures.

use std::ffi::OsStr;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::decode::{Source, looks_like_picture};
use crate::diagnostic::{Diagnostic, Result};
use crate::folder::{natural_order, pictures_below};
use crate::job::{Job, STREAM, Target};
use crate::text;

const MAX_LIST_BYTES: u64 = 256 << 20;
const MAX_STDIN_BYTES: u64 = 2 << 30;

#[derive(Clone, Debug)]
pub struct Input {
    /// [`STREAM`] for stdin.
    pub path: PathBuf,
    /// The part of the path that an output folder mirrors.
    pub relative: PathBuf,
    pub source: Source,
}

impl Input {
    fn file(path: PathBuf, root: &Path) -> Self {
        let relative = path.strip_prefix(root).unwrap_or(&path).to_owned();
        Self { source: Source::File(path.clone()), path, relative }
    }

    fn stdin() -> Result<Self> {
        let mut bytes = Vec::new();
        std::io::stdin().take(MAX_STDIN_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_STDIN_BYTES {
            return Err(Diagnostic::file(format!("more than {} came", bytesize::ByteSize(MAX_STDIN_BYTES))));
        }
        Ok(Self { path: STREAM.into(), relative: "stdin".into(), source: Source::Bytes(bytes.into()) })
    }
}

#[derive(Default)]
pub struct Found {
    pub inputs: Vec<Input>,
    pub unreadable: Vec<Diagnostic>,
    /// Folders and patterns that hold no picture.
    pub barren: Vec<Diagnostic>,
}

pub fn find(job: &Job) -> Result<Found> {
    let named = [&job.options.inputs[..], &listed(job)?].concat();
    let stdin_uses = named.iter().chain(&job.options.files_from).filter(|path| *path == Path::new(STREAM));
    if stdin_uses.count() > 1 {
        return Err(Diagnostic::usage("stdin can be read only once, but `-` is given twice"));
    }
    let output_folder = match &job.target {
        Target::Folder(folder, _) => file_id::get_file_id(folder).ok(),
        _ => None,
    };
    let is_output =
        |folder: &Path| output_folder.is_some() && file_id::get_file_id(folder).ok() == output_folder;

    let mut found = Found::default();
    for name in named {
        let inputs = expand(&name, &job.base, &is_output);
        if inputs.is_empty() {
            found.barren.push(Diagnostic::file("no picture was found").at_path(&job.base.join(name)));
        }
        for input in inputs {
            input.map_or_else(|error| found.unreadable.push(error), |input| found.inputs.push(input));
        }
    }
    Ok(found)
}

/// Every file and folder that `job` reads or writes, or would if it existed, with what it is to the job.
pub fn paths_used(job: &Job) -> Result<Vec<(&'static str, PathBuf)>> {
    let mut used = Vec::new();
    for name in job.options.inputs.iter().chain(&listed(job)?).filter(|name| *name != Path::new(STREAM)) {
        let whole = match split_pattern(name, &job.base) {
            Some((root, pattern)) => pattern.contains("**").then_some(root),
            None => Some(job.base.join(name)),
        };
        let found = expand(name, &job.base, &|_| false).into_iter().flatten().map(|input| input.path);
        used.extend(whole.into_iter().chain(found).map(|path| ("an input", path)));
    }
    used.extend(job.chain.texture_files().map(|path| ("a texture", path.to_owned())));
    used.extend(job.options.output.iter().map(|path| ("the output", job.base.join(path))));
    Ok(used)
}

/// The lines of `--files-from`.
fn listed(job: &Job) -> Result<Vec<PathBuf>> {
    let list = match &job.options.files_from {
        None => return Ok(Vec::new()),
        Some(path) if path == Path::new(STREAM) => text::read(std::io::stdin(), MAX_LIST_BYTES)?,
        Some(path) => text::read_file(&job.base.join(path), MAX_LIST_BYTES)?,
    };
    let path_of = |line: &str| {
        // Windows' "Copy as path" adds quotes, and editors leave stray space.
        let tidy = line.trim().trim_matches('"');
        let is_literal = tidy != line && !tidy.is_empty() && job.base.join(line).exists();
        Some(PathBuf::from(if is_literal { line } else { tidy })).filter(|_| !tidy.is_empty())
    };
    Ok(list.split(['\n', '\r', '\0']).filter_map(path_of).collect())
}

fn is_pattern(part: &OsStr) -> bool {
    part.as_encoded_bytes().iter().any(|byte| b"*?[".contains(byte))
}

fn expand(name: &Path, base: &Path, is_output: &dyn Fn(&Path) -> bool) -> Vec<Result<Input>> {
    let path = base.join(name);
    let from = |root: &Path, found: Vec<Result<PathBuf>>| {
        found.into_iter().map(|path| Ok(Input::file(path?, root))).collect()
    };
    if name == Path::new(STREAM) {
        vec![Input::stdin().map_err(|error| error.at("stdin"))]
    } else if path.is_dir() {
        from(&path, pictures_below(&path, is_output))
    } else if let Some((root, pattern)) = split_pattern(name, base) {
        from(&root, matches(&root, &pattern, is_output))
    } else {
        vec![Ok(Input::file(path.clone(), path.parent().unwrap_or(base)))]
    }
}

/// The fixed part of a pattern, and the rest. Whatever exists is taken literally, brackets and all.
fn split_pattern(name: &Path, base: &Path) -> Option<(PathBuf, String)> {
    let (mut root, mut parts) = (base.to_owned(), name.iter().peekable());
    while let Some(part) = parts.next_if(|part| !is_pattern(part) || root.join(part).exists()) {
        root.push(part);
    }
    let pattern = parts.collect::<PathBuf>().into_os_string().into_string().ok()?;
    (!pattern.is_empty() && glob::Pattern::new(&pattern).is_ok()).then_some((root, pattern))
}

/// The pictures that match, and those below the folders that do.
fn matches(root: &Path, pattern: &str, is_output: &dyn Fn(&Path) -> bool) -> Vec<Result<PathBuf>> {
    let options = glob::MatchOptions {
        require_literal_leading_dot: true,
        require_literal_separator: true,
        case_sensitive: !cfg!(windows),
    };
    let Ok(matcher) = glob::Pattern::new(pattern) else { return Vec::new() };
    let depth = if pattern.contains("**") { usize::MAX } else { Path::new(pattern).iter().count() };
    let start = if root.as_os_str().is_empty() { Path::new(".") } else { root };
    let walk = walkdir::WalkDir::new(start).follow_links(true).min_depth(1).max_depth(depth).into_iter();
    let entries =
        walk.filter_entry(|entry| !(entry.file_type().is_dir() && is_output(entry.path()))).flatten();
    let below = entries.filter_map(|entry| Some(entry.path().strip_prefix(start).ok()?.to_owned()));
    let mut matched: Vec<PathBuf> =
        below.filter(|path| matcher.matches_with(&path.to_string_lossy(), options)).collect();
    matched.sort_by(|a, b| natural_order(a, b));
    // A folder stands for all that is in it.
    matched.dedup_by(|later, earlier| later.starts_with(earlier));
    let pictures_of = |path: PathBuf| match path.is_dir() {
        true => pictures_below(&path, is_output),
        false => looks_like_picture(&path).then_some(Ok(path)).into_iter().collect(),
    };
    matched.into_iter().flat_map(|path| pictures_of(root.join(path))).collect()
}
