//! The one set of games by which players are compared in public, and the folder that proves a result.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use twenty48_game::{Rules, Seed};
use twenty48_system::{failure::bad_input, files};

use crate::{Arena, Entrant, Report, merge};

/// Its seeds and rules never change. Other games would get another name.
pub const NAME: &str = "classic-100";
pub const FIRST_SEED: u64 = 2_048_000_000;
pub const GAMES: u64 = 100;
pub(crate) const REPORT_FILE: &str = "report.json";

pub fn arena() -> Arena {
    Arena { record: true, ..Arena::new(Rules::default(), Seed::new(FIRST_SEED).expect("it is small"), GAMES) }
}

/// Where a run's folder has its results. Its records go into the folder itself.
pub fn results_in(folder: &Path) -> PathBuf {
    folder.join("results.jsonl")
}

/// Makes the folder. It may hold an unfinished run, but only of the same player.
pub fn prepare(folder: &Path, entrant: &Entrant) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| files::cannot_write(folder))?;
    let results = results_in(folder);
    let earlier = if results.exists() { merge(&[results])? } else { Vec::new() };
    if let Some(other) = earlier.iter().find(|report| report.entrant.key() != entrant.key()) {
        let other = other.entrant.description();
        return Err(bad_input(format!("{folder:?} holds another run, of {other}: choose a new folder")));
    }
    files::check_replaceable(&folder.join(REPORT_FILE), "an arena's report", |start| {
        start.starts_with(r#"{"ai":"#)
    })
}

/// Only a finished run gets a report.
pub fn save(folder: &Path, report: &Report) -> Result<()> {
    if !is_met_by(report) {
        return Ok(());
    }
    files::replace(&folder.join(REPORT_FILE), (report.json() + "\n").as_bytes())
}

/// Whether these are its games, all of them and no others.
pub(crate) fn is_met_by(report: &Report) -> bool {
    let usual = arena();
    report.finished.iter().map(|game| game.seed).eq(FIRST_SEED..FIRST_SEED + GAMES)
        && report.entrant.arena().is_ok_and(|own| {
            (own.rules, own.start, own.max_moves, own.stop_at_rank)
                == (usual.rules, None, usual.max_moves, None)
        })
}
