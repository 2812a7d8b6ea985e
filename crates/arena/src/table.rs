//! Every game of a comparison as a row of CSV.

use std::path::Path;

use anyhow::Result;
use twenty48_system::files;

use crate::{Comparison, Outcome, milliseconds};

const COLUMNS: [&str; 7] = ["player", "seed", "score", "max_tile", "moves", "ending", "ms_per_move"];

/// A spreadsheet would run a cell that starts like a formula.
fn as_text(cell: &str) -> String {
    if cell.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{cell}") } else { cell.into() }
}

impl Comparison<'_> {
    /// Refuses, before any game is played, a file that could not be written or that is not an earlier table.
    pub fn check_csv_path(path: &Path) -> Result<()> {
        files::check_replaceable(path, "an earlier table of games", |start| {
            start.starts_with(&COLUMNS.join(","))
        })
    }

    /// After the usual columns comes one for each setting that was swept.
    pub fn csv(&self) -> Result<Vec<u8>> {
        let swept = self.swept();
        let mut table = csv::Writer::from_writer(Vec::new());
        table.write_record(COLUMNS.into_iter().chain(swept.iter().map(String::as_str)).map(as_text))?;
        for (report, name) in self.reports.iter().zip(self.names()) {
            let settings = Vec::from_iter(
                swept.iter().map(|name| report.entrant.setting(name).map(|value| value.to_string())),
            );
            for game in &report.finished {
                let time = milliseconds(game.thinking) / game.moves.max(1) as f64;
                let Outcome { seed, score, max_tile, moves, ending, .. } = game;
                table.serialize((as_text(&name), seed, score, max_tile, moves, ending, time, &settings))?;
            }
        }
        Ok(table.into_inner()?)
    }
}
