//! The folder in which a run of the benchmark leaves all that is needed to check it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use twenty48_system::{failure::bad_input, files};

use crate::{Entrant, Report, merge};

pub(crate) const REPORT_FILE: &str = "report.json";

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
    if report.benchmark().is_none() {
        return Ok(());
    }
    files::replace(&folder.join(REPORT_FILE), (report.json() + "\n").as_bytes())
}
