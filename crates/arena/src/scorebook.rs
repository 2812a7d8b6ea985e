//! What is kept of one player's games as they end: the progress bar, records, lines of results and the report.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
    time::Instant,
};

use anyhow::Result;
use twenty48_game::Record;
use twenty48_system::output::note;
use twenty48_words::counted;

use crate::{Arena, Ending, Entrant, Observer, Outcome, RecordFolder, Report, ResultsFile, Tally, Workforce};

pub struct Scorebook {
    pub entrant: Entrant,
    games: u64,
    /// Those that the file of results had already.
    earlier: BTreeMap<u64, Outcome>,
    played: Mutex<Vec<Outcome>>,
    earlier_seconds: f64,
    records: Option<RecordFolder>,
    results: Option<Arc<ResultsFile>>,
    tally: Tally,
    opened: Instant,
}

impl Scorebook {
    /// `so_far` reports on the earlier rounds of a sequential test, to which these games are added.
    pub fn open(
        arena: &Arena,
        entrant: Entrant,
        records: Option<RecordFolder>,
        results: Option<Arc<ResultsFile>>,
        so_far: Option<&Report>,
    ) -> Result<Self> {
        let seeds = arena.first_seed.get()..arena.first_seed.get() + arena.games;
        let known = results.as_ref().and_then(|file| file.earlier.games_of(&entrant));
        let earlier = known.into_iter().flat_map(|games| games.range(seeds.clone()));
        let earlier: BTreeMap<_, _> = earlier.map(|(&seed, game)| (seed, game.clone())).collect();
        if so_far.is_none() && !earlier.is_empty() {
            note(format_args!(
                "Taking {} of {} from the results{}.{}",
                counted(earlier.len() as u64, "game"),
                entrant.ai,
                if arena.record { "; they are not recorded again" } else { "" },
                if entrant.is_guest() { " If the player has changed since, use another file." } else { "" }
            ));
        }
        if let Some(file) = results.as_ref().filter(|_| (earlier.len() as u64) < arena.games) {
            file.append(&entrant.line())?;
        }

        let tally = Tally::new(&entrant, arena.games, earlier.len() as u64)?;
        let played = so_far.map(|report| report.finished.clone()).unwrap_or_default();
        let thinking: f64 = earlier.values().map(|game| game.thinking.as_secs_f64()).sum();
        Ok(Self {
            entrant,
            games: played.len() as u64 + arena.games,
            earlier,
            played: Mutex::new(played),
            earlier_seconds: so_far.map_or(0.0, |report| report.seconds) + thinking,
            records,
            results,
            tally,
            opened: Instant::now(),
        })
    }

    /// Reports on these games together with the earlier ones.
    pub fn close(self, workforce: Workforce) -> Report {
        let mut outcomes = self.played.into_inner().expect("no thread panics with the lock");
        outcomes.extend(self.earlier.into_values());
        let report =
            Report::new(self.entrant, outcomes, self.opened.elapsed().as_secs_f64() + self.earlier_seconds);
        let is_complete = report.finished.len() as u64 == self.games;
        Report { is_complete, workforce: Some(workforce), ..report }
    }
}

impl Observer for Scorebook {
    fn has_result(&self, seed: u64) -> bool {
        self.earlier.contains_key(&seed)
    }

    fn progressed(&self, moves: u64) {
        self.tally.add_moves(moves);
    }

    /// The record comes first, since a game with a line of results is not played again.
    fn finished(&self, outcome: Outcome, record: Option<Record>) -> Result<()> {
        self.played.lock().expect("no thread panics with the lock").push(outcome.clone());
        if let Some((folder, record)) = self.records.as_ref().zip(record) {
            folder.save(&record)?;
        }
        if outcome.ending == Ending::Interrupted {
            return Ok(());
        }
        self.tally.add_game(outcome.score);
        self.results.as_ref().map_or(Ok(()), |file| file.append(&self.entrant.game_line(&outcome)))
    }
}
