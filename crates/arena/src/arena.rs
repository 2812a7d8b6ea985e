//! Which games are to be played.

use anyhow::Result;
use twenty48_ai::arrangement::LARGE_RANK;
use twenty48_game::{Board, Game, Record, Rules, Seed, Size};
use twenty48_system::failure::bad_input;

use crate::{Ending, OnIllegal};

/// Games on boards larger than 4×4 hardly ever end.
const LARGE_BOARD_MAX_MOVES: u64 = 5000;

/// The games that every player is to play. Game `i` has the seed `first_seed + i`.
#[derive(Clone, Debug)]
pub struct Arena {
    pub rules: Rules,
    pub first_seed: Seed,
    pub games: u64,
    /// Where every game starts, instead of with two new tiles.
    pub start: Option<Board>,
    /// At most [`Record::MAX_MOVES`] if `record` is set.
    pub max_moves: u64,
    pub stop_at_rank: Option<u8>,
    pub record: bool,
    pub on_illegal: OnIllegal,
}

impl Arena {
    pub const MAX_GAMES: u64 = 10_000_000;

    /// Whole games from the usual start, unrecorded.
    pub fn new(rules: Rules, first_seed: Seed, games: u64) -> Self {
        let is_large = rules.size().cells() > Size::CLASSIC.cells();
        let max_moves = if is_large { LARGE_BOARD_MAX_MOVES } else { Record::MAX_MOVES };
        Self {
            rules,
            first_seed,
            games,
            start: None,
            max_moves,
            stop_at_rank: None,
            record: false,
            on_illegal: OnIllegal::Stop,
        }
    }

    pub(crate) fn new_game(&self, seed: Seed) -> Game {
        let from_board =
            |board| Game::resume(self.rules, seed, board, 0, 0).expect("the start fits the rules");
        self.start.map_or_else(|| Game::new(self.rules, seed), from_board)
    }

    /// Why a game that stands like this is over, if it is.
    pub(crate) fn ending(&self, game: &Game) -> Option<Ending> {
        self.cut(game).or_else(|| game.board().is_dead().then_some(Ending::GameOver))
    }

    /// The game's ending if it has reached one of the limits, and otherwise `None`.
    pub(crate) fn cut(&self, game: &Game) -> Option<Ending> {
        let limit = if self.has_made_its_tile(game.board()) {
            Ending::StopAt
        } else if game.moves() >= self.max_moves {
            Ending::MaxMoves
        } else {
            return None;
        };
        // From a board with larger tiles, only the ending tells that the tile was made.
        let must_tell = limit == Ending::StopAt && self.start.is_some();
        Some(if game.board().is_dead() && !must_tell { Ending::GameOver } else { limit })
    }

    /// Games that stop at a smaller tile can fail a stage, but never pass one.
    pub(crate) fn has_stages(&self) -> bool {
        self.stop_at_rank.is_none_or(|rank| rank >= LARGE_RANK)
    }

    /// Whether a game has made the tile at which it is to stop. Those that it started with do not count.
    pub(crate) fn has_made_its_tile(&self, board: &Board) -> bool {
        let Some(least) = self.stop_at_rank else { return false };
        board.sum_from(least) > self.start.map_or(0, |start| start.sum_from(least))
    }

    /// Refuses options that do not fit together. A front end has checked that there are games and moves to play.
    pub fn checked(self) -> Result<Self> {
        if self.record && self.max_moves > Record::MAX_MOVES {
            return Err(bad_input(format!(
                "a record holds at most {} moves: lower the max moves",
                Record::MAX_MOVES
            )));
        }
        if let Some(board) = self.start {
            Game::resume(self.rules, self.first_seed, board, 0, 0).map_err(bad_input)?;
            if board.is_dead() {
                return Err(bad_input("no move is legal on that board"));
            }
        }
        Seed::new(self.first_seed.get() + self.games - 1)
            .map_err(|error| bad_input(format!("the last game's seed: {error}")))?;
        Ok(self)
    }
}
