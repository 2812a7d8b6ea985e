//! What a judge is asked, and how it answers.

use std::{
    cell::{OnceCell, RefCell},
    rc::Rc,
};

use twenty48_ai::{Adviser, Decision, Recipe, SetupError, Stop};
use twenty48_boards::Cells;
use twenty48_game::{Board, Direction, SpawnOdds};
use twenty48_levels::Signs;

use crate::{
    assessment::{Assessment, Goal},
    risk::Risks,
};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Care {
    /// A quick look, of which only the best move's chance is wanted.
    BestOnly,
    /// Enough for every move of a long game.
    Quick,
    /// Enough for a label.
    Full,
}

pub(crate) trait Judge: Send + Sync {
    /// `None` if it has not been checked on such a board, or for that goal. It may also leave out any move but the best.
    fn assess(&self, case: &Case, goal: Goal, care: Care) -> Option<Assessment>;

    /// Whether it knows only what the user happens to have solved. Such a judge has no say in the choice of the goal.
    fn depends_on_cache(&self) -> bool {
        false
    }

    /// What the new tile that made `board` did, against the mean tile. Only needed where that is not simply the change
    /// from what the move kept to what the next best move keeps.
    fn luck(&self, _afterstate: &Board, _board: &Board, _goal: Goal) -> Option<f64> {
        None
    }
}

/// One board, with the searches that have been made of it, so that none is made twice.
pub(crate) struct Case<'a> {
    pub board: Board,
    pub odds: SpawnOdds,
    pub stop: Stop<'a>,
    /// For a player's own randomness.
    pub seed: u64,
    /// Whether the user chose the goal, and so wants nothing beyond it.
    pub is_goal_named: bool,
    pub adviser: &'a Adviser,
    pub decisions: Known<Recipe, Decision>,
    pub risks: Known<(u8, u32), Risks>,
    /// What the AI's forecast sees of each move, after a quick search and a careful one. It is the same for every goal.
    pub signs: [OnceCell<Option<SignsOfMoves>>; 2],
}

type SignsOfMoves = Vec<(Direction, Signs)>;
type Known<Question, Answer> = RefCell<Vec<(Question, Rc<Answer>)>>;

impl Case<'_> {
    /// `None` off 4×4.
    pub fn cells(&self) -> Option<Cells> {
        Cells::of(&self.board)
    }

    pub fn decide(&self, recipe: &Recipe) -> Result<Rc<Decision>, SetupError> {
        if let Some((_, known)) = self.decisions.borrow().iter().find(|(known, _)| known == recipe) {
            return Ok(known.clone());
        }
        let decision = Rc::new(self.adviser.lend(recipe, self.stop)?.decide(&self.board, self.seed));
        self.decisions.borrow_mut().push((recipe.clone(), decision.clone()));
        Ok(decision)
    }

    /// For each legal move, over `moves` moves, or as many as a look at `boards` boards can settle.
    pub fn risks(&self, moves: u8, boards: u32) -> Rc<Risks> {
        if let Some((_, known)) = self.risks.borrow().iter().find(|(effort, _)| *effort == (moves, boards)) {
            return known.clone();
        }
        let slides = Vec::from_iter(self.board.legal_moves().map(|(_, slid)| slid.board));
        let risks = Rc::new(Risks::after(&slides, &self.odds, moves, boards));
        self.risks.borrow_mut().push(((moves, boards), risks.clone()));
        risks
    }
}
