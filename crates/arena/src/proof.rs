//! The folder in which a run of the benchmark leaves all that is needed to check it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use twenty48_system::{failure::bad_input, files};

use crate::{Entrant, Report, merge};

pub(crate) const RESULTS_FILE: &str = "results.jsonl";
pub(crate) const REPORT_FILE: &str = "report.json";

/// Where a run's folder has its results. Its records go into the folder itself.
pub fn results_in(folder: &Path) -> PathBuf {
    folder.join(RESULTS_FILE)
}

/// Makes the folder. It may hold an unfinished run, but only of the same player.
pub fn prepare(folder: &Path, entrant: &Entrant) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| files::cannot_write(folder))?;
    let results = results_in(folder);
    let earlier = if results.exists() { merge(std::slice::from_ref(&results))? } else { Vec::new() };
    if let Some(other) = earlier.iter().find(|report| report.entrant.key() != entrant.key()) {
        let other = other.entrant.description();
        return Err(bad_input(format!("{folder:?} holds another run, of {other}: choose a new folder")));
    }
    let names = Vec::from_iter(
        files::in_folder(folder)?
            .iter()
            .filter_map(|path| Some(path.file_name()?.to_string_lossy().into_owned())),
    );
    let mut seeds = earlier.iter().flat_map(|report| &report.finished).map(|game| game.seed);
    if let Some(seed) = seeds.find(|seed| !names.iter().any(|name| name.contains(&format!("-seed{seed}")))) {
        return Err(bad_input(format!(
            "{results:?} has a game of seed {seed}, but its record is gone: put that back, or choose a new folder"
        )));
    }
    files::check_replaceable(&folder.join(REPORT_FILE), "an arena's report", |start| {
        start.starts_with(r#"{"ai":"#)
    })
}

/// Only a finished run gets a report.
pub fn save(folder: &Path, report: &Report) -> Result<()> {
    if report.benchmark().is_none() {
        return Ok(());
    }
    files::replace(&folder.join(REPORT_FILE), (report.json() + "\n").as_bytes())
}
