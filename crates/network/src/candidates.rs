//! Play without search, in two steps, so that the caller can do other work while the weights arrive from memory.

use fearless_simd::{Level, dispatch};
use twenty48_boards::Cells;
use twenty48_game::Direction;

use crate::{
    Network,
    lookup::{Addresses, Lookup},
    network::Kind,
};

/// A board's slides, and where their weights are.
#[derive(Clone)]
pub struct Candidates {
    board: Cells,
    slides: [Cells; 4],
    legal: [bool; 4],
    addresses: [Addresses; 4],
}

impl Default for Candidates {
    /// At the empty board.
    fn default() -> Self {
        let (board, slides, legal) = Default::default();
        Self { board, slides, legal, addresses: [[0; _]; _] }
    }
}

impl Candidates {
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

    /// Among the `allowed` moves, the first with the highest of [`Rater::values`](crate::Rater::values). A cache would cost
    /// more than it saves.
    pub fn best(&self, network: &Network, allowed: [bool; 4]) -> Option<Direction> {
        let lookup = Lookup::new(network);
        let reached = network.kind.reached(&self.board);
        let (mut best, mut best_value) = (0, f32::NEG_INFINITY);
        for (direction, (slide, addresses)) in self.slides.iter().zip(&self.addresses).enumerate() {
            if self.legal[direction] && allowed[direction] {
                let sum = lookup.sum(addresses);
                let value = match network.kind {
                    Kind::Points { .. } => sum + (slide.points_made() - reached) as i64 as f32,
                    Kind::Relative { .. } => network.kind.to_come(sum, reached as u32),
                };
                best = std::hint::select_unpredictable(value > best_value, direction, best);
                best_value = best_value.max(value);
            }
        }
        (best_value > f32::NEG_INFINITY).then_some(Direction::ALL[best])
    }
}
