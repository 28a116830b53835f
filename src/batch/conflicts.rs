//! Refuses a plan that would write one file twice, or write over a file that it reads.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use file_id::get_file_id;

use super::task::{Task, files_of};
use crate::diagnostic::{Diagnostic, Result};
use crate::job::Job;

/// Names that differ by letter case alone clash too: they are one file on Windows and macOS.
pub fn refuse_clashes(tasks: &[Arc<Task>]) -> Result<()> {
    let mut taken = HashMap::new();
    for (path, task) in files_of(tasks) {
        let key = path.to_str().map_or_else(|| path.to_owned(), |text| text.to_lowercase().into());
        if let Some((other_path, other)) = taken.insert(key, (path, task)) {
            let (first, second) = (other.name.display(), task.name.display());
            let case = if other_path == path { "" } else { ", letter case aside" };
            return Err(Diagnostic::usage(format!("both {first} and {second} would be written here{case}"))
                .at_path(path)
                .hint("rename one, or give their parent folder as the input to keep the tree"));
        }
    }
    Ok(())
}

/// `sources` are the files that each job reads.
pub fn refuse_overwriting(tasks: &[Arc<Task>], sources: &[(Arc<Job>, PathBuf)]) -> Result<()> {
    let existing: HashMap<_, _> = files_of(tasks)
        .filter_map(|(path, task)| Some((get_file_id(path).ok()?, (path, &task.job))))
        .collect();
    let overwritten = sources.iter().take_while(|_| !existing.is_empty()).find_map(|(reader, source)| {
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
