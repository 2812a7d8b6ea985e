use std::path::PathBuf;

use twenty48_game::{Seed, Size, SpawnOdds};
use twenty48_network::{Error, Labels, Patterns, Shape, Stages};
use twenty48_train::{Budget, TrainingRecipe};

use crate::options::{Threads, parse_count, within};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  twenty48 train --out quick.safetensors --minutes 5
  twenty48 train --out fours.safetensors --spawn 2:80,4:20 --moves 2G
  twenty48 train --out five.safetensors --size 5 --minutes 5
  twenty48 arena --weights quick.safetensors --depth 1 --games 1000")]
pub struct Options {
    /// The network to make. FILE.checkpoint, FILE.csv and FILE.svg are written beside it
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// Moves to train on, as 500000, 5e5, 500k, 20M or 3G
    #[arg(long, value_name = "N", default_value = "3G", value_parser = parse_count)]
    moves: u64,
    /// Minutes to train for, instead of a number of moves
    #[arg(long, value_name = "M", conflicts_with = "moves", value_parser = within(0.001..=1e6))]
    minutes: Option<f64>,
    /// Seconds between checkpoints
    #[arg(long, value_name = "SECONDS", default_value_t = 120.0, value_parser = within(0.0..=1e6))]
    pub checkpoint_every: f64,
    /// New tiles and their odds in percent
    #[arg(long, value_name = "ODDS", default_value_t)]
    spawn: SpawnOdds,
    /// The board, of up to 32 cells: 3, or 3x4 for 3 rows of 4
    #[arg(long, default_value_t)]
    size: Size,
    /// Seeds the games. One thread and a number of moves then always make the same network
    #[arg(long, default_value_t)]
    seed: Seed,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    method: Method,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Recipe")]
struct Method {
    /// 5x4, 4x5, 4x6, 6x6 or 8x6 (patterns x cells; + adds three of 4 cells), or your own, with cells from 0 to 9 and a on: 012345,456789 [default: 4x6+, or a set that fits the size]
    #[arg(long)]
    patterns: Option<String>,
    /// Tell large tiles apart by their value, not only by their order
    #[arg(long)]
    exact_tiles: bool,
    /// Separate tables from each of these on, as in 16384,24576 (a 16384 and an 8192)
    #[arg(long, value_name = "TILES", default_value = "none")]
    stages: Stages,
    /// The share of an error that one update removes, until coherence takes over
    #[arg(long, default_value_t = 0.1, value_parser = within(1e-6..=1.0))]
    rate: f64,
    /// The share of the run before each weight sets its own rate (temporal coherence); 1 is never [default: 0.01]
    #[arg(long, value_name = "SHARE", value_parser = within(0.0..=1.0))]
    coherence_from: Option<f64>,
    /// How much of a target comes from further than the next move
    #[arg(long, default_value_t = 0.5, value_parser = within(0.0..=1.0))]
    lambda: f64,
    /// What an untrained board is taken to be worth, against 1 for a typical one
    #[arg(long, default_value_t = 1.0, value_parser = within(0.0..=10.0))]
    optimism: f64,
    /// The chance that a lost game is taken up again from shortly before its end [default: 0.85]
    #[arg(long, value_name = "CHANCE", value_parser = within(0.0..=0.999))]
    restarts: Option<f64>,
    /// The share of new games that begin late, from large tiles in a snake [default: 0.8]
    #[arg(long, value_name = "SHARE", value_parser = within(0.0..=0.99))]
    late_starts: Option<f64>,
    /// The largest error that one update heeds, against 1 for a typical board's value; 0 is no limit [default: 2]
    #[arg(long, value_name = "ERROR", value_parser = within(0.0..=1000.0))]
    max_error: Option<f64>,
    /// The share by which the baseline may rise over 256 of the tiles' sum; 0 is no limit [default: 0.15]
    #[arg(long, value_name = "SHARE", value_parser = within(0.0..=1000.0))]
    max_rise: Option<f64>,
    /// For the first N moves, and at most 40% of the run, large tiles that are out of order cost value; 0 is never [default: 60M]
    #[arg(long, value_name = "N", value_parser = |text: &str| if text == "0" { Ok(0) } else { parse_count(text) })]
    orderly: Option<u64>,
    /// Plain TD(0) at a fixed rate: exact tiles, and no coherence, restarts, late starts, limits or orderly moves
    #[arg(long, conflicts_with_all = ["exact_tiles", "coherence_from", "lambda", "restarts", "late_starts", "max_error", "max_rise", "orderly"])]
    plain: bool,
}

/// The defaults that have changed between releases.
pub struct Defaults {
    labels: Labels,
    coherence_from: f64,
    restarts: f64,
    late_starts: f64,
    max_error: f64,
    max_rise: f64,
    orderly: u64,
}

const DEFAULTS: Defaults = Defaults {
    labels: Labels::Anchored,
    coherence_from: 0.01,
    restarts: 0.85,
    late_starts: 0.8,
    max_error: 2.0,
    max_rise: 0.15,
    orderly: 60_000_000,
};
/// Its games reach every tile soon enough, and no rank needs another's digit.
const SMALL_BOARD_DEFAULTS: Defaults =
    Defaults { labels: Labels::Exact, restarts: 0.5, late_starts: 0.0, orderly: 0, ..DEFAULTS };
const LARGE_BOARD_DEFAULTS: Defaults = Defaults { restarts: 0.0, orderly: 0, max_rise: 0.0, ..DEFAULTS };
/// A checkpoint that was begun with any of these goes on under the command that began it.
pub const EARLIER_DEFAULTS: [Defaults; 3] = [
    Defaults {
        labels: Labels::Ordered,
        coherence_from: 0.3,
        restarts: 0.96,
        late_starts: 0.0,
        max_error: 0.0,
        max_rise: 0.0,
        orderly: 0,
    },
    Defaults { max_error: 0.0, max_rise: 0.0, orderly: 0, ..DEFAULTS },
    Defaults { max_rise: 0.0, orderly: 0, ..DEFAULTS },
];

impl Options {
    pub fn defaults(&self) -> &'static Defaults {
        match self.size.cells() {
            _ if self.size == Size::CLASSIC => &DEFAULTS,
            ..=16 => &SMALL_BOARD_DEFAULTS,
            _ => &LARGE_BOARD_DEFAULTS,
        }
    }

    pub fn recipe(&self, defaults: &Defaults) -> Result<TrainingRecipe, Error> {
        let (method, size) = (&self.method, self.size);
        Shape::check_size(size)?;
        let patterns =
            method.patterns.as_ref().map_or(Ok(Patterns::usual(size)), |text| Patterns::read(text, size))?;
        let unless_plain = |value: f64, plain: f32| if method.plain { plain } else { value as f32 };
        let coherence_from =
            Some(unless_plain(method.coherence_from.unwrap_or(defaults.coherence_from), 1.0))
                .filter(|&from| from < 1.0);
        let labels = if method.exact_tiles || method.plain { Labels::Exact } else { defaults.labels };
        Ok(TrainingRecipe {
            shape: Shape { size, patterns, labels, stages: method.stages.clone() },
            spawn: self.spawn.to_string(),
            budget: self.minutes.map_or(Budget::Moves(self.moves), Budget::Minutes),
            rate: method.rate as f32,
            coherence_from,
            lambda: unless_plain(method.lambda, 0.0),
            optimism: method.optimism as f32,
            restarts: unless_plain(method.restarts.unwrap_or(defaults.restarts), 0.0),
            late_starts: unless_plain(method.late_starts.unwrap_or(defaults.late_starts), 0.0),
            max_error: Some(unless_plain(method.max_error.unwrap_or(defaults.max_error), 0.0))
                .filter(|&most| most > 0.0),
            max_rise: Some(unless_plain(method.max_rise.unwrap_or(defaults.max_rise), 0.0))
                .filter(|&most| most > 0.0),
            orderly_moves: if method.plain { 0 } else { method.orderly.unwrap_or(defaults.orderly) },
            seed: self.seed.get(),
        })
    }
}
