//! The user's own AI, as one of the players. Only the program that starts a front end can say which it is.

use std::sync::Arc;

use crate::{Answer, Decision, Needs, OwnAi, Player, PlayerKind, Scale, SetupError, Sizes, Turn};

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
        Ok(Box::new(GuestPlayer(guest)))
    },
};

struct GuestPlayer(Arc<OwnAi>);

impl Player for GuestPlayer {
    /// Its choice comes first, whatever its values say. A move that it gives no value has NaN.
    fn decide(&mut self, turn: &Turn) -> Decision {
        let board = turn.board;
        let mut answers = Vec::new();
        let failed = |cause| Decision { fault: Some(format!("your AI {cause}")), ..Decision::new([], 0) };
        if !board.is_dead()
            && let Err(fault) = self.0.guest().answer(&[*board], turn.stop, &mut answers)
        {
            return failed(fault.cause);
        }
        let Answer { direction: chosen, values } = match answers.pop() {
            Some(Ok(answer)) => answer,
            Some(Err(cause)) => return failed(cause),
            None => return Decision::new([], 0),
        };
        if board.slide(chosen).is_none() {
            return failed(format!("chose {chosen}, which moves nothing"));
        }
        let rated = |(direction, _)| {
            let given = values.iter().find(|given| given.direction == direction && given.value.is_finite());
            (direction, given.map_or(f64::NAN, |given| given.value))
        };
        let mut decision = Decision::new(board.legal_moves().map(rated), 0);
        decision.moves.sort_by_key(|rated| rated.direction != chosen);
        decision
    }
}
