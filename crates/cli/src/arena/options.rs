use std::path::PathBuf;

use anyhow::Result;
use clap::{builder::ArgPredicate, value_parser};
use twenty48_arena::Arena;
use twenty48_coach::Level;
use twenty48_game::{Seed, parse_tile};

use crate::{
    board_input::read_sure_board,
    choice::PlayerOptions,
    engine::CommandLine,
    failure::bad_input,
    files,
    options::{RulesOptions, level_names, within},
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  twenty48 arena --ai monte-carlo --simulations 1000 --games 100
  twenty48 arena --time 0.2 --games 20 --seed 7 --json
  twenty48 arena --size 5 --stop-at 8192 --record games
  twenty48 arena --ai network,expectimax --time 0.01,0.1 --games 50 --chart strength.svg
  twenty48 arena --games 500 --seed 500 --results b.jsonl
  twenty48 arena --ai weighted --engine \"python3 my_bot.py\" --games 100
  twenty48 arena --ai weighted --set space=10,40 --sprt 5
  twenty48 arena --board \"64 32 16 0/2 4 0 0\" --games 1000
  twenty48 arena --level casual --games 1000 --stop-at 2048
  twenty48 arena --merge a.jsonl b.jsonl

Lists after --ai, --level, --depth, --simulations, --time and --set, and several --weights, compare every combination.")]
pub struct Options {
    /// Games to play; with --sprt, the most to play [default there: 1000000]
    #[arg(default_value_if("sprt", ArgPredicate::IsPresent, "1000000"))]
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u64).range(1..=Arena::MAX_GAMES))]
    pub games: u64,
    /// Of two players, play until the second is clearly better than the first, or clearly not PERCENT better
    #[arg(long, value_name = "PERCENT", value_parser = within(0.01..=1000.0), conflicts_with = "merge")]
    pub sprt: Option<f64>,
    /// The first game's seed; game i has this plus i
    #[arg(long, default_value_t)]
    seed: Seed,
    /// Start every game from this board, with the player to move
    #[arg(long)]
    board: Option<String>,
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
    /// A program that reads a board a line and answers each with a move, as `hint --each -` does; may be repeated
    #[arg(long, value_name = "CMD")]
    pub engine: Vec<CommandLine>,
    /// The player of one of the coach's levels; may be a list
    #[arg(long, value_parser = level_names(), value_delimiter = ',')]
    pub level: Vec<Level>,
    /// The longest that an engine may take over one move; its first includes its start
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = within(0.001..=1e6), requires = "engine")]
    pub timeout: f64,
    /// Play nothing, and report on all games in these files of results
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["games", "seed", "board", "record", "max_moves", "stop_at", "results", "size", "spawn", "goal"])]
    #[arg(conflicts_with_all = ["ai", "depth", "simulations", "time", "set", "weights", "engine", "level"])]
    pub merge: Vec<PathBuf>,
    /// Draw score against the setting that was swept, or else against time per move, as SVG
    #[arg(long, value_name = "FILE")]
    pub chart: Option<PathBuf>,
    /// Write a row for each game
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub player: PlayerOptions,
    #[command(flatten)]
    pub rules: RulesOptions,
}

impl Options {
    pub fn check_files_differ(&self) -> Result<()> {
        let written = [("csv", &self.csv), ("chart", &self.chart), ("results", &self.results)];
        let written = Vec::from_iter(written.iter().filter_map(|(name, path)| Some((*name, path.as_ref()?))));
        for (place, &(name, path)) in written.iter().enumerate() {
            let mut others =
                written[place + 1..].iter().copied().chain(self.merge.iter().map(|path| ("merge", path)));
            if let Some((other, _)) =
                others.find(|(_, other)| files::resolved(other) == files::resolved(path))
            {
                return Err(bad_input(format!("--{name} and --{other} name the same file")));
            }
        }
        Ok(())
    }

    pub fn arena(&self) -> Result<Arena> {
        let start = self.board.as_ref().map(|text| read_sure_board(text, self.rules.size)).transpose()?;
        let size = start.map(|board| board.size()).or(self.rules.size);
        let size = size.map_or_else(|| self.player.size(), Ok)?;
        let usual = Arena::new(self.rules.rules(size)?, self.seed, self.games);
        let max_moves = self.max_moves.unwrap_or(usual.max_moves);
        Arena { start, max_moves, stop_at_rank: self.stop_at, record: self.record.is_some(), ..usual }
            .checked()
    }
}
