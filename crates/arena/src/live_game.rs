use std::time::Duration;

use twenty48_game::{Game, Record};

use crate::stages::Stages;

/// A game in progress.
pub(crate) struct LiveGame {
    pub game: Game,
    pub record: Option<Record>,
    pub stages: Stages,
    pub simulated_moves: u64,
    pub thinking: Duration,
    pub longest_thought: Duration,
    pub reported_moves: u64,
    pub next_report: Duration,
}
