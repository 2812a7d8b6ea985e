//! Play without search, in two steps, so that the caller can do other work while the weights arrive from memory.

use fearless_simd::{Level, dispatch};
use twenty48_boards::Cells;
use twenty48_game::Direction;

use crate::{
    Cache, Network, Rater,
    lookup::{Addresses, Lookup},
};

/// A board's slides, and where their weights are.
#[derive(Clone)]
pub struct Glance {
    board: Cells,
    slides: [Cells; 4],
    legal: [bool; 4],
    addresses: [Addresses; 4],
}

impl Default for Glance {
    /// At the empty board.
    fn default() -> Self {
        let (board, slides, legal) = Default::default();
        Self { board, slides, legal, addresses: [[0; _]; _] }
    }
}

impl Glance {
    /// Starts fetching the weights of every move from `board`.
    pub fn begin(&mut self, network: &Network, level: Level, board: Cells) {
        let lookup = Lookup::new(network);
        self.board = board;
        dispatch!(level, simd => {
            (self.slides, self.legal) = board.slides(simd);
            for direction in 0..4 {
                if self.legal[direction] {
                    lookup.locate(simd, &self.slides[direction], &mut self.addresses[direction]);
                }
            }
        });
    }

    pub fn legal_moves(&self) -> u64 {
        self.legal.into_iter().map(u64::from).sum()
    }

    /// The first of the moves with the highest of [`Rater::values`].
    pub fn best(&self, network: &Network, cache: &Cache, level: Level) -> Option<Direction> {
        let rater = Rater::new(network, cache, level, &self.board);
        let (mut best, mut best_value) = (0, f32::NEG_INFINITY);
        for direction in 0..4 {
            if self.legal[direction] {
                let value = rater.slide_value(&self.slides[direction], &self.addresses[direction]);
                best = std::hint::select_unpredictable(value > best_value, direction, best);
                best_value = best_value.max(value);
            }
        }
        self.legal[best].then_some(Direction::ALL[best])
    }
}
