//! The options that say which games are played.

use anyhow::Result;
use clap::value_parser;
use twenty48_arena::Arena;
use twenty48_game::{Seed, parse_tile};

use crate::{board_input::read_sure_board, choice::PlayerOptions, options::RulesOptions};

#[derive(clap::Args)]
pub struct GamesOptions {
    /// Games to play
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u64).range(1..=Arena::MAX_GAMES))]
    pub games: u64,
    /// The first game's seed; game i has this plus i
    #[arg(long, default_value_t)]
    seed: Seed,
    /// Start every game from this board, with the player to move
    #[arg(long)]
    board: Option<String>,
    /// Cut each game after N moves [default: 5000 on boards of more than 16 cells]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    max_moves: Option<u64>,
    /// Cut each game when it makes TILE
    #[arg(long, value_name = "TILE", value_parser = parse_tile)]
    stop_at: Option<u8>,
}

impl GamesOptions {
    /// It has still to be [`Arena::checked`].
    pub fn arena(&self, rules: &RulesOptions, player: &PlayerOptions) -> Result<Arena> {
        let start = self.board.as_ref().map(|text| read_sure_board(text, rules.size)).transpose()?;
        let size = start.map(|board| board.size()).or(rules.size);
        let size = size.map_or_else(|| player.size(), Ok)?;
        let usual = Arena::new(rules.rules(size)?, self.seed, self.games);
        let max_moves = self.max_moves.unwrap_or(usual.max_moves);
        Ok(Arena { start, max_moves, stop_at_rank: self.stop_at, ..usual })
    }
}
