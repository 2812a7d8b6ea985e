//! Tells players apart in few games, by taking the luck of the new tiles out of their losses.
//!
//! A tile's luck is the risk that a network sees after it, less the mean of that over all the tiles that might have come.
//! Its expectation is 0 whatever the network says, so a poor network widens the interval but cannot flatter a player.

use std::sync::Arc;

use anyhow::Result;
use fearless_simd::{Level, dispatch};
use rand_xoshiro::{SplitMix64, rand_core::SeedableRng};
use twenty48_ai::{Machine, Recipe, Turn};
use twenty48_boards::{Cells, Spawner, spawns};
use twenty48_game::SpawnOdds;
use twenty48_neural::{Net, Rater};

const MEMORY_BITS: u32 = 14;
/// With more empty cells than this, a new tile hardly matters.
const ROOMY: usize = 5;
/// With no more than this, the judge looks a move further.
const CROWDED: usize = 2;
/// It does so only for moves whose risk is within this factor of the least.
const CLOSE: f64 = 1.15;

/// One game for a goal.
#[derive(Clone, Copy, Debug)]
pub struct Attempt {
    pub is_lost: bool,
    /// The risk that its new tiles added, in all.
    pub bad_luck: f64,
}

impl Attempt {
    /// Plays from `start` until a tile of the rank `goal` is made. The player sees nothing of `seed`.
    pub fn play(
        recipe: &Recipe,
        judge: &Arc<Net>,
        start: Cells,
        goal: u8,
        seed: u64,
        machine: &Machine,
    ) -> Result<Self> {
        let (level, odds) = (machine.instructions.level(), *recipe.rules.odds());
        let mut player = Recipe { is_single_threaded: true, ..recipe.clone() }.build(machine, &|| false)?;
        let mut judge = Judge { rater: Rater::new(judge.clone(), level, MEMORY_BITS), level, odds };
        let (spawner, mut random) = (Spawner::new(&odds), SplitMix64::seed_from_u64(seed));
        let (mut board, mut bad_luck) = (start, 0.0);
        while let Some(direction) = player.decide(&Turn::new(&board.board(), 0)).best() {
            let afterstate = dispatch!(level, simd => board.slides(simd)).0[direction as usize];
            if afterstate.has_made(goal, &start) {
                return Ok(Self { is_lost: false, bad_luck });
            }
            board = spawner.add_tile(level, &afterstate, &mut random);
            bad_luck += judge.bad_luck(&afterstate, &board);
        }
        Ok(Self { is_lost: true, bad_luck })
    }

    pub fn loss(&self) -> f64 {
        self.is_lost.into()
    }

    /// It has the same expectation as the loss.
    pub fn loss_without_luck(&self) -> f64 {
        self.loss() - self.bad_luck
    }
}

struct Judge {
    rater: Rater,
    level: Level,
    odds: SpawnOdds,
}

impl Judge {
    fn bad_luck(&mut self, afterstate: &Cells, board: &Cells) -> f64 {
        let room = afterstate.empty_cells();
        if room > ROOMY {
            return 0.0;
        }
        let looks_ahead = room <= CROWDED;
        self.risk(board, looks_ahead) - self.mean_risk(afterstate, looks_ahead)
    }

    fn mean_risk(&mut self, afterstate: &Cells, looks_ahead: bool) -> f64 {
        let (afterstate, odds) = (afterstate.board(), self.odds);
        let weighted =
            |(board, chance)| chance * self.risk(&Cells::of(&board).expect("it is 4x4"), looks_ahead);
        spawns(&afterstate, &odds).map(weighted).sum()
    }

    /// With the player to move.
    fn risk(&mut self, board: &Cells, looks_ahead: bool) -> f64 {
        let (slides, legal) = dispatch!(self.level, simd => board.slides(simd));
        let risks = self.rater.rate(&slides, legal).map(|risk| f64::from(risk.near));
        let least = risks.into_iter().fold(1.0, f64::min);
        if !looks_ahead {
            return least;
        }
        let close = (0..4).filter(|&direction| legal[direction] && risks[direction] <= CLOSE * least);
        close.map(|direction| self.mean_risk(&slides[direction], false)).fold(1.0, f64::min)
    }
}

#[cfg(test)]
mod tests {
    use twenty48_ai::{Choice, InstructionSet};
    use twenty48_arena::Estimate;

    use super::*;

    #[test]
    fn luck_evens_out_and_accounts_for_most_of_the_spread_of_losses() {
        let machine = Machine::native(1, InstructionSet::fastest()).unwrap();
        let recipe = Choice::of("network", &[("depth", 1.0)]).recipe(Default::default(), &machine).unwrap();
        let start = Cells::of(&"edc8ba9700160002".parse().unwrap()).unwrap();
        let play = |seed| Attempt::play(&recipe, &Net::embedded(), start, 9, seed, &machine).unwrap();
        let attempts = Vec::from_iter((0..200).map(play));
        let estimate = |figure: fn(&Attempt) -> f64| {
            let Estimate { mean, margin } =
                Estimate::of(&Vec::from_iter(attempts.iter().map(figure))).unwrap();
            (mean, margin.unwrap())
        };
        let (luck, margin_of_luck) = estimate(|attempt| attempt.bad_luck);
        assert!(luck.abs() < 1.5 * margin_of_luck, "{luck} ± {margin_of_luck}");
        let ((_, plain), (_, corrected)) = (estimate(Attempt::loss), estimate(Attempt::loss_without_luck));
        assert!(corrected < plain / 2.0, "{corrected} against {plain}");
    }
}
