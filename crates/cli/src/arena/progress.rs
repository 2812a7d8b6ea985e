//! What happens as each game goes and ends: the bar, its record and its line of results.

use std::{
    collections::BTreeMap,
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use twenty48_game::{Record, Seed};
use twenty48_lab::{Ending, Entrant, Observer, Outcome};

use super::{records::RecordFolder, results_file::ResultsFile};
use crate::{
    interrupt,
    output::{counted, grouped},
};

pub struct Progress<'a> {
    entrant: &'a Entrant,
    earlier: &'a BTreeMap<u64, Outcome>,
    records: Option<RecordFolder>,
    results: Option<&'a ResultsFile>,
    /// `None` unless standard error is a terminal.
    bar: Option<ProgressBar>,
    moves: AtomicU64,
    points: AtomicU64,
    failure: Mutex<Option<anyhow::Error>>,
}

impl<'a> Progress<'a> {
    pub fn new(
        entrant: &'a Entrant,
        games: u64,
        earlier: &'a BTreeMap<u64, Outcome>,
        records: Option<RecordFolder>,
        results: Option<&'a ResultsFile>,
    ) -> Result<Self> {
        let template = "{prefix} {bar:24.yellow} {human_pos}/{human_len} games  {elapsed}  {wide_msg}";
        let bar = ProgressBar::new(games)
            .with_style(ProgressStyle::with_template(template)?)
            .with_prefix(entrant.ai.clone())
            .with_position(earlier.len() as u64);
        let bar = Some(bar).filter(|bar| !bar.is_hidden());
        bar.iter().for_each(|bar| bar.enable_steady_tick(Duration::from_millis(200)));
        let points = AtomicU64::new(earlier.values().fold(0, |sum, game| game.score.saturating_add(sum)));
        Ok(Self { entrant, earlier, records, results, bar, moves: 0.into(), points, failure: None.into() })
    }

    /// The first file that could not be written, if any.
    pub fn end(self) -> Option<anyhow::Error> {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
        self.failure.into_inner().expect("no thread panics with the lock")
    }

    /// The record comes first, since a game with a line of results is not played again.
    fn save(&self, outcome: &Outcome, record: Option<&Record>) -> Result<()> {
        if let Some((folder, record)) = self.records.as_ref().zip(record) {
            folder.save(record)?;
        }
        let results = self.results.filter(|_| outcome.ending != Ending::Interrupted);
        results.map_or(Ok(()), |file| file.append(&self.entrant.game_line(outcome)))
    }
}

impl Observer for Progress<'_> {
    fn has_result(&self, seed: Seed) -> bool {
        self.earlier.contains_key(&seed.get())
    }

    fn interrupted(&self) -> bool {
        interrupt::is_raised()
    }

    fn progressed(&self, moves: u64) {
        let Some(bar) = &self.bar else { return };
        let moves = counted(self.moves.fetch_add(moves, Relaxed) + moves, "move");
        bar.set_message(match bar.position() {
            0 => moves,
            games => {
                format!("{moves}, mean score {}", grouped(self.points.load(Relaxed) as f64 / games as f64))
            }
        });
    }

    fn finished(&self, outcome: &Outcome, record: Option<&Record>) {
        if let Some(bar) = self.bar.as_ref().filter(|_| outcome.ending != Ending::Interrupted) {
            self.points.fetch_add(outcome.score, Relaxed);
            bar.inc(1);
            self.progressed(0);
        }
        if let Err(failure) = self.save(outcome, record) {
            self.failure.lock().expect("no thread panics with the lock").get_or_insert(failure);
            interrupt::raise();
        }
    }
}
