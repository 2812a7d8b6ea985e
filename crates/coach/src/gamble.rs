//! Where there is no judge, finds the moves that were likelier than another to end the game soon.

use twenty48_game::{Direction, Game};

use crate::{Gamble, capitalised, percent, risk::Risks};

const RISK_MOVES: u8 = 4;
const RISK_BOARDS: u32 = 3_000;
const LEAST_ADDED_RISK: f64 = 0.05;

impl Gamble {
    pub(crate) fn find(game: &Game, played: Direction) -> Option<Self> {
        let board = game.board();
        if board.slide(played)?.board.empty_cells().count() > RISK_MOVES.into() {
            return None;
        }
        let Risks { moves: risk_moves, chances } =
            Risks::of_moves(board, game.rules().odds(), RISK_MOVES, RISK_BOARDS);
        let risks = || board.legal_moves().map(|(way, _)| way).zip(chances.iter().copied());
        let (safest, least_risk) = risks().min_by(|a, b| a.1.total_cmp(&b.1))?;
        let (_, risk) =
            risks().find(|&(way, risk)| way == played && risk - least_risk >= LEAST_ADDED_RISK)?;
        let text = format!(
            "{} had a {} risk of losing within {risk_moves} moves, against {} after {safest}.",
            capitalised(played.name()),
            percent(risk),
            percent(least_risk),
        );
        Some(Self {
            number: game.moves() + 1,
            board: *board,
            played,
            safest,
            risk,
            least_risk,
            risk_moves,
            text,
        })
    }
}
