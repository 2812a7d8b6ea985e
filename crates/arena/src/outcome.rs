//! The result of one game.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use twenty48_game::Seed;

use crate::StageCounts;

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    GameOver,
    MaxMoves,
    StopAt,
    Interrupted,
}

/// How one game went.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub seed: Seed,
    pub score: u64,
    pub moves: u64,
    pub max_rank: u8,
    pub ending: Ending,
    pub simulated_moves: u64,
    pub thinking: Duration,
    pub longest_thought: Duration,
    /// Empty off 4×4, and for a game without a 512.
    pub stages: Vec<StageCounts>,
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}
