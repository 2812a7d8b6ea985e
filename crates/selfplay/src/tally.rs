//! How often the trainer's own play fails a stage. It shows progress long before whole games do.

use fearless_simd::prelude::*;
use serde::{Deserialize, Serialize};
use twenty48_boards::Cells;
use twenty48_neural::{Failures, inputs::LARGE};

/// A tally of a whole run remembers about this many of its pieces.
const MEMORY: f64 = 40_000.0;
/// With fewer stages of a kind, the share failed is mostly luck.
const ENOUGH_STAGES: f64 = 200.0;
/// The stages past the 32768 are common in training, but rare in games. Only the hardest kind is counted there.
const STAGE_OF_32768: u64 = 64;

/// By the number of large tiles: the growth of the tiles' sum, and the games lost.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Tally([[f64; 2]; Failures::MOST_LARGE_TILES + 1]);

impl Tally {
    #[inline(always)]
    pub fn count<S: Simd>(&mut self, simd: S, afterstate: &Cells, new_rank: u8, is_lost: bool) {
        let stage = afterstate.sum_from(LARGE) >> LARGE;
        let tiles = afterstate.vector(simd).simd_ge(LARGE).to_bitmask().count_ones();
        // The merges that end a stage belong to it.
        let stage = if tiles == stage.count_ones() { stage } else { stage - 1 };
        let kind = Failures::kind_of(stage);
        if stage < STAGE_OF_32768 || kind == Failures::MOST_LARGE_TILES {
            let [growth, losses] = &mut self.0[kind];
            *growth += f64::from(1_u32 << new_rank);
            *losses += f64::from(is_lost);
        }
    }

    pub fn follow(&mut self, piece: &Self) {
        for (total, more) in self.0.as_flattened_mut().iter_mut().zip(piece.0.as_flattened()) {
            *total += more - *total / MEMORY;
        }
    }

    pub fn add(&mut self, other: &Self) {
        for (total, more) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *total += more;
        }
    }

    /// Takes from `other` the kinds of stage that it has too few of.
    pub fn or(&self, other: &Self) -> Self {
        let is_enough = |[growth, _]: [f64; 2]| growth >= ENOUGH_STAGES * f64::from(1 << LARGE);
        Self(std::array::from_fn(|kind| if is_enough(self.0[kind]) { self.0[kind] } else { other.0[kind] }))
    }

    /// A kind of stage that it has hardly played counts as failed.
    pub fn failures(&self) -> Failures {
        let losses_in_a_stage =
            |[growth, losses]: [f64; 2]| f64::from(1 << LARGE) * (losses + 0.1) / (growth + 1.0);
        Failures(self.0.map(|counts| (1.0 - (-losses_in_a_stage(counts)).exp()).clamp(0.0, 1.0) as f32))
    }
}
