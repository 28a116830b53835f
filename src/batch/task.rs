//! One input, or one sequence of them, with everything about its outputs decided.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::inputs::Input;
use super::outputs::Outputs;
use super::stamps::Ingredients;
use crate::chain::Extent;
use crate::decode::Header;
use crate::diagnostic::{Diagnostic, Result};
use crate::job::{Job, MAX_FRAMES, Pad, STREAM, Timeline};
use crate::picture::Size;

/// An input whose header has been read.
#[derive(Clone, Debug)]
pub struct Inspected {
    pub input: Input,
    pub header: Header,
}

pub struct Task {
    pub job: Arc<Job>,
    /// What messages call it.
    pub name: PathBuf,
    /// More than one only for a sequence.
    pub inputs: Vec<Inspected>,
    /// Of the picture that the chain gets, without padding.
    pub size: Size,
    pub extent: Extent,
    pub margin: u32,
    pub timeline: Arc<Timeline>,
    pub outputs: Outputs,
    /// Set with `--incremental`.
    pub(super) ingredients: OnceLock<Ingredients>,
}

/// Each file that `tasks` write, with its task.
pub fn files_of(tasks: &[Arc<Task>]) -> impl Iterator<Item = (&Path, &Task)> {
    let all = tasks.iter().flat_map(|task| task.outputs.paths().iter().map(|path| (path.as_path(), &**task)));
    all.filter(|(path, _)| *path != Path::new(STREAM))
}

impl Task {
    pub fn of_input(job: &Arc<Job>, one: Inspected) -> Result<Self> {
        let timeline = match &one.header.timing {
            Some(own) => Arc::new(job.clock.for_animated(own)),
            None => job.timeline.clone(),
        };
        let (name, relative) = (one.input.path.clone(), one.input.relative.with_extension(""));
        Self::new(job, name.clone(), &relative, vec![one], timeline).map_err(|error| error.at_path(&name))
    }

    pub fn of_sequence(job: &Arc<Job>, frames: Vec<Inspected>) -> Result<Self> {
        if let Some(moving) = frames.iter().find(|frame| frame.header.timing.is_some()) {
            let error = Diagnostic::usage("an animation cannot be one frame of a --sequence");
            return Err(error.at_path(&moving.input.path));
        }
        let stem = common_stem(&frames);
        let name = frames[0].input.path.with_file_name(&stem);
        let timeline = Arc::new(job.clock.for_sequence(frames.len()));
        Self::new(job, name.clone(), Path::new(&stem), frames, timeline).map_err(|error| error.at_path(&name))
    }

    /// `stem` is the path, without an extension, that an output folder mirrors.
    fn new(
        job: &Arc<Job>,
        name: PathBuf,
        stem: &Path,
        inputs: Vec<Inspected>,
        timeline: Arc<Timeline>,
    ) -> Result<Self> {
        if timeline.moments.len() > MAX_FRAMES {
            return Err(Diagnostic::file(format!(
                "{} frames are over the limit of {MAX_FRAMES}",
                timeline.moments.len()
            )));
        }
        let sizes = inputs.iter().map(|one| one.header.size);
        let size =
            sizes.fold(Size::new(1, 1), |a, b| Size::new(a.width.max(b.width), a.height.max(b.height)));
        let extent = job.chain.extent(size, &timeline.moments)?;
        let margin = match job.options.pad {
            Some(Pad::Auto) => extent.reach,
            Some(Pad::Pixels(pixels)) => pixels,
            None => 0,
        };
        let (limit, result) = (job.options.reading.max_pixels, extent.size.padded(margin));
        if let Some(canvas) = [size.padded(margin), result].into_iter().find(|canvas| canvas.pixels() > limit)
        {
            let error =
                Diagnostic::file(format!("it would grow to {canvas}, over the limit of {limit} pixels"));
            return Err(error.hint("raise --max-pixels if that is meant"));
        }
        let outputs = Outputs::plan(job, &inputs[0], stem, &timeline, result)?;
        Ok(Self {
            job: job.clone(),
            name,
            inputs,
            size,
            extent,
            margin,
            timeline,
            outputs,
            ingredients: OnceLock::new(),
        })
    }

    /// Of each frame that goes in.
    pub fn canvas(&self) -> Size {
        self.size.padded(self.margin)
    }

    /// Of each frame that comes out.
    pub fn result_size(&self) -> Size {
        self.extent.size.padded(self.margin)
    }

    /// How many frames come out.
    pub fn frames(&self) -> usize {
        self.outputs.kept_frames().map_or(self.timeline.moments.len(), <[usize]>::len)
    }

    pub fn warnings(&self) -> impl Iterator<Item = Diagnostic> {
        let header = &self.inputs[0].header;
        let pages =
            (header.pages > 1).then(|| format!("only the first of its {} pictures is read", header.pages));
        let timed = (header.timing.is_some() && self.job.clock.is_set()).then(|| {
            "an animated input keeps its own timing, whatever --time, --frames and --fps say".to_owned()
        });
        let uneven = (self.inputs.iter().any(|one| one.header.size != self.size))
            .then(|| format!("the frames differ in size, so each is centred on {}", self.size));
        let leftover = self.outputs.leftover();
        let leftover =
            leftover.map(|path| format!("files from {} on are left from a longer run", path.display()));
        [pages, timed, uneven, leftover]
            .into_iter()
            .flatten()
            .map(|message| Diagnostic::file(message).at_path(&self.name))
    }
}

/// `walk` for `walk_01` to `walk_12`. Frames that are only numbered take their folder's name.
fn common_stem(frames: &[Inspected]) -> String {
    let stems =
        frames.iter().map(|frame| frame.input.relative.file_stem().unwrap_or_default().to_string_lossy());
    let shared =
        |a: String, b: String| a.chars().zip(b.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a).collect();
    let prefix = stems.map(String::from).reduce(shared).unwrap_or_default();
    let name =
        prefix.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches(['_', '-', '.', ' ', '(']);
    let folder = || {
        Some(std::path::absolute(&frames[0].input.path).ok()?.parent()?.file_name()?.to_string_lossy().into())
    };
    Some(name.to_owned()).filter(|name| !name.is_empty()).or_else(folder).unwrap_or_else(|| "sequence".into())
}
