//! Plants bad moves in a strong player's games, and counts what a review says of them and of the player's own.

use twenty48_ai::{Player, Turn};
use twenty48_coach::{Coach, Label, Verdict};
use twenty48_game::{Game, Record, Rules};

use crate::common::{player, review};

const PLANTED_LOSS: f64 = 0.2;
const ORACLE_DEPTH: u32 = 12;

#[derive(Debug, Default)]
pub struct Counts {
    pub planted: usize,
    pub planted_found: usize,
    pub own: usize,
    pub own_blamed: usize,
}

fn is_mistake_or_worse(verdict: &Verdict) -> bool {
    verdict.mistake.as_ref().is_some_and(|mistake| mistake.label >= Label::Mistake)
}

impl Counts {
    /// The game is cut into `plants` stretches, and each gets a plant at its first position that has such a move.
    /// A plant is a branch of one move: played on, few games would outlive ten.
    pub fn add(&mut self, coach: &Coach, record: &Record, plants: usize) {
        let own = review(coach, record);
        self.own += own.verdicts().len();
        self.own_blamed += own.verdicts().iter().filter(|verdict| is_mistake_or_worse(verdict)).count();

        let mut oracle = player("network", Some(ORACLE_DEPTH), Rules::default());
        let (mut game, mut planted, length) = (*record.start(), 0, record.steps().len());
        for (index, (step, _)) in record.steps().enumerate() {
            // Neighbouring positions are much alike, so only every seventh is tried.
            let is_due = index >= (2 * planted + 1) * length / (2 * plants + 1) && index % 7 == 0;
            if let Some(verdict) =
                (is_due && planted < plants).then(|| plant(coach, &mut *oracle, game)).flatten()
            {
                planted += 1;
                self.planted_found += usize::from(is_mistake_or_worse(&verdict));
            }
            game.replay(step).unwrap();
        }
        self.planted += planted;
    }
}

/// Plays the mildest move that is bad enough, which is the hardest to find.
fn plant(coach: &Coach, oracle: &mut dyn Player, mut game: Game) -> Option<Verdict> {
    let moves = oracle.decide(&Turn::new(game.board(), 0)).moves;
    let bad = moves.iter().find(|found| found.value <= (1.0 - PLANTED_LOSS) * moves[0].value)?;
    let step = { game }.play(bad.direction)?;
    coach.review(&mut game, &[step], &|| false).unwrap().pop()
}
