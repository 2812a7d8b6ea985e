//! Checks records against their seeds and the rules, and claimed results against those records.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use serde_json::{Value, json};
use twenty48_ai::Workers;
use twenty48_game::{Game, Record, decode_text, tile_value};
use twenty48_system::{failure::bad_input, files};
use twenty48_words::{counted, printable_lines};

use crate::{Arena, Ending, Outcome, Report, benchmark, merge, proof, stages::Stages};

/// A report's fields that depend on the machine, or on how often the run was resumed.
const TIMINGS: [&str; 3] = ["threads", "simd", "seconds"];

/// What was found in a set of files.
#[derive(Default)]
pub struct Verification {
    /// The records that hold.
    games: Vec<Replayed>,
    /// One for each player in the files of results whose games all have such a record.
    reports: Vec<Report>,
    pub faults: Vec<FileFault>,
}

#[derive(Serialize)]
pub struct FileFault {
    file: String,
    cause: String,
}

struct Replayed {
    path: PathBuf,
    start: Game,
    end: Game,
    stages: Stages,
    has_undo: bool,
}

impl Verification {
    /// Of files and folders. A file that ends in `.jsonl` holds results, one in `.json` a report, and any other a record.
    pub fn of(given: &[PathBuf], workers: &Workers) -> Result<Self> {
        let mut records = given.iter().map(|path| files_at(path)).collect::<Result<Vec<_>>>()?.concat();
        records.sort();
        records.dedup();
        let [results, reports] = ["jsonl", "json"]
            .map(|ending| Vec::from_iter(records.extract_if(.., |path| has_ending(path, ending))));
        let mut found = Self::default();
        for (path, replayed) in records.iter().zip(workers.map(&records, |path| replay(path))) {
            let game = found.note(path, replayed);
            found.games.extend(game);
        }
        for path in results {
            for checked in found.check_results(&path) {
                let report = found.note(&path, checked);
                found.reports.extend(report);
            }
        }
        for path in reports {
            let checked = found.check_report(&path);
            found.note(&path, checked);
        }
        Ok(found)
    }

    fn note<T>(&mut self, path: &Path, result: Result<T>) -> Option<T> {
        let fault = |error| FileFault { file: path.display().to_string(), cause: format!("{error:#}") };
        result.map_err(|error| self.faults.push(fault(error))).ok()
    }

    /// Gives the report of each player in the file, or why it does not hold.
    fn check_results(&self, path: &Path) -> Vec<Result<Report>> {
        let mut by_seed = HashMap::<_, Vec<_>>::new();
        self.games.iter().for_each(|game| by_seed.entry(game.start.seed().get()).or_default().push(game));
        let check = |report: Report| {
            let arena = report.entrant.arena()?;
            let records = |claim: &Outcome| by_seed.get(&claim.seed).map_or(&[][..], Vec::as_slice);
            let mut faults =
                report.finished.iter().filter_map(|claim| check_claim(&arena, claim, records(claim)).err());
            if let Some(first) = faults.next() {
                let more = Some(faults.count() as u64).filter(|&more| more > 0);
                bail!(
                    "{first}{}",
                    more.map(|more| format!("; {} failed too", counted(more, "more game")))
                        .unwrap_or_default()
                );
            }
            let played = benchmark::games_among(&report.entrant, &report.finished);
            let is_part = played < benchmark::GAMES && played == report.finished.len() as u64;
            ensure!(
                !is_part,
                "it has only {played} of the {} games of {}",
                benchmark::GAMES,
                benchmark::NAME
            );
            Ok(report)
        };
        match merge(&[path.into()]) {
            Ok(reports) if reports.is_empty() => vec![Err(bad_input("it holds no game"))],
            Ok(reports) => reports.into_iter().map(check).collect(),
            Err(error) => vec![Err(error)],
        }
    }

    fn check_report(&self, path: &Path) -> Result<()> {
        let claimed: Value = serde_json::from_str(&read(path)?).context("it is not one JSON object")?;
        let fields = claimed.as_object().filter(|fields| fields.contains_key("scores"));
        let fields = fields.context("it is not one player's report from `twenty48 arena --json`")?;
        let differences = |report: &Report| {
            let own = serde_json::to_value(report).expect("plain data");
            let differs = |(name, value): &(&String, &Value)| {
                !TIMINGS.contains(&name.as_str()) && own.get(name).is_none_or(|own| !is_same(own, value))
            };
            Vec::from_iter(fields.iter().filter(differs).map(|(name, _)| name.as_str()))
        };
        let closest = self.reports.iter().map(differences).min_by_key(Vec::len);
        let differing = closest.context("no file of results that holds was given with it")?;
        ensure!(differing.is_empty(), "its games do not give its {}", differing.join(", "));
        Ok(())
    }

    fn moves(&self) -> u64 {
        self.games.iter().map(|game| game.end.moves()).sum()
    }

    /// The kinds of record that hold but that a reader should know of: each one's name in JSON, its number and its words.
    fn remarks(&self) -> [(&str, usize, &str); 3] {
        let claimed = self.reports.iter().flat_map(|report| &report.finished);
        let claimed = HashSet::<_>::from_iter(claimed.map(|game| (game.seed, game.moves)));
        let count = |is_so: &dyn Fn(&Replayed) -> bool| self.games.iter().filter(|game| is_so(game)).count();
        let is_left_out = |game: &Replayed| {
            !claimed.is_empty() && !claimed.contains(&(game.start.seed().get(), game.end.moves()))
        };
        let is_set = |Replayed { start, .. }: &Replayed| *start != Game::new(*start.rules(), start.seed());
        [
            ("from_set_boards", count(&is_set), "from a board that was set"),
            ("with_undo", count(&|game| game.has_undo), "with moves taken back"),
            ("in_no_result", count(&is_left_out), "in no result, as an interrupted game is"),
        ]
    }

    pub fn json(&self) -> String {
        let mut fields = json!({
            "holds": self.faults.is_empty(), "records": self.games.len(), "moves": self.moves(),
            "faults": self.faults, "reports": self.reports,
        });
        self.remarks().into_iter().for_each(|(name, count, _)| fields[name] = count.into());
        fields.to_string()
    }

    pub fn text(&self) -> String {
        let remarks = self.remarks().into_iter().filter(|&(_, count, _)| count > 0);
        let held = format!(
            "True to their seeds and the rules: {}, {}{}.",
            counted(self.games.len() as u64, "record"),
            counted(self.moves(), "move"),
            String::from_iter(remarks.map(|(_, count, words)| format!("; {count} {words}")))
        );
        let faults = self.faults.iter().map(|fault| format!("{}: {}", fault.file, fault.cause));
        let reports = String::from_iter(self.reports.iter().map(|report| report.text() + "\n\n"));
        reports + &printable_lines(Some(held).filter(|_| !self.games.is_empty()).into_iter().chain(faults))
    }
}

fn files_at(path: &Path) -> Result<Vec<PathBuf>> {
    if path == Path::new("-") || !path.metadata().map_err(|error| files::cannot_read(path, error))?.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut found = files::in_folder(path)?;
    found.retain(|path| {
        has_ending(path, "2048") || path.ends_with(proof::RESULTS_FILE) || path.ends_with(proof::REPORT_FILE)
    });
    if found.is_empty() {
        return Err(bad_input(format!("the folder {path:?} holds no file that ends in .2048")));
    }
    Ok(found)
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
    let mut stages = Stages::default();
    let record = Record::parse_seeded(&read(path)?, &mut |board| stages.see(board))?;
    let (start, end) = (*record.start(), *record.end());
    stages.see(end.board());
    ensure!(
        start.score() == 0,
        "it starts with {}, which no move of it scored",
        counted(start.score(), "point")
    );
    Ok(Replayed { path: path.into(), start, end, stages, has_undo: record.help().undo })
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
            && (claim.stages.is_empty()
                || claim.stages == game.stages.clone().end(claim.ending == Ending::GameOver))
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
    bail!("the game of seed {seed} did not have the ending or the stages that it claims")
}
