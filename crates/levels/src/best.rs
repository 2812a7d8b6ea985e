//! The default AI's chance of making a tile, from its own risks of a move.
//!
//! The chance has three factors: passing this stage; the share of typical games that pass the later ones; and how this
//! board does in those against a typical one. The network's risks are for play without search, and fade with distance, so
//! two tiny networks turn them into the first factor and the last.

use serde::{Deserialize, Serialize};
use twenty48_ai::{
    Decision, MoveRisk,
    arrangement::{LARGE_RANK, has_largest_in_corner, is_cornered, is_in_order, stage_of, tiles_from},
};
use twenty48_boards::Cells;
use twenty48_game::{Board, Direction, tile_value};
use twenty48_neural::Failures;

use crate::sigmoid;

const LARGE_TILE: u64 = tile_value(LARGE_RANK);
/// Those of "Where the network loses" in `docs/performance.md`, at the default depth.
const FAILED: Failures = Failures([0.00001, 0.00005, 0.0001, 0.0002, 0.0005, 0.012, 0.15, 0.86]);
const NEARLY_SURE: f64 = 0.98;
/// The forecast has not been tried on boards beyond these.
const MOST_LARGE_TILES: usize = 9;
const TOP_RANK: u8 = 16;

/// The stage that begins with one more tile of this rank.
fn stage_with(board: &Cells, goal: u8) -> u64 {
    (board.sum_from(goal) + tile_value(goal)) / LARGE_TILE
}

/// What the forecast sees of one move.
pub struct Signs {
    board: Cells,
    afterstate: Cells,
    risks: MoveRisk,
    is_in_order: bool,
    is_cornered: bool,
}

pub type Inputs = [f32; Signs::INPUTS];

impl Signs {
    pub const INPUTS: usize = 19;

    /// In the decision's order. `None` unless it is a neural network's, from a whole search.
    pub fn of_moves(board: &Board, decision: &Decision) -> Option<Vec<(Direction, Self)>> {
        let risks = decision.risks.filter(|_| !decision.cut_short)?;
        let is_known =
            |cells: &Cells| cells.max_rank() <= TOP_RANK && tiles_from(cells, LARGE_RANK) <= MOST_LARGE_TILES;
        let cells = Cells::of(board).filter(is_known)?;
        let signs = |direction: Direction| {
            let afterstate = Cells::of(&board.slide(direction)?.board)?;
            let (is_in_order, is_cornered) = (is_in_order(&afterstate), is_cornered(&afterstate, LARGE_RANK));
            let risks = risks[direction as usize];
            Some((direction, Self { board: cells, afterstate, risks, is_in_order, is_cornered }))
        };
        decision.moves.iter().map(|rated| signs(rated.direction)).collect()
    }

    pub fn afterstate(&self) -> &Cells {
        &self.afterstate
    }

    /// Whether the move itself makes a tile of this rank.
    pub fn makes(&self, goal: u8) -> bool {
        self.afterstate.has_made(goal, &self.board)
    }

    /// The share of typical games that get from the end of this move's stage to the goal.
    pub fn later_stages(&self, goal: u8) -> f64 {
        BestForecast::share_passing(stage_of(&self.afterstate) + 1, stage_with(&self.board, goal))
    }

    /// Whether more than the end of this move's stage lies before the goal.
    pub fn is_beyond_the_stage(&self, goal: u8) -> bool {
        goal > LARGE_RANK && stage_with(&self.board, goal) > stage_of(&self.afterstate)
    }

    /// The first is the log-odds that the factor mostly follows.
    pub fn inputs(&self, goal: u8) -> Inputs {
        let (after, MoveRisk { at_a_glance, searched }) = (&self.afterstate, self.risks);
        let log_odds = |risk: f32| libm::logf((1.0 - risk).max(1e-3) / risk.max(1e-4));
        let shift = log_odds(searched) - log_odds(at_a_glance.near);
        let (near, stage) = (log_odds(searched), log_odds(at_a_glance.stage) + shift);
        let (main, other) = if self.is_beyond_the_stage(goal) { (near, stage) } else { (stage, near) };
        let large_tiles = stage_of(after).count_ones();
        let progress = (after.tile_sum() - after.sum_from(LARGE_RANK)).min(1024) as f32 / LARGE_TILE as f32;
        let stages_to_go = stage_with(&self.board, goal).saturating_sub(stage_of(after)).clamp(1, 64);
        let flag = |is_so: bool| f32::from(u8::from(is_so));
        [
            main / 2.0,
            1.0,
            (other - main) / 2.0,
            shift / 2.0,
            searched,
            progress,
            after.empty_cells().min(7) as f32 / 4.0,
            flag(large_tiles >= 3),
            flag(large_tiles >= 4),
            flag(large_tiles >= 5),
            flag(large_tiles >= 6),
            flag(large_tiles >= 7),
            flag(after.distinct_tiles_from(LARGE_RANK).is_none()),
            tiles_from(after, LARGE_RANK - 3).min(12) as f32 / 6.0,
            flag(self.is_in_order),
            flag(self.is_cornered),
            flag(has_largest_in_corner(after)),
            libm::log2f(stages_to_go as f32) / 3.0,
            4.0 * (1.0 - self.later_stages(goal) as f32).min(0.4),
        ]
    }
}

/// A tiny network that gives one factor of a chance.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Factor {
    /// The weights that go straight to the log-odds.
    pub direct: Inputs,
    /// Each hidden unit's weights, and its own in the log-odds.
    pub hidden: Vec<(Inputs, f32)>,
}

impl Factor {
    pub fn activation(weights: &Inputs, inputs: &Inputs) -> f32 {
        weights.iter().zip(inputs).map(|(weight, input)| weight * input).sum()
    }

    pub fn of(&self, inputs: &Inputs) -> f32 {
        let hidden =
            self.hidden.iter().map(|(weights, own)| own * Self::activation(weights, inputs).max(0.0));
        sigmoid(Self::activation(&self.direct, inputs) + hidden.sum::<f32>())
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct BestForecast {
    pub stage: Factor,
    pub beyond: Factor,
}

impl BestForecast {
    /// A tile below 512 has a chance only where that is nearly sure.
    pub fn chance(&self, signs: &Signs, goal: u8) -> Option<f64> {
        if signs.makes(goal) {
            return Some(1.0);
        }
        if goal < LARGE_RANK {
            // It comes on the way to the next large one.
            return self
                .chance(signs, LARGE_RANK)
                .filter(|&chance| chance >= NEARLY_SURE && !signs.makes(LARGE_RANK));
        }
        let beyond = if signs.is_beyond_the_stage(goal) { self.beyond.of(&signs.inputs(goal)) } else { 1.0 };
        Some(f64::from(self.stage.of(&signs.inputs(LARGE_RANK)) * beyond) * signs.later_stages(goal))
    }

    /// For a typical game at the start of this board's stage. `goal` is a rank.
    pub fn typical_chance(board: &Cells, goal: u8) -> f64 {
        Self::share_passing(stage_of(board), stage_with(board, goal))
    }

    /// The share of typical games that get from the start of one stage to the start of another.
    fn share_passing(from: u64, to: u64) -> f64 {
        /// No game comes through so many, so a vast goal need not be counted up to.
        const MOST_STAGES: usize = 1024;
        (from..to).take(MOST_STAGES).map(|stage| 1.0 - FAILED.of(stage)).product()
    }
}
