//! Every path of one or more jobs, settled before anything is drawn or written.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::conflicts::{Read, refuse_clashes, refuse_overwriting};
use super::inputs::{self, Input};
use super::shard::Shard;
use super::stamps::Journal;
use super::subject::{Inspected, Subject};
use super::task::{Task, files_of};
use crate::chain::Chain;
use crate::decode;
use crate::diagnostic::{Diagnostic, Fault, Result};
use crate::encode::Format;
use crate::job::{Job, Target};

#[derive(Default)]
pub struct Batch {
    pub tasks: Vec<Arc<Task>>,
    /// Tasks that `--incremental` found done already.
    pub unchanged: Vec<Arc<Task>>,
    /// Inputs that already cannot be done.
    pub failures: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

/// An input's task, or why it has none. A sequence can have several reasons.
type Planned = Result<Arc<Task>, Vec<Diagnostic>>;

impl Batch {
    /// Reads each input's header, and no more. Every shard checks the whole plan, so that all agree.
    pub(super) fn plan(jobs: Vec<Arc<Job>>, shard: Shard) -> Result<Self> {
        let (mut planned, mut reads) = (Vec::new(), Vec::new());
        for job in &jobs {
            planned.extend(plan_job(job, &mut reads)?);
        }
        let mut errors = planned.iter().filter_map(|one| one.as_ref().err()).flatten();
        if let Some(fatal) = errors.find(|error| error.fault != Fault::File) {
            return Err(fatal.clone());
        }
        let all: Vec<Arc<Task>> = planned.iter().flatten().cloned().collect();
        refuse_clashes(&all)?;
        refuse_overwriting(&all, &reads)?;

        let mut batch = Self::default();
        for (_, one) in planned.into_iter().enumerate().filter(|(position, _)| shard.takes(*position)) {
            one.map_or_else(|errors| batch.failures.extend(errors), |task| batch.tasks.push(task));
        }
        jobs.iter().try_for_each(|job| batch.set_aside_unchanged(job))?;
        let of_tasks = batch.tasks.iter().flat_map(|task| task.warnings());
        let of_jobs =
            jobs.iter().flat_map(|job| job.chains().flat_map(Chain::warnings).chain(idle_flags(job, &all)));
        // Each variant repeats the warnings of its effects and of its input.
        let mut seen = HashSet::new();
        batch.warnings = of_jobs.chain(of_tasks).filter(|warning| seen.insert(warning.to_string())).collect();
        Ok(batch)
    }

    pub fn frames(&self) -> usize {
        self.tasks.iter().map(|task| task.frames()).sum()
    }

    /// Each file that would be written.
    pub fn outputs(&self) -> impl Iterator<Item = &Path> {
        files_of(&self.tasks).map(|(path, _)| path)
    }

    fn set_aside_unchanged(&mut self, job: &Arc<Job>) -> Result<()> {
        let Some(folder) = job.target.folder_on_disk().filter(|_| job.options.incremental) else {
            return Ok(());
        };
        let journal = Journal::open(job, folder)?;
        let is_unchanged = |task: &Arc<Task>| {
            // An input that cannot be read fails when its task runs.
            let ingredients = Arc::ptr_eq(&task.job, job).then(|| journal.ingredients(task).ok()).flatten();
            ingredients.is_some_and(|found| task.ingredients.get_or_init(|| found).are_baked_into(task))
        };
        let (unchanged, tasks): (Vec<_>, _) =
            std::mem::take(&mut self.tasks).into_par_iter().partition(is_unchanged);
        self.tasks = tasks;
        self.unchanged.extend(unchanged);
        Ok(())
    }
}

/// Also adds the files that the job reads to `reads`.
fn plan_job(job: &Arc<Job>, reads: &mut Vec<Read>) -> Result<Vec<Planned>> {
    let mut found = inputs::find(job);
    if found.inputs.is_empty() && found.unreadable.is_empty() {
        let nothing =
            found.barren.into_iter().next().unwrap_or_else(|| Diagnostic::usage("the list is empty"));
        return Err(nothing.blame(Fault::Usage).hint("there is nothing to do"));
    }
    let is_joined = job.options.sequence && job.options.cells.is_none();
    if let ([_, second, ..], Some(_)) = (&found.inputs[..], &job.atlas) {
        return Err(
            Diagnostic::usage("--atlas describes one picture, and this is a second").at_path(&second.path)
        );
    }
    if !is_joined {
        drop_repeats(&mut found.inputs, &job.target);
        check_count(&found.inputs, &job.target)?;
    }
    let inputs = found.inputs.iter().map(|input| (None, input.path.clone()));
    let others = job.supporting_files().map(|(role, path)| (Some(role), path));
    reads.extend(inputs.chain(others).map(|(role, path)| Read { job: job.clone(), path, role }));

    let missed = found.unreadable.into_iter().chain(found.barren);
    let inspected = found.inputs.into_par_iter().map(|input| inspect(job, input));
    if !is_joined {
        let tasks =
            inspected.flat_map_iter(|one| tasks_of(job, one.and_then(|one| Subject::of_input(job, one))));
        let tasks: Vec<Planned> = tasks.collect();
        return Ok(tasks.into_iter().chain(missed.map(|error| Err(vec![error]))).collect());
    }
    let (frames, mut errors): (Vec<_>, Vec<_>) =
        inspected.partition_map(|one| rayon::iter::Either::from(one).flip());
    errors.extend(missed);
    // An animation with a frame missing would look right and be wrong.
    Ok(if errors.is_empty() { tasks_of(job, Subject::of_sequence(job, frames)) } else { vec![Err(errors)] })
}

fn tasks_of(job: &Arc<Job>, subject: Result<Subject>) -> Vec<Planned> {
    let subject = match subject {
        Ok(subject) => Arc::new(subject),
        Err(error) => return vec![Err(vec![error])],
    };
    let tasks = (0..job.variants().len()).map(|variant| Task::new(job, variant, &subject));
    tasks.map(|task| task.map(Arc::new).map_err(|error| vec![error])).collect()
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

/// Warnings about flags that none of the job's outputs has a use for.
fn idle_flags(job: &Arc<Job>, tasks: &[Arc<Task>]) -> Vec<Diagnostic> {
    let own = || tasks.iter().filter(|task| Arc::ptr_eq(&task.job, job));
    let writes = |formats: [Format; 2]| own().any(|task| formats.contains(&task.outputs.format()));
    let options = &job.options;
    let idle = [
        ("--quality", "JPEG and WebP", options.quality.is_some() && !writes([Format::Jpeg, Format::WebP])),
        (
            "--background",
            "JPEG and GIF",
            options.background.is_some() && !writes([Format::Jpeg, Format::Gif]),
        ),
        (
            "--loops",
            "animations",
            options.loops.is_some() && own().all(|task| task.timeline.timing.is_none()),
        ),
    ];
    let idle = idle.into_iter().filter(|(.., is_idle)| *is_idle && own().next().is_some());
    idle.map(|(flag, uses, _)| Diagnostic::usage(format!("{flag} does nothing here: it is for {uses}")))
        .collect()
}
