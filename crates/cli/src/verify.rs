//! `twenty48 verify`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::json;
use twenty48_ai::InstructionSet;
use twenty48_arena::{Replayed, Verification};
use twenty48_words::{counted, printable_lines};

use crate::{failure::bad_input, files, options::Threads, output::print};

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
    let mut paths = options.files.iter().map(|path| files_at(path)).collect::<Result<Vec<_>>>()?.concat();
    paths.sort();
    paths.dedup();
    let found = Verification::of(&paths, &options.threads.machine(instructions)?.workers);
    let count = |is_so: fn(&Replayed) -> bool| found.games.iter().filter(|game| is_so(game)).count() as u64;
    let (games, moves) = (count(|_| true), found.games.iter().map(|game| game.moves).sum());
    let (set_boards, undone) = (count(|game| !game.is_new_game), count(|game| game.has_undo));
    if options.json {
        let figures = json!({
            "holds": found.faults.is_empty(), "records": games, "moves": moves, "from_set_boards": set_boards,
            "with_undo": undone, "faults": found.faults, "reports": found.reports,
        });
        print(&figures.to_string())?;
    } else {
        found.reports.iter().try_for_each(|report| print(&(report.text() + "\n")))?;
        let faults = found.faults.iter().map(|fault| format!("{}: {}", fault.file, fault.cause));
        let remarks = [(set_boards, "from a board that was set"), (undone, "with moves taken back")];
        let remarks =
            remarks.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("; {count} {what}"));
        let held =
            format!("{}, {}{}", counted(games, "record"), counted(moves, "move"), String::from_iter(remarks));
        print(&printable_lines(faults.chain([format!("True to their seeds and the rules: {held}.")])))?;
    }
    ensure!(found.faults.is_empty(), "{} did not hold", counted(found.faults.len() as u64, "file"));
    Ok(())
}

fn files_at(path: &Path) -> Result<Vec<PathBuf>> {
    let cannot_read = |error| files::cannot_read(path, error);
    if path == Path::new("-") || !path.metadata().map_err(cannot_read)?.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut found = files::in_folder(path)?;
    found.retain(|path| Verification::takes(path));
    if found.is_empty() {
        return Err(bad_input(format!("the folder {path:?} holds no file that ends in .2048")));
    }
    Ok(found)
}
