//! `--update` deletes from golden folders, so nothing else may live in or around one.

use std::path::PathBuf;

use crate::batch;
use crate::diagnostic::{Diagnostic, Result};
use crate::job::Job;
use crate::place::Place;

/// Jobs and golden folders come with their job's name. Gives all the places that they use.
pub fn refuse_overlaps(jobs: &[(&str, &Job)], goldens: &[(&str, PathBuf)]) -> Result<Vec<Place>> {
    let mut places = Vec::new();
    for (name, job) in jobs.iter().filter(|_| !goldens.is_empty()) {
        let used = batch::paths_used(job).into_iter();
        places.extend(used.map(|(role, path)| Place::new(&path, format!("{role} of job {name}"))));
    }
    for (owner, folder) in goldens {
        let golden = Place::new(folder, format!("the golden folder of job {owner}"));
        let searched = jobs.iter().find_map(|(name, job)| {
            let pattern = batch::pattern_into(job, folder)?;
            Some(format!("an input of job {name} ({})", pattern.display()))
        });
        let used = places.iter().find(|place| place.overlaps(&golden)).map(|place| place.role.clone());
        if let Some(other) = used.or(searched) {
            return Err(Diagnostic::usage(format!("{} overlaps {other}", golden.role))
                .hint("--update removes pictures from a golden folder, so give each job one of its own"));
        }
        if folder.is_file() {
            return Err(Diagnostic::usage(format!("{} is a file", golden.role)));
        }
        places.push(golden);
    }
    Ok(places)
}
