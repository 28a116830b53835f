//! `--watch`: rendering again whenever a file that the jobs read changes.

use std::path::Path;
use std::sync::Arc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use fxbatch::program_support::{Diagnostic, Job, Result, STREAM, Snapshot, paths_read};

use crate::process::{self, Status};

const PAUSE: Duration = Duration::from_millis(150);

/// Calls `render` with what `load` gives, now and after each change. Only a failed device ends it.
pub fn watch(
    load: impl Fn() -> Result<Vec<Job>>,
    mut render: impl FnMut(&[Arc<Job>]) -> Result<Status>,
) -> Result<Status> {
    let load = || load()?.into_iter().map(watchable).collect::<Result<Vec<_>>>();
    let (mut jobs, mut before_loading) = (load()?, Snapshot::default());
    loop {
        let seen = snapshot(&jobs).backdated(&before_loading);
        match render(&jobs) {
            Ok(Status::Device) => return Ok(Status::Device),
            Ok(_) => {}
            Err(error) => process::report("error", &error),
        }
        before_loading = next_change(&jobs, &seen);
        jobs = once_mended(load);
    }
}

fn watchable(mut job: Job) -> Result<Arc<Job>> {
    let options = &job.options;
    let mut paths = job.inputs.iter().chain(&options.files_from).chain(&options.output);
    if options.in_place || paths.any(|path| path == Path::new(STREAM)) {
        return Err(Diagnostic::usage("--watch cannot be used with --in-place, stdin or stdout"));
    }
    job.options.incremental = true;
    Ok(Arc::new(job))
}

fn snapshot(jobs: &[Arc<Job>]) -> Snapshot {
    Snapshot::of(jobs.iter().flat_map(|job| paths_read(job)))
}

/// Waits until the files differ from `seen` and hold still, since an editor saves in several steps.
fn next_change(jobs: &[Arc<Job>], seen: &Snapshot) -> Snapshot {
    let mut last = seen.clone();
    loop {
        let start = Instant::now();
        let now = snapshot(jobs);
        if now != *seen && now == last {
            return now;
        }
        last = now;
        // A large tree is looked at less often, so that waiting takes a small share of one core.
        sleep(PAUSE.max(start.elapsed() * 10));
    }
}

/// A broken job cannot say which files it reads, so it is tried until it loads.
fn once_mended<T>(load: impl Fn() -> Result<T>) -> T {
    let mut reported = None;
    loop {
        match load() {
            Ok(jobs) => return jobs,
            Err(error) if reported.as_ref() != Some(&error) => {
                process::report("error", reported.insert(error))
            }
            Err(_) => {}
        }
        sleep(4 * PAUSE);
    }
}
