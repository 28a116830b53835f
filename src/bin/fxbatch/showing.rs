//! `fxbatch gallery` and `fxbatch preview`.

use std::time::Instant;

use fxbatch::program_support::{Diagnostic, Preview, Result, count};

use crate::args::{GalleryArgs, PreviewArgs};
use crate::process::{self, Status};
use crate::progress::time_and_device;

pub fn gallery(args: &GalleryArgs) -> Result<Status> {
    let start = Instant::now();
    let (tiles, adapter) = args.gallery.write()?;
    if !args.quiet {
        let (tiles, sheet) = (count(tiles, "picture"), args.gallery.output.display());
        process::say(&format!("{tiles} written to {sheet} {}", time_and_device(start, Some(&adapter))));
    }
    Ok(Status::Done)
}

pub fn preview(args: PreviewArgs) -> Result<Status> {
    let preview = Preview::start(args.options)?;
    process::print(preview.url())?;
    process::say("the preview runs until Ctrl-C");
    if !args.no_open
        && let Err(cause) = open::that_detached(preview.url())
    {
        let warning = Diagnostic::usage(format!("no browser could be started: {cause}"));
        process::report("warning", &warning.hint("open the address yourself"));
    }
    preview.serve().map(|()| Status::Done)
}
