//! Where finished files go. A file appears whole or not at all.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::diagnostic::{Diagnostic, Result};
use crate::job::STREAM;

pub trait Destination: Send + Sync {
    /// Starts the file at `path`. `is_original` says that it replaces an input.
    fn create(&self, path: &Path, is_original: bool) -> io::Result<Box<dyn Unfinished>>;
}

/// A file that is being written. Dropping it leaves no trace.
pub trait Unfinished: Send {
    fn contents(&mut self) -> &mut dyn Contents;
    fn finish(self: Box<Self>) -> io::Result<()>;
}

pub trait Contents: Write + Seek {}
impl<T: Write + Seek> Contents for T {}

pub fn cannot_write(path: &Path, cause: impl std::fmt::Display) -> Diagnostic {
    let target = if path == Path::new(STREAM) { Path::new("to stdout") } else { path };
    Diagnostic::file(format!("cannot write {}: {cause}", target.display()))
}

/// Writes one whole file to the disk.
pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    write(&Disk, path, bytes, false)
}

pub fn write(to: &dyn Destination, path: &Path, bytes: &[u8], is_original: bool) -> Result<()> {
    let written = to
        .create(path, is_original)
        .and_then(|mut file| file.contents().write_all(bytes).and_then(|()| file.finish()));
    written.map_err(|error| cannot_write(path, error))
}

/// The file system, and stdout for [`STREAM`].
pub struct Disk;

impl Destination for Disk {
    fn create(&self, path: &Path, is_original: bool) -> io::Result<Box<dyn Unfinished>> {
        if path == Path::new(STREAM) {
            return Ok(Box::new(tempfile::spooled_tempfile(16 << 20)));
        }
        Ok(Box::new(Replacement::new(path, is_original)?))
    }
}

/// Containers go back to fill in their length, which stdout does not allow.
impl Unfinished for tempfile::SpooledTempFile {
    fn contents(&mut self) -> &mut dyn Contents {
        self
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        self.rewind()?;
        io::copy(&mut self, &mut io::stdout().lock())?;
        io::stdout().flush()
    }
}

/// The temporary files that exist now.
static TEMPORARY: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn temporary() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    TEMPORARY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every unfinished file, and keeps new ones from being made. For a process about to end.
pub fn abandon_unfinished() {
    let paths = temporary();
    paths.iter().for_each(|path| _ = fs::remove_file(path));
    std::mem::forget(paths);
}

/// A hidden file beside its target, which is renamed over the target when it is complete.
struct Replacement {
    file: File,
    path: PathBuf,
    target: PathBuf,
    /// Whether it must reach the disk before the old file goes.
    is_original: bool,
}

impl Replacement {
    fn new(target: &Path, is_original: bool) -> io::Result<Self> {
        let old = target.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("something that is not a plain file has this name"));
        }
        // A link stays a link.
        let target =
            if old.is_some() && target.is_symlink() { target.canonicalize()? } else { target.to_owned() };
        let (file, path) = create_beside(&target).or_else(|error| match (error.kind(), target.parent()) {
            (io::ErrorKind::NotFound, Some(folder)) => {
                fs::create_dir_all(folder).and_then(|()| create_beside(&target))
            }
            _ => Err(error),
        })?;
        if let Some(old) = old {
            // Some file systems have no permissions to keep.
            let _ = file.set_permissions(old.permissions());
        }
        Ok(Self { file, path, target, is_original })
    }
}

fn create_beside(target: &Path) -> io::Result<(File, PathBuf)> {
    static SERIAL: AtomicU64 = AtomicU64::new(0);
    loop {
        let serial = SERIAL.fetch_add(1, Ordering::Relaxed);
        let path = target.with_file_name(format!(".fxbatch-{}-{serial}.tmp", std::process::id()));
        let mut existing = temporary();
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            created => {
                return created.map(|file| (file, path.clone())).inspect(|_| _ = existing.insert(path));
            }
        }
    }
}

impl Unfinished for Replacement {
    fn contents(&mut self) -> &mut dyn Contents {
        &mut self.file
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        if self.is_original {
            self.file.sync_all()?;
        }
        fs::rename(&self.path, &self.target)?;
        temporary().remove(&self.path);
        Ok(())
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        let mut existing = temporary();
        if existing.remove(&self.path) {
            let _ = fs::remove_file(&self.path);
        }
    }
}
