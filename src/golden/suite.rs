//! Renders jobs into memory, and holds the results against their goldens.

use std::cell::RefCell;
use std::collections::HashSet;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use file_id::get_file_id;

use super::case::{Case, Verdict};
use super::compare::Judge;
use super::measure::Leeway;
use super::overlap::refuse_overlaps;
use super::report::Report;
use crate::batch::{self, Batch, Destination, Engine, Event, Unfinished};
use crate::decode::{InputFormat, ReadOptions, Source};
use crate::diagnostic::{Diagnostic, Result};
use crate::folder::{natural_order, pictures_below};
use crate::job::Job;
use crate::place::Place;
use crate::text;

const MAX_DATA_BYTES: u64 = 64 << 20;
/// Goldens are written by fxbatch, at whatever size their job allowed.
const READ: ReadOptions = ReadOptions { max_pixels: 1 << 31, convert_profile: true };

/// A job of a recipe.
pub struct Subject {
    pub name: String,
    pub job: Job,
    pub golden: Option<PathBuf>,
    pub leeway: Leeway,
    /// Jobs that are not run still have artwork that must be safe.
    pub is_chosen: bool,
}

struct Goldens {
    job: String,
    folder: PathBuf,
    leeway: Leeway,
}

pub struct Suite {
    goldens: Vec<Goldens>,
    update: bool,
    report: Option<Arc<Report>>,
    cases: Mutex<Vec<Case>>,
}

impl Suite {
    /// The suite, and the jobs to plan for it, which now have their golden folders as outputs.
    pub fn new(
        subjects: Vec<Subject>,
        update: bool,
        report: Option<Arc<Report>>,
    ) -> Result<(Arc<Self>, Vec<Arc<Job>>)> {
        let named: Vec<_> = subjects.iter().map(|it| (it.name.as_str(), &it.job)).collect();
        let folders: Vec<_> =
            subjects.iter().filter_map(|it| Some((it.name.as_str(), it.golden.clone()?))).collect();
        let places = refuse_overlaps(&named, &folders)?;
        report.as_ref().map_or(Ok(()), |report| report.keep_clear_of(&places))?;
        let (mut goldens, mut jobs) = (Vec::new(), Vec::new());
        for Subject { name, job, golden, leeway, .. } in
            subjects.into_iter().filter(|subject| subject.is_chosen)
        {
            let Some(folder) = golden else { continue };

            jobs.push(job.redirected(&folder).map_err(|error| error.at(format!("job {name}")))?.into());
            goldens.push(Goldens { job: name, folder, leeway });
        }
        Ok((Arc::new(Self { goldens, update, report, cases: Mutex::default() }), jobs))
    }

    /// Every case, in natural order. `observer` is not told of finished tasks: they become cases.
    pub fn run(
        self: &Arc<Self>,
        engine: &Engine,
        batch: &Batch,
        observer: &dyn Fn(Event),
    ) -> Result<Vec<Case>> {
        if self.update {
            self.goldens.iter().try_for_each(|goldens| refuse_links_out_of(&goldens.folder, batch))?;
        }
        let failures = RefCell::new(batch.failures.clone());
        engine.run(batch, Arc::new(Inspection(self.clone())), &|event| match event {
            Event::Finished(_, outcome) => failures.borrow_mut().extend(outcome.err().cloned()),
            other => observer(other),
        })?;
        let mut cases = std::mem::take(&mut *self.cases.lock().unwrap_or_else(PoisonError::into_inner));
        // The goldens of an input that failed would pass for orphans.
        if failures.borrow().is_empty() {
            let made: HashSet<_> = batch.outputs().filter_map(|path| get_file_id(path).ok()).collect();
            let is_orphan = |path: &Path| !get_file_id(path).is_ok_and(|id| made.contains(&id));
            cases.extend(self.goldens.iter().flat_map(|goldens| self.orphans(goldens, is_orphan)));
        }
        cases.extend(failures.into_inner().into_iter().map(Case::from));
        cases.sort_by(|a, b| natural_order(Path::new(&a.name), Path::new(&b.name)));
        Ok(cases)
    }

    fn judge(&self, goldens: &Goldens) -> Judge<'_> {
        Judge { leeway: goldens.leeway, read: READ, report: self.report.as_deref() }
    }

    fn inspect(&self, path: &Path, rendered: Arc<[u8]>) {
        let goldens = self.goldens.iter().find(|goldens| path.starts_with(&goldens.folder));
        let goldens = goldens.expect("every output lies in a golden folder");
        let (name, existed, actual) =
            (path.display().to_string(), path.exists(), Source::Bytes(rendered.clone()));
        let case = match (existed, InputFormat::from_extension(path)) {
            (false, _) => self.judge(goldens).lone(
                name,
                "there is no golden; --update writes it",
                [None, Some(&actual)],
            ),
            (true, Some(_)) => self.judge(goldens).compare(name, &Source::File(path.to_owned()), &actual),
            (true, None) => Case::new(name, data_mismatch(path, &rendered)),
        };
        let mended = if existed { Verdict::Updated } else { Verdict::Created };
        let case = self.settle(case, goldens, mended, || batch::save(path, &rendered));
        self.cases.lock().unwrap_or_else(PoisonError::into_inner).push(case);
    }

    fn orphans(&self, goldens: &Goldens, is_orphan: impl Fn(&Path) -> bool) -> Vec<Case> {
        let orphan = |path: PathBuf| {
            let reason = "no input makes this golden any more; --update removes it";
            let case = self.judge(goldens).lone(
                path.display().to_string(),
                reason,
                [Some(&Source::File(path.clone())), None],
            );
            let remove = || {
                std::fs::remove_file(&path)
                    .map_err(|error| Diagnostic::file(format!("cannot remove it: {error}")))
            };
            self.settle(case, goldens, Verdict::Removed, remove)
        };
        let found =
            stored_in(&goldens.folder).into_iter().filter(|path| path.as_deref().map_or(true, &is_orphan));
        found.map(|path| path.map_or_else(Case::from, orphan)).collect()
    }

    /// With `--update`, a failure is mended.
    fn settle(
        &self,
        mut case: Case,
        goldens: &Goldens,
        mended: Verdict,
        mend: impl FnOnce() -> Result<()>,
    ) -> Case {
        if self.update && case.has_failed() {
            match mend() {
                Ok(()) => {
                    (case.status, case.reason) = (mended, case.reason.filter(|_| mended == Verdict::Updated))
                }
                Err(error) => case.reason = Some(error.message),
            }
        }
        Case { job: Some(goldens.job.clone()), ..case }
    }
}

fn stored_in(folder: &Path) -> Vec<Result<PathBuf>> {
    if folder.exists() { pictures_below(folder, |_| false) } else { Vec::new() }
}

/// Compares a sheet's data by what it says, since version control may change its line ends.
fn data_mismatch(golden: &Path, rendered: &[u8]) -> Option<String> {
    let stored = match text::read_file(golden, MAX_DATA_BYTES) {
        Ok(stored) => stored,
        Err(error) => return Some(error.message),
    };
    let json = |bytes: &[u8]| serde_json::from_slice::<serde_json::Value>(bytes).ok();
    let plist = |bytes: &[u8]| plist::Value::from_reader_xml(bytes).ok();
    let meaning = (json(rendered), plist(rendered));
    let means_the_same =
        meaning != (None, None) && meaning == (json(stored.as_bytes()), plist(stored.as_bytes()));
    let rendered = String::from_utf8_lossy(rendered);
    if means_the_same || stored.split_whitespace().eq(rendered.split_whitespace()) {
        return None;
    }
    let mut lines = (1..).zip(stored.lines().map(str::trim).zip(rendered.lines().map(str::trim)));
    Some(match lines.find(|(_, (wanted, got))| wanted != got) {
        Some((line, (wanted, got))) => {
            format!("the sheet's data differs: line {line} is `{got:.80}`, expected `{wanted:.80}`")
        }
        None => "the sheet's data differs in length".into(),
    })
}

/// `--update` writes and removes files, so none of them may really lie elsewhere.
fn refuse_links_out_of(folder: &Path, batch: &Batch) -> Result<()> {
    let inside = Place::new(folder, String::new());
    let planned = batch.outputs().filter(|path| path.starts_with(folder)).map(Path::to_owned);
    match stored_in(folder).into_iter().flatten().chain(planned).find(|path| !inside.holds(path)) {
        Some(path) => {
            Err(Diagnostic::usage("a link leads out of the golden folder, and --update will not follow it")
                .at_path(&path))
        }
        None => Ok(()),
    }
}

/// Takes the place of the disk.
struct Inspection(Arc<Suite>);

impl Destination for Inspection {
    fn create(&self, path: &Path, _: bool) -> io::Result<Box<dyn Unfinished>> {
        Ok(Box::new(Rendered { suite: self.0.clone(), path: path.to_owned(), bytes: Cursor::default() }))
    }
}

struct Rendered {
    suite: Arc<Suite>,
    path: PathBuf,
    bytes: Cursor<Vec<u8>>,
}

impl Unfinished for Rendered {
    fn contents(&mut self) -> &mut dyn batch::Contents {
        &mut self.bytes
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        self.suite.inspect(&self.path, self.bytes.into_inner().into());
        Ok(())
    }
}
