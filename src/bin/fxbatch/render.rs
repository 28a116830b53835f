//! `fxbatch render`.

use std::io::IsTerminal;
use std::path::Path;
use std::sync::Arc;

use fxbatch::program_support::{Diagnostic, Disk, Engine, Job, Result, STREAM};

use crate::args::RenderArgs;
use crate::process::Status;
use crate::progress::Progress;

pub fn run(RenderArgs { job, resources, reporting }: RenderArgs) -> Result<Status> {
    if job.output.as_deref() == Some(Path::new(STREAM)) && !reporting.dry_run {
        check_stdout(reporting.json)?;
    }
    let progress = Progress::new(reporting);
    let engine = Engine::new(resources)?;
    let batch = engine.plan(Job::new(job, Path::new(""))?)?;
    progress.begin(&batch);
    let outcome = match reporting.dry_run {
        true => progress.show_plan(&batch),
        false => engine.run(&batch, Arc::new(Disk), &|event| progress.observe(event)),
    };
    Ok(progress.end(&engine, outcome.err().as_ref()))
}

fn check_stdout(json: bool) -> Result<()> {
    if json {
        return Err(Diagnostic::usage("--json and `-o -` would both write to stdout"));
    }
    if std::io::stdout().is_terminal() {
        return Err(
            Diagnostic::usage("`-o -` would write a picture to the terminal").hint("redirect or pipe it")
        );
    }
    Ok(())
}
