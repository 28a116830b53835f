//! What a user sees while batches run, and when they end.

use std::cell::Cell;
use std::path::Path;
use std::time::Instant;

use fxbatch::program_support::{Batch, Diagnostic, Engine, Event, Result, Task, count};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use serde_json::{Value, json};

use crate::args::Reporting;
use crate::process::{self, STDERR, Status};

pub struct Progress {
    reporting: Reporting,
    start: Instant,
    bar: ProgressBar,
    written: Cell<usize>,
    failed: Cell<usize>,
}

impl Progress {
    pub fn new(reporting: Reporting) -> Self {
        Self {
            reporting,
            start: Instant::now(),
            bar: ProgressBar::hidden(),
            written: 0.into(),
            failed: 0.into(),
        }
    }

    /// Reports what planning found, and adds the batch to the bar.
    pub fn begin(&self, batch: &Batch) {
        batch.warnings.iter().for_each(|warning| self.warn(warning));
        batch.failures.iter().for_each(|error| self.fail(error.place.as_deref().unwrap_or_default(), error));
        if !self.reporting.quiet && !self.reporting.dry_run {
            let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} frames, {eta} left");
            self.bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            self.bar.set_length(self.bar.position() + batch.frames() as u64);
            self.bar.set_draw_target(ProgressDrawTarget::term(STDERR.clone(), 20));
            self.bar.tick();
        }
    }

    pub fn observe(&self, event: Event) {
        match event {
            Event::Frame => self.bar.inc(1),
            Event::Warning(warning) => self.warn(warning),
            Event::Finished(task, Err(error)) => self.fail(&task.name.to_string_lossy(), error),
            Event::Finished(task, Ok(())) => {
                self.written.set(self.written.get() + task.outputs.paths().len());
                self.print_json(|| describe(task, "done"));
            }
        }
    }

    /// Prints what a batch would write.
    pub fn show_plan(&self, batch: &Batch) -> Result<()> {
        for task in &batch.tasks {
            self.written.set(self.written.get() + task.outputs.paths().len());
            self.print_json(|| describe(task, "planned"));
            for path in task.outputs.paths().iter().filter(|_| !self.reporting.json) {
                process::print(format_args!("{} -> {}", task.name.display(), path.display()))?;
            }
        }
        Ok(())
    }

    /// Prints the summary line, after `stop` if an error ended the run early.
    pub fn end(&self, engine: &Engine, stop: Option<&Diagnostic>) -> Status {
        self.bar.finish_and_clear();
        stop.inspect(|error| process::report("error", error));
        if self.reporting.verbose {
            for (stage, time) in engine.stage_times() {
                process::say(&format!("{stage:>16} {:.3} s", time.as_secs_f64()));
            }
        }
        if !self.reporting.quiet {
            process::say(&self.summary(engine));
        }
        let own = if self.failed.get() > 0 { Status::Failed } else { Status::Done };
        stop.map_or(own, |error| error.fault.into())
    }

    fn summary(&self, engine: &Engine) -> String {
        let verb = if self.reporting.dry_run { "planned" } else { "written" };
        let failed = match self.failed.get() {
            0 => String::new(),
            failed => format!(", {failed} failed,"),
        };
        let device =
            engine.adapter().map_or_else(|| "without a device".to_owned(), |name| format!("on {name}"));
        let (files, seconds) = (count(self.written.get(), "file"), self.start.elapsed().as_secs_f64());
        format!("{files} {verb}{failed} in {seconds:.2} s {device}")
    }

    fn warn(&self, warning: &Diagnostic) {
        if !self.reporting.quiet {
            self.bar.suspend(|| process::report("warning", warning));
        }
    }

    fn fail(&self, input: &str, error: &Diagnostic) {
        self.failed.set(self.failed.get() + 1);
        self.bar.suspend(|| process::report("error", error));
        self.print_json(
            || json!({ "input": input, "status": "failed", "outputs": [], "error": error.message }),
        );
    }

    fn print_json(&self, line: impl FnOnce() -> Value) {
        if self.reporting.json
            && let Err(error) = self.bar.suspend(|| process::print(line()))
        {
            self.failed.set(self.failed.get() + 1);
            self.bar.suspend(|| process::report("error", &error));
        }
    }
}

fn describe(task: &Task, status: &str) -> Value {
    let text = |path: &Path| path.to_string_lossy().into_owned();
    json!({
        "input": text(&task.name),
        "status": status,
        "outputs": task.outputs.paths().iter().map(|path| text(path)).collect::<Vec<_>>(),
        "width": task.result_size().width,
        "height": task.result_size().height,
        "frames": task.frames(),
    })
}
