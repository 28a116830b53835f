//! `fxbatch completions` and `fxbatch man`.

use clap::Command;
use clap_complete::Shell;
use fxbatch::program_support::{Diagnostic, Result};

use crate::args::overview;
use crate::process::{Status, print};

pub fn completions(shell: Shell) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut overview(), "fxbatch", &mut script);
    print(String::from_utf8_lossy(&script).trim_end()).map(|()| Status::Done)
}

pub fn man(name: Option<&str>) -> Result<Status> {
    let mut program = overview().disable_help_subcommand(true);
    program.build();
    let command = match name {
        None => &program,
        Some(name) => program.find_subcommand(name).ok_or_else(|| {
            Diagnostic::unknown("command", name, program.get_subcommands().map(Command::get_name))
        })?,
    };
    let mut page = Vec::new();
    clap_mangen::Man::new(command.clone()).render(&mut page)?;
    print(String::from_utf8_lossy(&page).trim_end()).map(|()| Status::Done)
}
