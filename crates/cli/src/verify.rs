//! `twenty48 verify`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use twenty48_ai::InstructionSet;
use twenty48_arena::Verification;
use twenty48_words::counted;

use crate::{options::Threads, output::print};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  twenty48 verify game.2048
  twenty48 verify games results.jsonl
  twenty48 verify proof --json")]
pub struct Options {
    /// Records, files of results (.jsonl), reports (.json), or folders of them
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(options: &Options, instructions: InstructionSet) -> Result<()> {
    let found = Verification::of(&options.files, &options.threads.machine(instructions)?.workers)?;
    print(&if options.json { found.json() } else { found.text() })?;
    ensure!(found.faults.is_empty(), "{} did not hold", counted(found.faults.len() as u64, "file"));
    Ok(())
}
