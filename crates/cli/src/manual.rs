//! `twenty48 completions` and `twenty48 man`, both made from the options themselves.

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::files;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  twenty48 completions bash > ~/.local/share/bash-completion/completions/twenty48
  twenty48 completions fish > ~/.config/fish/completions/twenty48.fish")]
pub struct CompletionOptions {
    shell: Shell,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  twenty48 man | man -l -
  twenty48 man ~/.local/share/man/man1")]
pub struct ManOptions {
    /// Where to write a page for each command [default: print the main page]
    folder: Option<PathBuf>,
}

pub fn completions(options: &CompletionOptions, mut command: Command) -> Result<()> {
    // Given standard output itself, the generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(options.shell, &mut command, "twenty48", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

pub fn man(options: &ManOptions, command: Command) -> Result<()> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let Some(folder) = &options.folder else { return Ok(Man::new(command).render(&mut io::stdout())?) };
    fs::create_dir_all(folder).with_context(|| files::cannot_write(folder))?;
    for command in command.get_subcommands().chain([&command]) {
        let (page, mut text) = (Man::new(command.clone()), Vec::new());
        page.render(&mut text)?;
        files::replace(&folder.join(page.get_filename()), &text)?;
    }
    Ok(())
}
