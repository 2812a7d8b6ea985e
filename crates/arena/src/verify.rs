//! Checks records against their seeds and the rules, and claimed results against those records.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Serialize;
use serde_json::Value;
use twenty48_ai::Workers;
use twenty48_game::{Game, Record, decode_text, tile_value};
use twenty48_system::files;
use twenty48_words::counted;

use crate::{Arena, Ending, Outcome, Report, merge, proof};

/// A report's fields that depend on the machine, or on how often the run was resumed.
const TIMINGS: [&str; 3] = ["threads", "simd", "seconds"];

/// What was found in a set of files.
#[derive(Default)]
pub struct Verification {
    /// The records that hold.
    pub games: Vec<Replayed>,
    /// One for each player in the files of results whose games all have such a record.
    pub reports: Vec<Report>,
    pub faults: Vec<FileFault>,
}

#[derive(Serialize)]
pub struct FileFault {
    pub file: String,
    pub cause: String,
}

pub struct Replayed {
    path: PathBuf,
    start: Game,
    end: Game,
    pub moves: u64,
    /// It starts with its seed's two tiles, and not from a board that somebody set.
    pub is_new_game: bool,
    pub has_undo: bool,
}

impl Verification {
    /// A file that ends in `.jsonl` holds results, one in `.json` a report, and any other a record.
    pub fn of(paths: &[PathBuf], workers: &Workers) -> Self {
        let ending_in =
            |ending: &str| Vec::from_iter(paths.iter().filter(|path| has_ending(path, ending)).cloned());
        let (results, reports) = (ending_in("jsonl"), ending_in("json"));
        let records = Vec::from_iter(
            paths.iter().filter(|path| !has_ending(path, "jsonl") && !has_ending(path, "json")),
        );
        let mut found = Self::default();
        for (path, replayed) in records.iter().zip(workers.map(&records, |path| replay(path))) {
            let game = found.note(path, replayed);
            found.games.extend(game);
        }
        for path in results {
            let reports = found.check_results(&path);
            found.reports.extend(reports);
        }
        for path in reports {
            let checked = found.check_report(&path);
            found.note(&path, checked);
        }
        found
    }

    /// Whether a folder's file is one to check.
    pub fn takes(path: &Path) -> bool {
        has_ending(path, "2048") || has_ending(path, "jsonl") || path.ends_with(proof::REPORT_FILE)
    }

    fn note<T>(&mut self, path: &Path, result: Result<T>) -> Option<T> {
        let fault = |error| FileFault { file: path.display().to_string(), cause: format!("{error:#}") };
        result.map_err(|error| self.faults.push(fault(error))).ok()
    }

    fn check_results(&mut self, path: &Path) -> Vec<Report> {
        let Some(mut reports) = self.note(path, merge(&[path.into()])) else { return Vec::new() };
        let mut by_seed = HashMap::<_, Vec<_>>::new();
        self.games.iter().for_each(|game| by_seed.entry(game.start.seed().get()).or_default().push(game));
        let check = |report: &Report| {
            let arena = report.entrant.arena()?;
            let records = |claim: &Outcome| by_seed.get(&claim.seed).map_or(&[][..], Vec::as_slice);
            let mut faults =
                report.finished.iter().filter_map(|claim| check_claim(&arena, claim, records(claim)).err());
            let Some(first) = faults.next() else { return Ok(()) };
            match faults.count() {
                0 => Err(first),
                more => bail!("{first}; and the same for {}", counted(more as u64, "more game")),
            }
        };
        let mut checked = Vec::from_iter(reports.iter().map(check)).into_iter();
        if reports.is_empty() {
            self.note::<()>(path, Err(anyhow!("it holds no game")));
        }
        reports.retain(|_| checked.next().and_then(|result| self.note(path, result)).is_some());
        reports
    }

    fn check_report(&self, path: &Path) -> Result<()> {
        let claimed: Value = serde_json::from_str(&read(path)?).context("it is not one JSON object")?;
        let fields = claimed.as_object().filter(|fields| fields.contains_key("scores"));
        let fields = fields.context("it is not one player's report from `twenty48 arena --json`")?;
        let differences = |report: &Report| {
            let own = serde_json::to_value(report).expect("plain data");
            let differs = |(name, value): &(&String, &Value)| {
                !TIMINGS.contains(&name.as_str()) && own.get(name).is_some_and(|own| !is_same(own, value))
            };
            Vec::from_iter(fields.iter().filter(differs).map(|(name, _)| name.as_str()))
        };
        let closest = self.reports.iter().map(differences).min_by_key(Vec::len);
        let differing = closest.context("no file of results that holds was given with it")?;
        ensure!(differing.is_empty(), "its games give another {}", differing.join(", "));
        Ok(())
    }
}

fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

fn read(path: &Path) -> Result<String> {
    let too_large = format!("a record is at most {} MiB", Record::MAX_BYTES >> 20);
    Ok(decode_text(&files::read_input(path, Record::MAX_BYTES, too_large)?).into_owned())
}

/// Another system's mathematics may round an interval differently.
fn is_same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(name, a)| b.get(name).is_some_and(|b| is_same(a, b)))
        }
        _ if a.is_f64() => a.as_f64().zip(b.as_f64()).is_some_and(|(a, b)| (a - b).abs() <= 1e-9 * a.abs()),
        _ => a == b || a.is_number() && a.as_f64() == b.as_f64(),
    }
}

fn replay(path: &Path) -> Result<Replayed> {
    let record = Record::parse_seeded(&read(path)?)?;
    let (start, end) = (*record.start(), *record.end());
    ensure!(
        start.score() == 0,
        "it starts with {}, which no move of it scored",
        counted(start.score(), "point")
    );
    let is_new_game = start == Game::new(*start.rules(), start.seed());
    Ok(Replayed {
        path: path.into(),
        start,
        end,
        moves: end.moves(),
        is_new_game,
        has_undo: record.help().undo,
    })
}

/// `records` are all those of its seed.
fn check_claim(arena: &Arena, claim: &Outcome, records: &[&Replayed]) -> Result<()> {
    let is_of_arena = |game: &&&Replayed| {
        let start = arena.new_game(game.start.seed());
        (start.board(), start.rules().odds()) == (game.start.board(), game.start.rules().odds())
    };
    let figures = |end: &Game| (end.score(), end.moves(), tile_value(end.board().max_rank()));
    let shows = |game: &&Replayed| {
        figures(&game.end) == (claim.score, claim.moves, claim.max_tile)
            && arena.ending(&game.end).unwrap_or(Ending::Forfeit) == claim.ending
    };
    let records = || records.iter().filter(is_of_arena).copied();
    if records().any(|game| shows(&game) && !game.has_undo) {
        return Ok(());
    }
    let seed = claim.seed;
    let record = records().next_back().with_context(|| format!("seed {seed} has no record that holds"))?;
    let told = |(score, moves, tile)| {
        format!("{} and {tile} in {}", counted(score, "point"), counted(moves, "move"))
    };
    let (claimed, shown) = (told((claim.score, claim.moves, claim.max_tile)), told(figures(&record.end)));
    ensure!(claimed == shown, "it claims {claimed} for seed {seed}, but {:?} has {shown}", record.path);
    ensure!(!record.has_undo, "moves were taken back in {:?}", record.path);
    bail!("the game of seed {seed} did not end as it claims")
}
