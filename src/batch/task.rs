//! One subject through one chain, with everything about its outputs decided.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::outputs::Outputs;
use super::stamps::Ingredients;
use super::subject::Subject;
use crate::chain::{Framing, check_growth};
use crate::diagnostic::{Diagnostic, Result};
use crate::job::{Job, STREAM};
use crate::picture::Size;

/// A subject through one variant of the job's chain.
#[derive(Clone)]
pub struct Task {
    pub job: Arc<Job>,
    pub variant: usize,
    subject: Arc<Subject>,
    pub framing: Framing,
    pub outputs: Arc<Outputs>,
    /// Set with `--incremental`.
    pub(super) ingredients: OnceLock<Ingredients>,
}

impl std::ops::Deref for Task {
    type Target = Subject;

    fn deref(&self) -> &Subject {
        &self.subject
    }
}

fn plan_outputs(job: &Job, variant: usize, subject: &Subject, framing: &Framing) -> Result<Arc<Outputs>> {
    let size = subject.result_grid().size(framing.result_size());
    check_growth(size, job.options.reading.max_pixels)?;
    Outputs::plan(job, &job.variants()[variant].labels, subject, size).map(Arc::new)
}

/// Each file that `tasks` write, with its task.
pub fn files_of(tasks: &[Arc<Task>]) -> impl Iterator<Item = (&Path, &Task)> {
    let all = tasks.iter().flat_map(|task| task.outputs.paths().iter().map(|path| (path.as_path(), &**task)));
    all.filter(|(path, _)| *path != Path::new(STREAM))
}

impl Task {
    pub fn new(job: &Arc<Job>, variant: usize, subject: &Arc<Subject>) -> Result<Self> {
        let planned = || {
            let framing = job.framing(variant, subject.size, &subject.timeline)?;
            let outputs = plan_outputs(job, variant, subject, &framing)?;
            let (job, subject) = (job.clone(), subject.clone());
            Ok(Self { job, variant, subject, framing, outputs, ingredients: OnceLock::new() })
        };
        planned().map_err(|error: Diagnostic| error.at_path(&subject.name))
    }

    pub(super) fn reframed(&self, framing: Framing) -> Self {
        Self { framing, ..self.clone() }
    }

    /// With outputs that suit its framing. They must be among those that were checked for clashes.
    pub(super) fn replanned(self) -> Result<Self> {
        let outputs = plan_outputs(&self.job, self.variant, &self.subject, &self.framing)?;
        if !self.outputs.paths().starts_with(outputs.paths()) {
            let error = Diagnostic::file("the trimmed frames need more pages than the whole ones would");
            return Err(error.hint("raise --max-sheet"));
        }
        Ok(Self { outputs, ..self })
    }

    /// Of each frame that comes out.
    pub(super) fn result_size(&self) -> Size {
        self.result_grid().size(self.framing.result_size())
    }

    /// The same, unless only drawing would tell.
    pub fn known_size(&self) -> Option<Size> {
        (self.job.atlas.is_none() && self.framing.chain.is_measured()).then(|| self.result_size())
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
        let uneven = (self.inputs.iter().any(|one| one.header.size != header.size))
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
