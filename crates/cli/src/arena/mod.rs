//! `twenty48 arena`.

mod records;
mod report;

use std::{
    io::{self, Write},
    path::PathBuf,
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use twenty48_ai::InstructionSet;
use twenty48_game::{Record, Seed, Size, parse_tile};
use twenty48_lab::{Arena, Ending, Observer, Outcome};

use self::{records::RecordFolder, report::Report};
use crate::{
    failure::bad_input,
    options::{PlayerOptions, RulesOptions},
    output::{counted, grouped, note},
};

/// Games on boards larger than 4×4 hardly ever end.
const LARGE_BOARD_MAX_MOVES: u64 = 5000;
const MAX_GAMES: u64 = 10_000_000;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  twenty48 arena --ai monte-carlo --simulations 1000 --games 100
  twenty48 arena --time 0.2 --games 20 --seed 7 --json
  twenty48 arena --size 5 --stop-at 8192 --record games")]
pub struct Options {
    /// Games to play
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    games: u64,
    /// The first game's seed; game i has this plus i
    #[arg(long, default_value_t)]
    seed: Seed,
    /// Write each game to a file in DIR
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// Cut each game after N moves [default: 5000 on boards of more than 16 cells]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    max_moves: Option<u64>,
    /// Cut each game when it makes TILE
    #[arg(long, value_name = "TILE", value_parser = parse_tile)]
    stop_at: Option<u8>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    player: PlayerOptions,
    #[command(flatten)]
    rules: RulesOptions,
}

impl Options {
    fn arena(&self) -> Result<Arena> {
        let size = self.rules.size.unwrap_or_default();
        let is_large = size.cells() > Size::CLASSIC.cells();
        let max_moves =
            self.max_moves.unwrap_or(if is_large { LARGE_BOARD_MAX_MOVES } else { Record::MAX_MOVES });
        if self.record.is_some() && max_moves > Record::MAX_MOVES {
            return Err(bad_input(format!(
                "a record holds at most {} moves: lower --max-moves",
                Record::MAX_MOVES
            )));
        }
        Seed::new(self.seed.get() + self.games - 1)
            .map_err(|error| bad_input(format!("the last game's seed: {error}")))?;
        Ok(Arena {
            recipe: self.player.recipe(self.player.kind()?, self.rules.rules(size)?)?,
            first_seed: self.seed,
            games: self.games,
            start: None,
            time: self.player.time,
            max_moves,
            stop_at_rank: self.stop_at,
            record: self.record.is_some(),
        })
    }
}

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn run(options: &Options, instructions: InstructionSet) -> Result<()> {
    let arena = options.arena()?;
    let machine = options.player.threads.machine(instructions)?;
    let records = options
        .record
        .as_deref()
        .map(|folder| RecordFolder::create(folder, arena.recipe.kind.name))
        .transpose()?;
    ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed))?;
    let progress = Progress { bar: progress_bar(arena.games)?, records, ..Progress::default() };

    let started = Instant::now();
    let outcomes = arena.run(&machine, &progress);
    let wall_time = started.elapsed();
    progress.bar.iter().for_each(ProgressBar::finish_and_clear);

    let report = Report::new(&arena, &machine, outcomes, wall_time);
    let text = if options.json { report.json().to_string() } else { report.text() };
    writeln!(io::stdout(), "{text}")?;
    report.missed_time().into_iter().for_each(note);
    match progress.failure.into_inner().expect("no thread panics with the lock") {
        Some(failure) => Err(failure),
        None if report.is_complete() => Ok(()),
        None => Err(anyhow!("interrupted before all {} were played", counted(arena.games, "game"))),
    }
}

/// `None` unless standard error is a terminal.
fn progress_bar(games: u64) -> Result<Option<ProgressBar>> {
    let style =
        ProgressStyle::with_template("{bar:24.yellow} {human_pos}/{human_len} games  {elapsed}  {wide_msg}")?;
    let bar = Some(ProgressBar::new(games).with_style(style)).filter(|bar| !bar.is_hidden());
    bar.iter().for_each(|bar| bar.enable_steady_tick(Duration::from_millis(200)));
    Ok(bar)
}

#[derive(Default)]
struct Progress {
    bar: Option<ProgressBar>,
    moves: AtomicU64,
    points: AtomicU64,
    records: Option<RecordFolder>,
    failure: Mutex<Option<anyhow::Error>>,
}

impl Observer for Progress {
    fn interrupted(&self) -> bool {
        INTERRUPTED.load(Relaxed)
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
        if let Some(Err(failure)) =
            self.records.as_ref().zip(record).map(|(folder, record)| folder.save(record))
        {
            self.failure.lock().expect("no thread panics with the lock").get_or_insert(failure);
            INTERRUPTED.store(true, Relaxed);
        }
    }
}
