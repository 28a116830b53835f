//! `--incremental`: remembering which outputs are up to date.
//!
//! A stamp is a hash of all that went into a task and of the files that came out. So an output that
//! was edited or deleted is made again, while a fresh checkout with new dates is not.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use twox_hash::XxHash3_128;

use super::disk::{cannot_write, save};
use super::task::Task;
use crate::decode::Source;
use crate::diagnostic::Result;
use crate::job::{Job, Options};

/// Lies in the output folder. Each line is the hash of a task's name, and its stamp.
const JOURNAL: &str = ".fxbatch-stamps";

struct Digest(XxHash3_128);

impl Digest {
    fn of(fill: impl FnOnce(&mut Self) -> io::Result<()>) -> io::Result<u128> {
        let mut digest = Self(XxHash3_128::new());
        fill(&mut digest)?;
        Ok(digest.0.finish_128())
    }

    /// The length keeps one part from running into the next.
    fn add(&mut self, mut part: impl Read) -> io::Result<()> {
        let length = io::copy(&mut part, self)?;
        self.write_all(&length.to_le_bytes())
    }
}

impl Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The stamps of one job.
pub struct Journal {
    folder: PathBuf,
    /// For each variant.
    settings: Vec<u128>,
    known: HashMap<u128, u128>,
}

/// What went into a task, taken before it runs.
#[derive(Clone)]
pub struct Ingredients {
    journal: Arc<Journal>,
    name: u128,
    hash: u128,
}

fn line((name, stamp): (&u128, &u128)) -> String {
    format!("{name:032x} {stamp:032x}\n")
}

impl Journal {
    /// A journal that is missing or damaged only means more work.
    pub fn open(job: &Job, folder: &Path) -> Result<Arc<Self>> {
        let text = std::fs::read_to_string(folder.join(JOURNAL)).unwrap_or_default();
        let hex = |word: &str| u128::from_str_radix(word, 16).ok();
        let entries = text
            .lines()
            .filter_map(|line| line.split_once(' ').and_then(|(name, stamp)| hex(name).zip(hex(stamp))));
        let known: HashMap<u128, u128> = entries.collect();
        if text.lines().count() > 4 * known.len() {
            save(&folder.join(JOURNAL), known.iter().map(line).collect::<String>().as_bytes())?;
        }
        // Which other files and variants the job has, and where it is run from, make no difference to an output.
        let (inputs, vary) = Default::default();
        let flags = Options { inputs, vary, files_from: None, output: None, ..job.options.clone() };
        let settings = job.variants().iter().map(|variant| {
            Digest::of(|digest| {
                digest
                    .add(format!("{} {flags:?} {:?}", env!("CARGO_PKG_VERSION"), variant.specs).as_bytes())?;
                job.atlas.iter().try_for_each(|atlas| digest.add(atlas.text.as_bytes()))?;
                variant.chain.contents().try_for_each(|part| digest.add(&*part))
            })
        });
        let settings = settings.collect::<io::Result<_>>()?;
        Ok(Arc::new(Self { folder: folder.to_owned(), settings, known }))
    }

    pub fn ingredients(self: &Arc<Self>, task: &Task) -> io::Result<Ingredients> {
        let names = task.outputs.paths().iter().map(|path| path.strip_prefix(&self.folder).unwrap_or(path));
        let name = Digest::of(|digest| {
            names.into_iter().try_for_each(|name| digest.add(name.as_os_str().as_encoded_bytes()))
        })?;
        let hash = Digest::of(|digest| {
            digest.add(&self.settings[task.variant].to_le_bytes()[..])?;
            task.inputs.iter().try_for_each(|one| match &one.input.source {
                Source::File(path) => digest.add(File::open(path)?),
                Source::Bytes(bytes) => digest.add(&bytes[..]),
            })
        })?;
        Ok(Ingredients { journal: self.clone(), name, hash })
    }
}

impl Ingredients {
    fn stamp(&self, task: &Task) -> io::Result<u128> {
        Digest::of(|digest| {
            digest.add(&self.hash.to_le_bytes()[..])?;
            // A trimmed sheet may have fewer pages than were planned.
            let mut files = task.outputs.paths().iter().filter(|path| path.exists());
            files.try_for_each(|path| digest.add(File::open(path)?))
        })
    }

    pub fn are_baked_into(&self, task: &Task) -> bool {
        self.journal
            .known
            .get(&self.name)
            .is_some_and(|&known| self.stamp(task).is_ok_and(|stamp| stamp == known))
    }

    /// Appends one line with one write, so that a killed run keeps what it did and shards can share a folder.
    pub fn record(&self, task: &Task) -> Result<()> {
        let path = self.journal.folder.join(JOURNAL);
        let append = |stamp| {
            File::options()
                .create(true)
                .append(true)
                .open(&path)?
                .write_all(line((&self.name, &stamp)).as_bytes())
        };
        self.stamp(task).and_then(append).map_err(|error| cannot_write(&path, error))
    }
}
