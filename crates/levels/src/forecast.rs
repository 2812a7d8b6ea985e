//! A model player's chance of making a tile, read off one afterstate.
//!
//! The chance has two factors. One is that of getting through the next moves, which follows from the board's *health*:
//! the sum of its weights. The other is that of the rest of the way, which depends only on how far there is to go.

use twenty48_boards::{Cells, VectorBoard};
use twenty48_game::tile_value;

use crate::tuples::{Lookups, Tuples, total};

/// The tuples tell no larger tiles apart.
const TOP_RANK: u8 = 15;
/// The goals that have curves, as ranks from 0.
const GOALS: usize = TOP_RANK as usize + 2;
const POINTS_PER_GOAL: u64 = 128;
/// A curve goes on past its goal, since the tiles may add up to that long before they merge.
const POINTS: usize = 162;
/// A goal beyond the furthest gets this share of its chance: next to none, but the moves keep their order.
const REMOTE_SHARE: f32 = 1e-6;

#[derive(Clone, Default)]
pub struct Forecast {
    /// In units of [`Self::STEP`].
    pub weights: Vec<i16>,
    /// For each goal and each point of the way: the log-odds of the next moves at a health of 0, and of the rest.
    pub curves: Vec<[f32; 2]>,
}

/// Where a board is on the curves: between two points.
#[derive(Clone, Copy)]
pub struct Reading {
    pub point: usize,
    /// How far towards the next point, from 0 to 1.
    pub share: f32,
}

#[inline]
pub fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-log_odds))
}

impl Reading {
    pub fn new(afterstate: &Cells, goal: u8) -> Self {
        let way = (afterstate.tile_sum() * POINTS_PER_GOAL) as f32 / tile_value(goal) as f32;
        let way = way.min((POINTS - 2) as f32);
        Self { point: usize::from(goal) * POINTS + way as usize, share: way.fract() }
    }

    /// The two factors of the chance.
    pub fn factors(self, curves: &[[f32; 2]], health: f32) -> [f32; 2] {
        let (here, next) = (curves[self.point], curves[self.point + 1]);
        let [soon, later] = [0, 1].map(|factor| here[factor] + self.share * (next[factor] - here[factor]));
        [sigmoid(soon + health), sigmoid(later)]
    }
}

impl Forecast {
    pub const STEP: f32 = 1.0 / 2048.0;
    /// A rank. Most training is for this goal or, once it is made, for the next tile.
    pub const FIRST_USUAL_GOAL: u8 = 11;
    pub const CURVE_POINTS: usize = GOALS * POINTS;

    /// The rank of the furthest goal that is forecast on a board whose largest tile has this rank.
    pub fn furthest_goal(largest: u8) -> u8 {
        (largest + 2).max(13).min(GOALS as u8 - 1)
    }

    pub fn health(&self, lookups: &Lookups) -> f32 {
        total(&self.weights, lookups) as f32 * Self::STEP
    }

    /// `goal` is a rank.
    pub fn chance(&self, afterstate: &Cells, goal: u8, tuples: &Tuples) -> f32 {
        let largest = afterstate.max_rank();
        if largest >= goal {
            return 1.0;
        }
        let seen = afterstate.downgraded(TOP_RANK);
        let goal = goal - (largest - seen.max_rank());
        let furthest = Self::furthest_goal(seen.max_rank());
        let [soon, later] =
            Reading::new(&seen, goal.min(furthest)).factors(&self.curves, self.health(&tuples.of(&seen)));
        soon * later * if goal > furthest { REMOTE_SHARE } else { 1.0 }
    }
}
