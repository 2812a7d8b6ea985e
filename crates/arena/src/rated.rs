//! What a built-in player made of one board.

use twenty48_ai::{Decision, arrangement::LARGE_RANK};
use twenty48_game::{Board, Direction, Game};

/// The lists are in the order of [`Direction::ALL`].
pub struct Rated {
    pub board: Board,
    /// Before the move.
    pub score: u64,
    pub chosen: Direction,
    /// Minus infinity for an illegal move. The first of the highest is the chosen move's.
    pub values: [f32; 4],
    /// The rank of the tile that the chances are of.
    pub goal: Option<u8>,
    /// A table's, or else the neural network's for its own play without search.
    pub chances: [Option<f32>; 4],
}

impl Rated {
    /// For a game that is not over.
    pub(crate) fn of(game: &Game, decision: &Decision) -> Self {
        let (best, goal) = (decision.moves[0], decision.goal());
        let (mut values, mut chances) = ([f32::NEG_INFINITY; 4], [None; 4]);
        for rated in &decision.moves {
            let place = rated.direction as usize;
            // A player may break a tie in its own way, and rounding may make one.
            let most = if rated.direction < best.direction {
                (best.value as f32).next_down()
            } else {
                best.value as f32
            };
            values[place] = most.min(rated.value as f32);
            chances[place] = match (goal, decision.risks) {
                (Some(_), _) => (!decision.is_barred(rated.direction)).then_some(rated.value as f32),
                (None, risks) => risks.map(|risks| 1.0 - risks[place].at_a_glance.stage),
            };
        }
        let goal = goal.or(decision.risks.map(|_| LARGE_RANK));
        Self { board: *game.board(), score: game.score(), chosen: best.direction, values, goal, chances }
    }
}
