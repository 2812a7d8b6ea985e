//! How often the trainer's own play fails a stage. It shows progress long before whole games do.

use fearless_simd::prelude::*;
use serde::{Deserialize, Serialize};
use twenty48_boards::Cells;
use twenty48_neural::{Failures, inputs::LARGE};

/// A tally of a whole run remembers about this many of its pieces.
const MEMORY: f64 = 40_000.0;
/// What was known before the games counts as much as this many stages of each kind.
const PRIOR_STAGES: f32 = 20.0;
/// The stages past the 32768 are common in training, but rare in games. Only the hardest kind is counted there.
const STAGE_OF_32768: u64 = 64;

/// By the number of large tiles: the growth of the tiles' sum, and the games lost.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Tally([[f64; 2]; Failures::MOST_LARGE_TILES + 1]);

impl Tally {
    #[inline(always)]
    pub fn count<S: Simd>(&mut self, simd: S, afterstate: &Cells, new_rank: u8, is_lost: bool) {
        let stage = stage_in_hand(simd, afterstate);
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

    /// A kind of stage that it has hardly played counts as failed.
    pub fn failures(&self) -> Failures {
        let losses_in_a_stage =
            |[growth, losses]: [f64; 2]| f64::from(1 << LARGE) * (losses + 0.1) / (growth + 1.0);
        Failures(self.0.map(|counts| (1.0 - (-losses_in_a_stage(counts)).exp()).clamp(0.0, 1.0) as f32))
    }
}

/// The merges that end a stage belong to it.
#[inline(always)]
pub(crate) fn stage_in_hand<S: Simd>(simd: S, board: &Cells) -> u64 {
    let stage = board.sum_from(LARGE) >> LARGE;
    let tiles = board.vector(simd).simd_ge(LARGE).to_bitmask().count_ones();
    if tiles == stage.count_ones() { stage } else { stage - 1 }
}

/// Of whole games that were lost in these stages. `prior` speaks for the kinds of stage that few of them reached.
pub(crate) fn failures_of_games(last_stages: impl Iterator<Item = u64>, prior: Failures) -> Failures {
    let (mut failed, mut played) = (prior.0.map(|share| share * PRIOR_STAGES), prior.0.map(|_| PRIOR_STAGES));
    for last in last_stages {
        failed[Failures::kind_of(last)] += 1.0;
        (0..=last).for_each(|stage| played[Failures::kind_of(stage)] += 1.0);
    }
    Failures(std::array::from_fn(|kind| failed[kind] / played[kind]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_give_the_share_failed_of_the_stages_that_they_reach() {
        // Stages 1, 2 and 4 have one large tile, and stage 3 has two.
        let games = [3, 4].into_iter().cycle().take(20_000);
        let Failures(found) = failures_of_games(games, Failures([0.9; 8]));
        for (found, expected) in found.into_iter().zip([0.0, 0.2, 0.5, 0.9]) {
            assert!((found - expected).abs() < 0.002, "{found} is not {expected}");
        }
    }
}
