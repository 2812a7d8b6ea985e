use std::path::PathBuf;

use twenty48_game::{Seed, Size, SpawnOdds};
use twenty48_network::{Error, Labels, Patterns, Shape, Stages};
use twenty48_neural::Widths;
use twenty48_train::{Budget, TrainingRecipe};

use crate::{
    failure::bad_input,
    options::{Threads, parse_count, within},
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  twenty48 train --out quick.safetensors --minutes 5
  twenty48 train --out fours.safetensors --spawn 2:80,4:20 --moves 2G
  twenty48 train --out five.safetensors --size 5 --minutes 5
  twenty48 train --out neural.safetensors --neural --minutes 10
  twenty48 arena --weights quick.safetensors --depth 1 --games 1000")]
pub struct Options {
    /// The network to make. FILE.checkpoint, FILE.csv and FILE.svg are written beside it. With a checkpoint there, this option alone resumes the run
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// Train a neural network for 4x4, instead of n-tuples
    #[arg(long)]
    pub neural: bool,
    /// The units in each of its layers, in steps of 128 [default: 384,256,128]
    #[arg(long, value_name = "UNITS", requires = "neural")]
    widths: Option<Widths>,
    /// Train this neural network further, or for other odds; `embedded` is the one that ships
    #[arg(long, value_name = "FILE", requires = "neural", conflicts_with = "widths")]
    pub from: Option<PathBuf>,
    /// Moves to train on, as 500000, 5e5, 500k, 20M or 3G [default: 3G, or 1800M with --neural]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    moves: Option<u64>,
    /// Minutes to train for, instead of a number of moves
    #[arg(long, value_name = "M", conflicts_with = "moves", value_parser = within(0.001..=1e6))]
    minutes: Option<f64>,
    /// Seconds between checkpoints
    #[arg(long, value_name = "SECONDS", default_value_t = 120.0, value_parser = within(0.0..=1e6))]
    pub checkpoint_every: f64,
    /// New tiles and their odds in percent [default: 2:90,4:10]
    #[arg(long, value_name = "ODDS")]
    spawn: Option<SpawnOdds>,
    /// The board, of up to 32 cells: 3, or 3x4 for 3 rows of 4 [default: 4]
    #[arg(long)]
    size: Option<Size>,
    /// Seeds the games. One thread and a number of moves then make the same network on the same kind of CPU, unless resumed [default: 0]
    #[arg(long)]
    seed: Option<Seed>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    method: Method,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Advanced, for n-tuples")]
#[command(mut_args = |arg| {
    let is_advanced = arg.get_help_heading() == Some("Advanced, for n-tuples");
    arg.hide_short_help(is_advanced)
})]
struct Method {
    /// 5x4, 4x5, 4x6, 6x6 or 8x6 (patterns x cells; + adds three of 4 cells), or your own, with cells from 0 to 9 and a on: 012345,456789 [default: 4x6+, or a set that fits the size]
    #[arg(long)]
    patterns: Option<String>,
    /// Tell large tiles apart by their value, not only by their order
    #[arg(long)]
    exact_tiles: bool,
    /// A separate set of weights from each of these on, as in 16384,24576 (a 16384 and an 8192)
    #[arg(long, value_name = "TILES")]
    stages: Option<Stages>,
    /// The share of an error that one update removes, until coherence takes over [default: 0.1]
    #[arg(long, value_parser = within(1e-6..=1.0))]
    rate: Option<f64>,
    /// The share of the run before each weight sets its own rate (temporal coherence); 1 is never [default: 0.01]
    #[arg(long, value_name = "SHARE", value_parser = within(0.0..=1.0))]
    coherence_from: Option<f64>,
    /// How much of a target comes from further than the next move [default: 0.5]
    #[arg(long, value_parser = within(0.0..=1.0))]
    lambda: Option<f64>,
    /// What an untrained board is taken to be worth, against 1 for a typical one [default: 1]
    #[arg(long, value_parser = within(0.0..=10.0))]
    optimism: Option<f64>,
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

impl Options {
    pub fn size(&self) -> Size {
        self.size.unwrap_or_default()
    }

    fn budget(&self) -> Option<Budget> {
        self.minutes.map(Budget::Minutes).or(self.moves.map(Budget::Moves))
    }

    /// As [`Self::recipe`], for a neural network.
    pub fn neural_recipe(
        &self,
        base: twenty48_selfplay::Recipe,
    ) -> anyhow::Result<twenty48_selfplay::Recipe> {
        if self.size() != Size::CLASSIC {
            return Err(bad_input(format!("a neural network is only for 4x4, not for {}", self.size())));
        }
        if self.method != Method::default() {
            return Err(bad_input("the advanced options are for n-tuples, not for a neural network"));
        }
        Ok(twenty48_selfplay::Recipe {
            widths: self.widths.clone().unwrap_or(base.widths),
            spawn: self.spawn.map_or(base.spawn, |odds| odds.to_string()),
            budget: self.budget().unwrap_or(base.budget),
            seed: self.seed.map_or(base.seed, Seed::get),
            from: base.from,
        })
    }

    /// `base` supplies whatever was not given: it is the usual recipe, or a checkpoint's own.
    pub fn recipe(&self, base: TrainingRecipe) -> Result<TrainingRecipe, Error> {
        let method = &self.method;
        let base = if method.plain { base.plain() } else { base };
        let size = self.size.unwrap_or(base.shape.size);
        let patterns = method.patterns.as_ref().map(|text| Patterns::read(text, size)).transpose()?;
        let share = |given: Option<f64>, usual: f32| given.map_or(usual, |given| given as f32);
        let unless = |off: f64, given: Option<f64>, usual| {
            given.map_or(usual, |given| (given != off).then_some(given as f32))
        };
        Ok(TrainingRecipe {
            shape: Shape {
                size,
                patterns: patterns.unwrap_or(base.shape.patterns),
                labels: if method.exact_tiles { Labels::Exact } else { base.shape.labels },
                stages: method.stages.clone().unwrap_or(base.shape.stages),
            },
            spawn: self.spawn.map_or(base.spawn, |odds| odds.to_string()),
            budget: self.budget().unwrap_or(base.budget),
            rate: share(method.rate, base.rate),
            coherence_from: unless(1.0, method.coherence_from, base.coherence_from),
            lambda: share(method.lambda, base.lambda),
            optimism: share(method.optimism, base.optimism),
            restarts: share(method.restarts, base.restarts),
            late_starts: share(method.late_starts, base.late_starts),
            max_error: unless(0.0, method.max_error, base.max_error),
            max_rise: unless(0.0, method.max_rise, base.max_rise),
            orderly_moves: method.orderly.unwrap_or(base.orderly_moves),
            seed: self.seed.map_or(base.seed, Seed::get),
        })
    }
}
