use std::time::Duration;

use twenty48_game::{Game, Record};

use crate::{Rated, stages::Stages};

/// A game in progress.
pub(crate) struct LiveGame {
    pub game: Game,
    pub record: Option<Record>,
    pub decisions: Option<Vec<Rated>>,
    pub stages: Stages,
    pub simulated_moves: u64,
    pub illegal_answers: u64,
    /// Of those, the answers to its present board.
    pub illegal_in_a_row: u32,
    pub thinking: Duration,
    pub longest_thought: Duration,
    pub reported_moves: u64,
    pub next_report: Duration,
}
