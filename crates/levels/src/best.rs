//! The default AI's chance of making a tile, from its own value of a move.
//!
//! The chance has two factors. One is the share of typical games that get through the later stages. The other is how this
//! board does against a typical one, which a small neural network reads off a few signs. How far that is out was measured
//! for each class of board, and a class with a large error gets no chance.

use serde::{Deserialize, Serialize};
use twenty48_ai::{
    Decision,
    arrangement::{LARGE_RANK, foreign_formation, is_cornered, is_foreign, is_snake, tiles_from},
};
use twenty48_boards::Cells;
use twenty48_game::{Direction, tile_value};
use twenty48_network::Network;

use crate::{Model, sigmoid};

const LARGE_TILE: u64 = tile_value(LARGE_RANK);
/// Stages with more large tiles than this count as one kind.
const MOST_LARGE_TILES: usize = 7;
/// The share of stages that the network passes at full strength, by their number of large tiles. They are those of
/// "Where the network loses" in `docs/performance.md`, at 1 ms; measuring them takes longer than all the training.
const PASSED: [f32; MOST_LARGE_TILES + 1] = [0.99999, 0.99999, 0.9999, 0.9995, 0.998, 0.974, 0.783, 0.03];
/// The root of the mean squared error, beyond which no chance is stated.
const MOST_ERROR: f32 = 0.075;
const NEARLY_SURE: f64 = 0.98;
/// A class of boards lies between two of these numbers of weights that the network lacks, and two of these factors.
const UNKNOWN_WEIGHTS: [usize; 3] = [3, 6, 10];
const FACTORS: [f32; 4] = [0.08, 0.25, 0.75, 0.92];
/// It is foreign, or else has fewer large tiles than this, or not.
const LATE_LARGE_TILES: usize = 5;

/// The number of the stage that a board is in: how many 512s its large tiles add up to.
pub fn stage_of(board: &Cells) -> u64 {
    board.sum_from(LARGE_RANK) / LARGE_TILE
}

/// The stage that begins with one more tile of this rank.
fn stage_with(board: &Cells, goal: u8) -> u64 {
    (board.sum_from(goal) + tile_value(goal)) / LARGE_TILE
}

/// What the forecast sees of one move.
pub struct Signs {
    board: Cells,
    afterstate: Cells,
    /// The network's searched value against that of a typical board, for this move and for the best.
    relative: [f32; 2],
    /// The strong model's second opinion.
    health: f32,
    unknown_weights: usize,
    is_guided: bool,
}

pub type Inputs = [f32; Signs::INPUTS];

impl Signs {
    pub const INPUTS: usize = 28;

    /// In the decision's order. `None` unless it holds the network's own values, from a whole search.
    pub fn of_moves(
        board: &Cells,
        decision: &Decision,
        network: &Network,
        model: &Model,
    ) -> Option<Vec<(Direction, Self)>> {
        let typical =
            network.typical_points(board).filter(|_| decision.scale.is_none() && !decision.cut_short)?;
        let relative = |value: f64| (value / typical).clamp(1e-3, 3.0) as f32;
        let slides = model.options(board).slides;
        let signs = |direction: Direction, value| {
            let afterstate = slides[direction as usize];
            Self {
                board: *board,
                afterstate,
                relative: [value, decision.moves[0].value].map(relative),
                health: model.forecast.health(&model.tuples.of(&afterstate)),
                unknown_weights: network.unknown_weights(&afterstate, model.tuples.simd),
                is_guided: decision.is_guided,
            }
        };
        Some(
            decision
                .moves
                .iter()
                .map(|rated| (rated.direction, signs(rated.direction, rated.value)))
                .collect(),
        )
    }

    /// No smaller tile was tried.
    pub fn knows_goal(goal: u8) -> bool {
        goal >= LARGE_RANK
    }

    /// Whether the move itself makes a tile of this rank.
    pub fn makes(&self, goal: u8) -> bool {
        self.afterstate.has_made(goal, &self.board)
    }

    /// The share of typical games that get from the end of this move's stage to the goal.
    pub fn later_stages(&self, goal: u8) -> f64 {
        BestForecast::share_passing(stage_of(&self.afterstate) + 1, stage_with(&self.board, goal))
    }

    pub fn inputs(&self, goal: u8) -> Inputs {
        let after = &self.afterstate;
        let [relative, best] = self.relative;
        let large_tiles = tiles_from(after, LARGE_RANK);
        let progress = (after.tile_sum() - after.sum_from(LARGE_RANK)).min(1024) as f32 / LARGE_TILE as f32;
        let stages_to_go = stage_with(&self.board, goal).saturating_sub(stage_of(after)).min(64);
        let health = self.health.clamp(-12.0, 4.0) / 4.0;
        let flag = |is_so: bool| f32::from(u8::from(is_so));
        [
            1.0,
            libm::logf(relative) / 2.0,
            relative.min(1.5),
            libm::logf(relative / best) / 2.0,
            flag(relative >= best),
            progress,
            progress * progress,
            after.empty_cells().min(7) as f32 / 4.0,
            flag(after.empty_cells() == 1),
            health,
            health.max(-0.75),
            self.unknown_weights.min(24) as f32 / 8.0,
            large_tiles.min(MOST_LARGE_TILES) as f32 / 3.0,
            flag(large_tiles >= 4),
            flag(large_tiles >= 5),
            flag(large_tiles >= 6),
            flag(stage_of(after).count_ones() as usize >= MOST_LARGE_TILES),
            flag(after.distinct_tiles_from(LARGE_RANK).is_none()),
            flag(after.distinct_tiles_from(LARGE_RANK - 2).is_none()),
            tiles_from(after, LARGE_RANK - 3).min(12) as f32 / 4.0,
            flag(is_snake(after, large_tiles)),
            flag(is_cornered(after, LARGE_RANK)),
            flag(foreign_formation(after).is_some()),
            flag(self.is_guided),
            flag(goal == LARGE_RANK),
            flag(stages_to_go == 0),
            libm::log2f(stages_to_go.max(1) as f32) / 3.0,
            1.0 - self.later_stages(goal) as f32,
        ]
    }

    /// Of a move for which the forecast gives this factor.
    pub fn class(&self, factor: f32) -> usize {
        let by_weights = UNKNOWN_WEIGHTS.iter().filter(|&&least| self.unknown_weights >= least).count();
        let by_factor = FACTORS.iter().filter(|&&least| factor >= least).count();
        let is_late = tiles_from(&self.afterstate, LARGE_RANK) >= LATE_LARGE_TILES;
        let by_board = 3 * by_weights + if is_foreign(&self.afterstate) { 2 } else { usize::from(is_late) };
        by_board * (FACTORS.len() + 1) + by_factor
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct BestForecast {
    /// The weights that go straight to the log-odds.
    pub direct: Inputs,
    /// Each hidden unit's weights, and its own in the log-odds.
    pub hidden: Vec<(Inputs, f32)>,
    /// For each class: the root of the factor's mean squared error, on moves that it was not learnt from. `None` where too
    /// few were tried.
    pub errors: Vec<Option<f32>>,
}

impl BestForecast {
    pub const CLASSES: usize = 3 * (UNKNOWN_WEIGHTS.len() + 1) * (FACTORS.len() + 1);

    pub fn activation(weights: &Inputs, inputs: &Inputs) -> f32 {
        weights.iter().zip(inputs).map(|(weight, input)| weight * input).sum()
    }

    pub fn factor(&self, inputs: &Inputs) -> f32 {
        let hidden =
            self.hidden.iter().map(|(weights, own)| own * Self::activation(weights, inputs).max(0.0));
        sigmoid(Self::activation(&self.direct, inputs) + hidden.sum::<f32>())
    }

    /// `None` for a move of a class whose error is too large, or not known.
    pub fn chance(&self, signs: &Signs, goal: u8) -> Option<f64> {
        if signs.makes(goal) {
            return Some(1.0);
        }
        if !Signs::knows_goal(goal) {
            // A smaller tile comes on the way to the next large one.
            return self
                .chance(signs, LARGE_RANK)
                .filter(|&chance| chance >= NEARLY_SURE && !signs.makes(LARGE_RANK));
        }
        let factor = self.factor(&signs.inputs(goal));
        let later = signs.later_stages(goal);
        let error = (*self.errors.get(signs.class(factor))?)?;
        (error * later as f32 <= MOST_ERROR).then_some(f64::from(factor) * later)
    }

    /// For a typical game at the start of this board's stage. `goal` is a rank.
    pub fn typical_chance(board: &Cells, goal: u8) -> f64 {
        Self::share_passing(stage_of(board), stage_with(board, goal))
    }

    /// The share of typical games that get from the start of one stage to the start of another.
    fn share_passing(from: u64, to: u64) -> f64 {
        /// No game comes through so many, so a vast goal need not be counted up to.
        const MOST_STAGES: usize = 1024;
        let passed = |stage: u64| f64::from(PASSED[MOST_LARGE_TILES.min(stage.count_ones() as usize)]);
        (from..to).take(MOST_STAGES).map(passed).product()
    }
}
