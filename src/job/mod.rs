//! A job: what was asked for, checked and resolved.

mod clock;
mod list;
mod options;
mod target;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use clock::{MAX_FRAMES, Timeline};
pub use options::{Options, Pad, Reading};
pub use target::{STREAM, Target, Template};

use crate::chain::Chain;
use crate::diagnostic::{Diagnostic, Result};
use crate::encode::sheet::SheetOptions;
use crate::encode::{EncodeOptions, Format};

/// What the jobs of one recipe know of it.
pub struct FromRecipe {
    pub path: PathBuf,
    /// Of all its jobs. None is scanned for inputs.
    pub outputs: Vec<PathBuf>,
}

pub struct Job {
    pub options: Options,
    /// As they are named, with the lines of `--files-from`.
    pub inputs: Vec<PathBuf>,
    pub recipe: Option<Arc<FromRecipe>>,
    /// What relative paths are relative to.
    pub base: PathBuf,
    pub chain: Chain,
    pub target: Target,
    /// The output format, where the flags name one.
    pub format: Option<Format>,
    pub clock: clock::Clock,
    /// What all still inputs share.
    pub timeline: Arc<Timeline>,
}

impl Job {
    pub fn new(options: Options, base: &Path) -> Result<Self> {
        let job = Self::unplaced(options, base)?;
        if job.options.output.is_none() && !job.options.in_place {
            let error = Diagnostic::usage("no output is given");
            return Err(error.hint("add `-o FOLDER` or `-o FILE.png`, or --in-place to replace the inputs"));
        }
        Ok(job)
    }

    /// A job that need not say where its files go, because it will be [redirected](Self::redirected).
    pub fn unplaced(options: Options, base: &Path) -> Result<Self> {
        let chain = Chain::parse(&options.effects, base, options.reading.options())?;
        let inputs = list::named_inputs(&options, base)?;
        let (target, format) = Target::new(&options, base)?;
        if options.sheet {
            check_sheet(&target, format)?;
        }
        let clock = clock::Clock::new(&options)?;
        let output_moves = options.sheet || matches!(format, Some(Format::Gif | Format::Apng));
        let timeline = Arc::new(clock.for_still(output_moves)?);
        Ok(Self {
            options,
            inputs,
            recipe: None,
            base: base.to_owned(),
            chain,
            target,
            format,
            clock,
            timeline,
        })
    }

    /// The files that it reads besides its inputs, with what each is to the job.
    pub fn supporting_files(&self) -> impl Iterator<Item = (&'static str, PathBuf)> {
        let textures = self.chain.texture_files().map(|path| ("a texture", path.to_owned()));
        let effects = self.chain.effect_files().map(|path| ("an effect file", path.to_owned()));
        let list = self.options.files_from.iter().filter(|path| *path != Path::new(STREAM));
        let recipe = self.recipe.iter().map(|recipe| ("the recipe", recipe.path.clone()));
        textures
            .chain(effects)
            .chain(list.map(|path| ("the list of inputs", self.base.join(path))))
            .chain(recipe)
    }

    /// The same job, with its files going into `folder`.
    pub fn redirected(mut self, folder: &Path) -> Result<Self> {
        self.options.incremental = false;
        self.target = match self.target {
            Target::Folder(_, template) => Target::Folder(folder.to_owned(), template),
            Target::File(path) if path != Path::new(STREAM) => {
                Target::File(folder.join(path.file_name().unwrap_or_default()))
            }
            _ => {
                return Err(Diagnostic::usage("a job that writes in place or to stdout cannot have goldens"));
            }
        };
        match self.format {
            Some(Format::Raw) => {
                Err(Diagnostic::usage("raw frames cannot be compared; choose another format"))
            }
            _ => Ok(self),
        }
    }
}

fn check_sheet(target: &Target, format: Option<Format>) -> Result<()> {
    if matches!(target, Target::File(path) if path == Path::new(STREAM)) {
        return Err(
            Diagnostic::usage("a sheet is several files, so it cannot go to stdout").hint("give -o a folder")
        );
    }
    match format {
        None | Some(Format::Png | Format::WebP | Format::Jpeg) => Ok(()),
        Some(other) => {
            Err(Diagnostic::usage(format!("a sheet cannot be {}", other.name()))
                .hint("choose png, webp or jpeg"))
        }
    }
}

impl Options {
    pub fn encoding(&self) -> EncodeOptions {
        EncodeOptions { compression: self.compression, quality: self.quality, background: self.background }
    }

    pub fn grid(&self) -> SheetOptions {
        let (spacing, extrude) = (self.spacing.into(), self.extrude.into());
        SheetOptions { columns: self.columns, spacing, extrude, max_side: self.max_sheet }
    }
}
