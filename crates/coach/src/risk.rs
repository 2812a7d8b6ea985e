//! The exact chance of losing soon, for a player who plays only to survive.

use std::collections::HashMap;

use twenty48_boards::spawns;
use twenty48_game::{Board, Direction, Slid, SpawnOdds};

/// The risk after each of some slides.
pub(crate) struct Risks {
    /// The moves within which the game may end. The slide itself is the first.
    pub moves: u8,
    pub chances: Vec<f64>,
}

impl Risks {
    /// Of one legal move, where the slides were all the board's, in their usual order.
    pub fn of(&self, board: &Board, direction: Direction) -> f64 {
        let place = board.legal_moves().position(|(legal, _)| legal == direction);
        self.chances[place.expect("the move is legal")]
    }

    /// Over `moves` moves, or as many as a look at `max_boards` boards can settle.
    pub fn after(slides: &[Board], odds: &SpawnOdds, moves: u8, max_boards: u32) -> Self {
        let mut search = Search { odds, known: HashMap::new(), boards_left: max_boards };
        let mut settled = Self { moves: 0, chances: vec![0.0; slides.len()] };
        for moves in 1..=moves {
            match slides.iter().map(|afterstate| search.after_slide(afterstate, moves)).collect() {
                Some(chances) => settled = Self { moves, chances },
                None => break,
            }
        }
        settled
    }
}

/// Only a full board is lost, and each move fills one cell.
fn is_safe(afterstate: &Board, moves: u8) -> bool {
    afterstate.empty_cells().count() > moves.into()
}

struct Search<'a> {
    odds: &'a SpawnOdds,
    known: HashMap<(Board, u8), f64>,
    boards_left: u32,
}

impl Search<'_> {
    fn after_slide(&mut self, afterstate: &Board, moves: u8) -> Option<f64> {
        if is_safe(afterstate, moves) {
            return Some(0.0);
        }
        if let Some(&risk) = self.known.get(&(*afterstate, moves)) {
            return Some(risk);
        }
        let mut risk = 0.0;
        for (board, chance) in spawns(afterstate, self.odds) {
            risk += chance * self.before_move(&board, moves - 1)?;
        }
        self.known.insert((*afterstate, moves), risk.min(1.0));
        Some(risk.min(1.0))
    }

    fn before_move(&mut self, board: &Board, moves: u8) -> Option<f64> {
        self.boards_left = self.boards_left.checked_sub(1)?;
        let mut slides = Vec::new();
        for (_, Slid { board, .. }) in board.legal_moves() {
            if is_safe(&board, moves) {
                return Some(0.0);
            }
            slides.push(board);
        }
        // The roomiest is the likeliest to be safe, which settles it.
        slides.sort_by_key(|afterstate| usize::MAX - afterstate.empty_cells().count());
        let mut least: f64 = 1.0;
        for afterstate in &slides {
            least = least.min(self.after_slide(afterstate, moves)?);
            if least == 0.0 {
                break;
            }
        }
        Some(least)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_trying_everything(afterstate: &Board, moves: u8) -> f64 {
        let after_spawn = |(board, chance): (Board, f64)| {
            let risks = board.legal_moves().map(|(_, next)| by_trying_everything(&next.board, moves - 1));
            chance * risks.fold(1.0, f64::min)
        };
        if moves == 0 { 0.0 } else { spawns(afterstate, &SpawnOdds::default()).map(after_spawn).sum() }
    }

    #[test]
    fn the_risk_is_that_of_trying_everything() {
        for board in ["a987345665431200", "9876345765439820", "654345210"] {
            let afterstate: Board = board.parse().unwrap();
            let risks = Risks::after(&[afterstate], &SpawnOdds::default(), 5, 1_000_000);
            let expected = by_trying_everything(&afterstate, 5);
            assert!(expected > 0.0 && (risks.chances[0] - expected).abs() < 1e-12, "{board}: {expected}");
        }
    }

    #[test]
    fn a_short_budget_shortens_the_horizon() {
        // A 2 in the last cell can merge, and a 4 cannot.
        let afterstate: Board = "5656656556536510".parse().unwrap();
        let risks = Risks::after(&[afterstate], &SpawnOdds::default(), 8, 2);
        assert_eq!((risks.moves, risks.chances), (1, vec![0.1]));
    }
}
