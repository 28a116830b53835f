//! A job: what was asked for, checked and resolved.

mod clock;
mod options;
mod target;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use clock::{MAX_FRAMES, Timeline};
pub use options::{Options, Pad};
pub use target::{STREAM, Target, Template};

use crate::chain::Chain;
use crate::decode::ReadOptions;
use crate::diagnostic::{Diagnostic, Result};
use crate::encode::sheet::SheetOptions;
use crate::encode::{EncodeOptions, Format};

pub struct Job {
    pub options: Options,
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
        let chain = Chain::parse(&options.effects, base, options.reading())?;
        if options.inputs.is_empty() && options.files_from.is_none() {
            return Err(Diagnostic::usage("no input is given").hint("name pictures, folders or patterns"));
        }
        let (target, format) = Target::new(&options, base)?;
        if options.sheet {
            check_sheet(&target, format)?;
        }
        let clock = clock::Clock::new(&options)?;
        let output_moves = options.sheet || matches!(format, Some(Format::Gif | Format::Apng));
        let timeline = Arc::new(clock.for_still(output_moves)?);
        Ok(Self { options, base: base.to_owned(), chain, target, format, clock, timeline })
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
    pub fn reading(&self) -> ReadOptions {
        ReadOptions {
            max_pixels: self.max_pixels,
            convert_profile: self.profile == options::Profile::Convert,
        }
    }

    pub fn encoding(&self) -> EncodeOptions {
        EncodeOptions { compression: self.compression, quality: self.quality, background: self.background }
    }

    pub fn grid(&self) -> SheetOptions {
        let (spacing, extrude) = (self.spacing.into(), self.extrude.into());
        SheetOptions { columns: self.columns, spacing, extrude, max_side: self.max_sheet }
    }
}
