//! Every path of one or more jobs, settled before anything is drawn or written.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use file_id::get_file_id;
use rayon::prelude::*;

use super::inputs::{self, Input};
use super::task::{Inspected, Task};
use crate::decode;
use crate::diagnostic::{Diagnostic, Fault, Result};
use crate::job::{Job, STREAM, Target};

#[derive(Default)]
pub struct Batch {
    pub tasks: Vec<Arc<Task>>,
    /// Inputs that already cannot be done.
    pub failures: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// The files that each job reads.
    sources: Vec<(Arc<Job>, PathBuf)>,
}

impl Batch {
    /// Reads each input's header, and no more.
    pub(super) fn plan(jobs: Vec<Job>) -> Result<Self> {
        let mut batch = Self::default();
        jobs.into_iter().try_for_each(|job| batch.add(&Arc::new(job)))?;
        batch.warnings.extend(batch.tasks.iter().flat_map(|task| task.warnings()));
        batch.refuse_clashes()?;
        batch.refuse_overwriting_sources()?;
        Ok(batch)
    }

    fn add(&mut self, job: &Arc<Job>) -> Result<()> {
        let mut found = inputs::find(job)?;
        if found.inputs.is_empty() && found.unreadable.is_empty() {
            let nothing =
                found.barren.into_iter().next().unwrap_or_else(|| Diagnostic::usage("the list is empty"));
            return Err(nothing.blame(Fault::Usage).hint("there is nothing to do"));
        }
        if !job.options.sequence {
            drop_repeats(&mut found.inputs, &job.target);
            check_count(&found.inputs, &job.target)?;
        }
        let inputs = found.inputs.iter().map(|input| input.path.as_path());
        self.sources
            .extend(inputs.chain(job.chain.texture_files()).map(|path| (job.clone(), path.to_owned())));
        self.warnings.extend(job.chain.warnings());
        let earlier_failures = self.failures.len();
        self.failures.extend(found.unreadable.into_iter().chain(found.barren));

        let inspected = found.inputs.into_par_iter().map(|input| inspect(job, input));
        let tasks = if job.options.sequence {
            let frames: Vec<Inspected> = self.sift(inspected.collect())?;
            // An animation with a frame missing would look right and be wrong.
            let is_whole = self.failures.len() == earlier_failures;
            is_whole.then(|| Task::of_sequence(job, frames)).into_iter().collect()
        } else {
            inspected.map(|one| Task::of_input(job, one?)).collect()
        };
        let tasks = self.sift(tasks)?;
        self.tasks.extend(tasks.into_iter().map(Arc::new));
        Ok(())
    }

    pub fn frames(&self) -> usize {
        self.tasks.iter().map(|task| task.frames()).sum()
    }

    /// Each file that would be written, with its task.
    pub fn outputs(&self) -> impl Iterator<Item = (&Path, &Task)> {
        let all = self
            .tasks
            .iter()
            .flat_map(|task| task.outputs.paths().iter().map(|path| (path.as_path(), &**task)));
        all.filter(|(path, _)| *path != Path::new(STREAM))
    }

    /// Keeps what went well, notes what failed for one file, and stops at anything worse.
    fn sift<T>(&mut self, results: Vec<Result<T>>) -> Result<Vec<T>> {
        let mut kept = Vec::new();
        for result in results {
            match result {
                Ok(value) => kept.push(value),
                Err(error) if error.fault == Fault::File => self.failures.push(error),
                Err(error) => return Err(error),
            }
        }
        Ok(kept)
    }

    /// Names that differ by letter case alone clash too: they are one file on Windows and macOS.
    fn refuse_clashes(&self) -> Result<()> {
        let mut taken = HashMap::new();
        for (path, task) in self.outputs() {
            let key = path.to_str().map_or_else(|| path.to_owned(), |text| text.to_lowercase().into());
            if let Some((other_path, other)) = taken.insert(key, (path, task)) {
                let (first, second) = (other.name.display(), task.name.display());
                let case = if other_path == path { "" } else { ", letter case aside" };
                return Err(Diagnostic::usage(format!(
                    "both {first} and {second} would be written here{case}"
                ))
                .at_path(path)
                .hint("rename one, or give their parent folder as the input to keep the tree"));
            }
        }
        Ok(())
    }

    fn refuse_overwriting_sources(&self) -> Result<()> {
        let existing: HashMap<_, _> = self
            .outputs()
            .filter_map(|(path, task)| Some((get_file_id(path).ok()?, (path, &task.job))))
            .collect();
        let overwritten =
            self.sources.iter().take_while(|_| !existing.is_empty()).find_map(|(reader, source)| {
                let &(output, writer) = existing.get(&get_file_id(source).ok()?)?;
                let is_meant = writer.options.in_place && Arc::ptr_eq(reader, writer);
                (!is_meant).then_some((source, output))
            });
        match overwritten {
            None => Ok(()),
            Some((source, output)) => {
                Err(Diagnostic::usage(format!("this output is the input {}", source.display()))
                    .at_path(output)
                    .hint("choose another -o or --name, or use --in-place to replace the inputs"))
            }
        }
    }
}

fn inspect(job: &Job, input: Input) -> Result<Inspected> {
    let header = decode::inspect(&input.source, job.options.reading.options())
        .map_err(|error| error.at_path(&input.path))?;
    Ok(Inspected { input, header })
}

/// A file that is named twice is done once.
fn drop_repeats(inputs: &mut Vec<Input>, target: &Target) {
    let mut seen = HashSet::new();
    inputs.retain(|input| match target {
        Target::InPlace => {
            seen.insert((input.path.canonicalize().unwrap_or_else(|_| input.path.clone()), None))
        }
        _ => {
            let path = input.path.strip_prefix(".").unwrap_or(&input.path);
            seen.insert((path.to_owned(), Some(input.relative.clone())))
        }
    });
}

fn check_count(inputs: &[Input], target: &Target) -> Result<()> {
    match (target, inputs) {
        (Target::File(path), [first, second, ..]) => {
            let (count, first, second) = (inputs.len(), first.path.display(), second.path.display());
            let message =
                format!("this is one file, but there are {count} inputs, starting with {first} and {second}");
            Err(Diagnostic::usage(message)
                .at_path(path)
                .hint("give -o a folder, or join them with --sequence"))
        }
        _ => Ok(()),
    }
}
