use std::time::Duration;

use serde::Serialize;
use twenty48_game::{Board, Direction};

use crate::{Pace, Turn};

/// An AI, set up for one set of rules. Autoplay, hints and the arena all go through this.
///
/// Unless the turn is timed or stopped, the decision depends on the turn's board and seed alone.
pub trait Player: Send {
    fn decide(&mut self, turn: &Turn) -> Decision;

    /// What it would value a move from `board` that loses the game at once. Without that, values give no measure of
    /// how bad a move is.
    fn value_of_losing(&self, _board: &Board) -> Option<f64> {
        None
    }

    /// How it spreads its time over a game, for this mean per move.
    fn pace(&self, mean: Duration) -> Pace {
        Pace::new(mean)
    }
}

/// What a player's values measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    Points,
    /// Only the order of the values means anything.
    Heuristic,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct MoveValue {
    pub direction: Direction,
    pub value: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    /// The legal moves, best first. Empty when the game is over.
    pub moves: Vec<MoveValue>,
    /// Legal moves made inside rollouts or search.
    pub simulated_moves: u64,
    /// The depth that a search completed.
    pub depth: Option<u32>,
    /// The rollouts played for each move.
    pub simulations: Option<u64>,
    /// The stop signal came before the depth or simulations asked for were done.
    pub cut_short: bool,
}

impl Decision {
    /// Ranks the legal moves. Ties go to the earlier of up, right, down and left.
    pub fn new(values: impl IntoIterator<Item = (Direction, f64)>, simulated_moves: u64) -> Self {
        let mut moves: Vec<_> =
            values.into_iter().map(|(direction, value)| MoveValue { direction, value }).collect();
        moves.sort_unstable_by(|a, b| b.value.total_cmp(&a.value).then(a.direction.cmp(&b.direction)));
        Self { moves, simulated_moves, depth: None, simulations: None, cut_short: false }
    }

    pub fn best(&self) -> Option<Direction> {
        self.moves.first().map(|best| best.direction)
    }
}
