//! The result of one game.

use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::StageCounts;

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    GameOver,
    MaxMoves,
    StopAt,
    /// By an illegal or unreadable answer.
    Forfeit,
    Interrupted,
}

/// How one game went, with the fields of its line in a file of results.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub seed: u64,
    pub score: u64,
    pub moves: u64,
    pub max_tile: u64,
    pub ending: Ending,
    pub simulated_moves: u64,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub illegal_answers: u64,
    #[serde(rename = "thinking_ms", serialize_with = "write_time", deserialize_with = "read_time")]
    pub thinking: Duration,
    #[serde(rename = "longest_ms", serialize_with = "write_time", deserialize_with = "read_time")]
    pub longest_thought: Duration,
    /// Empty off 4×4, and for a game without a 512.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stages: Vec<StageCounts>,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

fn write_time<S: Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(milliseconds(*time))
}

fn read_time<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
    match f64::deserialize(deserializer)? {
        // Far above any real game, and low enough that no total overflows.
        ms @ 0.0..1e12 => Ok(Duration::from_nanos((ms * 1e6).round() as u64)),
        _ => Err(Error::custom("a time in it is out of range")),
    }
}
