//! The user's own AI, as one of the players. Only the program that starts a front end can say which it is.

use std::sync::Arc;

use twenty48_game::{Board, Direction};

use crate::{Decision, MoveValue, Needs, Player, PlayerKind, Scale, SetupError, Sizes, Stop, Turn};

pub trait OwnAi: Send + Sync {
    /// What the user calls it.
    fn name(&self) -> &str;
    /// For a board with a legal move. An error completes a sentence that starts "your AI", as in "gave no answer".
    fn answer(&self, board: &Board, stop: Stop) -> Result<Answer, String>;
}

pub struct Answer {
    pub direction: Direction,
    /// For any of the moves, or for none.
    pub values: Vec<MoveValue>,
}

pub static GUEST: PlayerKind = PlayerKind {
    name: "guest",
    title: "Your AI",
    summary: "The AI that twenty48 was started with",
    sizes: Sizes::Any,
    scale: Scale::Order,
    settings: &[],
    budget: None,
    needs: Needs::Guest,
    build: |_, machine, _| {
        let guest = machine.guest.clone().ok_or_else(|| SetupError("no AI of your own is running".into()))?;
        Ok(Box::new(Guest(guest)))
    },
};

struct Guest(Arc<dyn OwnAi>);

impl Player for Guest {
    /// Its choice comes first, whatever its values say. A move that it gives no value has NaN.
    fn decide(&mut self, turn: &Turn) -> Decision {
        let (board, none) = (turn.board, Decision::new([], 0));
        if board.is_dead() {
            return none;
        }
        let legal = |answer: Answer| match board.slide(answer.direction) {
            Some(_) => Ok(answer),
            None => Err(format!("chose {}, which moves nothing", answer.direction)),
        };
        let Answer { direction: chosen, values } = match self.0.answer(board, turn.stop).and_then(legal) {
            Ok(answer) => answer,
            Err(cause) => return Decision { fault: Some(format!("your AI {cause}")), ..none },
        };
        let rated = |(direction, _)| {
            let given = values.iter().find(|given| given.direction == direction && given.value.is_finite());
            (direction, given.map_or(f64::NAN, |given| given.value))
        };
        let mut decision = Decision::new(board.legal_moves().map(rated), 0);
        decision.moves.sort_by_key(|rated| rated.direction != chosen);
        decision
    }
}
