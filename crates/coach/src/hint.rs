//! A player's decision, in terms that people use.

use twenty48_ai::{Decision, Recipe, Scale};
use twenty48_game::{Board, Direction, Slid, tile_value};

use crate::{Label, opinion::Opinion, reason::reason, risk::Risks};

const RISK_MOVES: u8 = 8;
/// Some 60 ms of work.
const RISK_BOARDS: u32 = 80_000;
/// Beside exact values the risk matters less, and should not keep them waiting.
const RISK_BOARDS_IF_EXACT: u32 = 20_000;

pub struct Hint {
    /// The legal moves, best first.
    pub moves: Vec<Advice>,
    /// The moves that each risk looks ahead.
    pub risk_moves: u8,
    /// Whether the values are the points that a well-played game goes on to score.
    pub promises_points: bool,
    /// Whether the values come from a complete table.
    pub is_exact: bool,
    /// The tile whose chances the values are, if they are.
    pub goal: Option<u64>,
}

pub struct Advice {
    pub direction: Direction,
    /// In the player's own unit.
    pub value: f64,
    pub afterstate: Slid,
    pub risk: f64,
    /// Whether it breaks the formation of the table that gave the values, which then cannot say how bad it is.
    pub is_barred: bool,
    /// `None` for such a move, and from a player that cannot say what losing is worth.
    pub loss: Option<f64>,
    /// For a bad move, how bad and why.
    pub fault: Option<(Label, String)>,
}

impl Hint {
    pub fn new(recipe: &Recipe, board: &Board, decision: &Decision) -> Self {
        let odds = recipe.rules.odds();
        let moves: Vec<_> =
            decision.moves.iter().filter_map(|found| Some((found, board.slide(found.direction)?))).collect();
        let slides: Vec<_> = moves.iter().map(|(_, afterstate)| afterstate.board).collect();
        let boards = if decision.exact.is_some() { RISK_BOARDS_IF_EXACT } else { RISK_BOARDS };
        let risks = Risks::after(&slides, odds, RISK_MOVES, boards);
        let opinion = Opinion::new(decision, recipe, board);
        let advice = moves.into_iter().zip(risks.chances).map(|((found, afterstate), risk)| {
            let direction = found.direction;
            let loss = opinion.as_ref().map(|opinion| opinion.loss_of(direction));
            // A player with values of its own may know how bad it is to break the formation.
            let is_barred = decision.is_barred(direction)
                && (decision.exact.is_some() || loss.and_then(Label::of).is_none());
            let loss = loss.filter(|_| !is_barred);
            let fault = loss.and_then(Label::of).zip(decision.best());
            let fault = fault.map(|(label, best)| (label, reason(board, odds, direction, best)));
            Advice { direction, value: found.value, afterstate, risk, is_barred, loss, fault }
        });
        Self {
            moves: advice.collect(),
            risk_moves: risks.moves,
            promises_points: recipe.scale_of(decision) == Scale::PointsToCome,
            is_exact: decision.exact.is_some(),
            goal: decision.goal().map(tile_value),
        }
    }
}
