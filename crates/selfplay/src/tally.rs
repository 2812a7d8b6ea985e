//! How often the trainer's own play fails a stage. It shows progress long before whole games do.

use fearless_simd::prelude::*;
use twenty48_boards::Cells;
use twenty48_neural::inputs::LARGE;

const MOST_LARGE_TILES: usize = 7;
/// A tally of a whole run remembers about this many of its pieces.
const MEMORY: f64 = 20_000.0;

/// By the number of large tiles: the growth of the tiles' sum, and the games lost.
#[derive(Default)]
pub struct Tally([[f64; 2]; MOST_LARGE_TILES + 1]);

impl Tally {
    #[inline(always)]
    pub(crate) fn count<S: Simd>(&mut self, simd: S, afterstate: &Cells, new_rank: u8, is_lost: bool) {
        let stage = afterstate.sum_from(LARGE) >> LARGE;
        let tiles = afterstate.vector(simd).simd_ge(LARGE).to_bitmask().count_ones();
        // The merges that end a stage belong to it.
        let stage = if tiles == stage.count_ones() { stage } else { stage - 1 };
        let [growth, losses] = &mut self.0[MOST_LARGE_TILES.min(stage.count_ones() as usize)];
        *growth += f64::from(1_u32 << new_rank);
        *losses += f64::from(is_lost);
    }

    pub(crate) fn follow(&mut self, piece: &Self) {
        for (total, more) in self.0.as_flattened_mut().iter_mut().zip(piece.0.as_flattened()) {
            *total += more - *total / MEMORY;
        }
    }

    /// The share of recent stages with this many large tiles that it failed.
    pub fn failed(&self, large_tiles: usize) -> f64 {
        let [growth, losses] = self.0[large_tiles];
        1.0 - (-f64::from(1 << LARGE) * losses / growth.max(1.0)).exp()
    }
}
