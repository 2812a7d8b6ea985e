//! How a player fares in the stages of a game.

use serde::{Deserialize, Serialize};

/// The share of stages that a player fails, by their number of large tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Failures(pub [f32; Self::MOST_LARGE_TILES + 1]);

impl Failures {
    /// Stages with more count as having this many.
    pub const MOST_LARGE_TILES: usize = 7;

    /// A stage's number is how many 512s its large tiles add up to.
    pub fn kind_of(stage: u64) -> usize {
        Self::MOST_LARGE_TILES.min(stage.count_ones() as usize)
    }

    pub fn of(&self, stage: u64) -> f64 {
        self.0[Self::kind_of(stage)].into()
    }
}
