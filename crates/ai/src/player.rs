use std::time::Duration;

use twenty48_boards::Cells;
use twenty48_game::Direction;

use crate::{Decision, Pace, Turn};

/// An AI, set up for one set of rules.
///
/// Unless the turn is timed or stopped, the decision depends on the turn's board and seed alone.
pub trait Player: Send {
    fn decide(&mut self, turn: &Turn) -> Decision;

    /// How it spreads its time over a game, for this mean per move.
    fn pace(&self, mean: Duration) -> Pace {
        Pace::new(mean)
    }

    /// A faster way to the best moves of its untimed decisions, for a caller that has no use for values.
    fn reflex(&mut self) -> Option<&mut dyn Reflex> {
        None
    }
}

/// A third game would push the others' weights out of the cache.
pub const REFLEX_SEATS: usize = 2;

/// A 4×4 player that mostly waits for memory. It plays a game at each seat, and fetches for one while another moves.
pub trait Reflex {
    /// Starts on a seat's next board.
    fn look(&mut self, seat: usize, board: Cells);
    /// The move from that board. `None` if there is none, or if it takes a whole decision.
    fn pick(&self, seat: usize) -> Option<Pick>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pick {
    pub direction: Direction,
    pub simulated_moves: u64,
}
