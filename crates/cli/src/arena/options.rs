use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;
use twenty48_game::{Record, Seed, Size, parse_tile};
use twenty48_lab::Arena;

use crate::{
    choice::{Choice, PlayerOptions},
    failure::bad_input,
    options::RulesOptions,
};

/// Games on boards larger than 4×4 hardly ever end.
const LARGE_BOARD_MAX_MOVES: u64 = 5000;
const MAX_GAMES: u64 = 10_000_000;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  twenty48 arena --ai monte-carlo --simulations 1000 --games 100
  twenty48 arena --time 0.2 --games 20 --seed 7 --json
  twenty48 arena --size 5 --stop-at 8192 --record games
  twenty48 arena --ai network,expectimax --time 0.01,0.1 --games 50 --chart strength.svg
  twenty48 arena --games 500 --seed 500 --results b.jsonl
  twenty48 arena --merge a.jsonl b.jsonl

Lists after --ai, --depth, --simulations, --time and --set, and several --weights, compare every combination.")]
pub struct Options {
    /// Games to play
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    pub games: u64,
    /// The first game's seed; game i has this plus i
    #[arg(long, default_value_t)]
    seed: Seed,
    /// Write each game to a file in DIR
    #[arg(long, value_name = "DIR")]
    pub record: Option<PathBuf>,
    /// Cut each game after N moves [default: 5000 on boards of more than 16 cells]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    max_moves: Option<u64>,
    /// Cut each game when it makes TILE
    #[arg(long, value_name = "TILE", value_parser = parse_tile)]
    stop_at: Option<u8>,
    /// Add each game's result to FILE as it ends. Games that are there already are not played again
    #[arg(long, value_name = "FILE")]
    pub results: Option<PathBuf>,
    /// Play nothing, and report on all games in these files of results
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["games", "seed", "record", "max_moves", "stop_at", "results", "size", "spawn", "goal"])]
    #[arg(conflicts_with_all = ["ai", "depth", "simulations", "time", "set", "weights"])]
    pub merge: Vec<PathBuf>,
    /// Draw score against time per move, as SVG
    #[arg(long, value_name = "FILE")]
    pub chart: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub player: PlayerOptions,
    #[command(flatten)]
    pub rules: RulesOptions,
}

impl Options {
    pub fn arena(&self, choice: &Choice) -> Result<Arena> {
        let is_large = choice.recipe.rules.size().cells() > Size::CLASSIC.cells();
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
            recipe: choice.recipe.clone(),
            first_seed: self.seed,
            games: self.games,
            start: None,
            time: choice.time,
            max_moves,
            stop_at_rank: self.stop_at,
            record: self.record.is_some(),
        })
    }
}
