//! The network on boards other than 4×4.

use std::time::Duration;

use twenty48_boards::{Geometry, Grid, VectorBoard};
use twenty48_game::{Board, Direction};

use super::search::NetworkSearch;
use crate::{Decision, Pace, Player, Turn};

/// The search keeps the sum of the tiles in 32 bits.
const TOP_RANK: u8 = 26;

pub(super) struct OtherSize {
    pub search: NetworkSearch,
    pub geometry: Geometry,
    /// A network for 3×4 plays 4×3 too.
    pub is_transposed: bool,
}

impl Player for OtherSize {
    fn pace(&self, mean: Duration) -> Pace {
        Pace::uneven(mean)
    }

    fn decide(&mut self, turn: &Turn) -> Decision {
        let real = if self.is_transposed { transposed(turn.board) } else { Grid::of(turn.board.ranks()) };
        let seen = real.downgraded(TOP_RANK);
        let mut decision = self.search.run(&self.geometry, seen, [true; 4], turn);
        if !self.search.network.shape().is_for_room() {
            self.search.convert_to_points(&self.geometry, &mut decision, &real, &seen);
        }
        for rated in decision.moves.iter_mut().filter(|_| self.is_transposed) {
            rated.direction = Direction::ALL[3 - rated.direction as usize];
        }
        decision
    }
}

fn transposed(board: &Board) -> Grid {
    let (size, mut grid) = (board.size(), Grid::default());
    for (cell, &rank) in board.ranks().iter().enumerate() {
        grid.0[cell % size.columns() * size.rows() + cell / size.columns()] = rank;
    }
    grid
}
