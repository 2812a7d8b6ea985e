//! The page's puzzles, as their file has them.

use serde::{Deserialize, Serialize};
use twenty48_coach::Level;
use twenty48_game::Direction;

#[derive(Serialize, Deserialize)]
pub struct Puzzles {
    /// Who played the moves out, and how often.
    pub level: Level,
    pub games: u32,
    /// Each answer makes the goal more often than any other move, by at least this share of the games.
    pub margin: f64,
    pub puzzles: Vec<Puzzle>,
}

#[derive(Serialize, Deserialize)]
pub struct Puzzle {
    /// Ranks in base 36.
    pub board: String,
    pub goal: u64,
    /// From 0 for easy to 2 for hard.
    pub difficulty: usize,
    /// Each legal move and its chance, best first.
    pub moves: Vec<(Direction, f64)>,
}
