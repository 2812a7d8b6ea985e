//! Every game of a comparison as a row of CSV.

use std::{fs::File, io::Read, path::Path};

use anyhow::Result;
use twenty48_system::{failure::bad_input, files};

use crate::{Comparison, Outcome, milliseconds};

const COLUMNS: [&str; 7] = ["player", "seed", "score", "max_tile", "moves", "ending", "ms_per_move"];

/// A spreadsheet would run a cell that starts like a formula.
fn as_text(cell: &str) -> String {
    if cell.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{cell}") } else { cell.into() }
}

impl Comparison<'_> {
    /// Refuses, before any game is played, a file that could not be written or that is not an earlier table.
    pub fn check_csv_path(path: &Path) -> Result<()> {
        if !path.exists() {
            return files::check_free(path);
        }
        let (header, mut start) = (COLUMNS.join(","), Vec::new());
        let read =
            path.is_file() && File::open(path)?.take(header.len() as u64).read_to_end(&mut start).is_ok();
        if read && (start.is_empty() || start == header.as_bytes()) {
            return Ok(());
        }
        Err(bad_input(format!("--csv would replace {path:?}, which is not an earlier table of games")))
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
