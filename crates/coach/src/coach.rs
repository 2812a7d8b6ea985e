//! A coach for one set of rules, one level and one goal.

use std::sync::Arc;

use twenty48_ai::{Adviser, Decision, Oracle, Recipe, SetupError, Stop};
use twenty48_game::{Board, Direction, Game, Seed, Step, tile_value};
use twenty48_levels::{BestForecast, Level};

use crate::{
    assessment::Assessment,
    judge::{Basis, CAREFUL_RISK, Judge, QUICK_RISK, glance_by_model, play_out},
};

/// A goal that is made more often than this is not in doubt.
const NO_DOUBT: f64 = 0.98;
const LINE_MOVES: usize = 6;

/// What the user asked for.
#[derive(Clone, Copy)]
pub struct Terms {
    pub level: Level,
    /// A tile's rank. Once that tile is on the board, the goal is the next.
    pub goal: Option<u8>,
}

/// Without a limit in time, all that it says of a board depends on that board alone.
pub struct Coach {
    /// The player whose values are shown beside the chances.
    pub recipe: Recipe,
    pub(crate) quick: Recipe,
    pub(crate) judge: Judge,
    /// Where one of these covers a move, it gives the verdict.
    pub tables: Option<Oracle>,
    /// Whether a review takes as much care over each move as a hint does. It is several times as slow.
    pub examines_every_move: bool,
    pub(crate) terms: Terms,
    pub(crate) adviser: Arc<Adviser>,
}

/// A quick look at a board.
pub(crate) struct Glance {
    /// On the scale of the whole game's graph.
    pub own: Option<Assessment>,
    /// From a small table that the network solved on the spot.
    pub exact: Option<Assessment>,
}

impl Coach {
    pub fn new(mut recipe: Recipe, terms: Terms, adviser: Arc<Adviser>) -> Result<Self, SetupError> {
        let machine = &adviser.machine;
        let own_tables = recipe.oracle.take_if(|oracle| oracle.gives_chances());
        if recipe.oracle.is_none() {
            recipe = recipe.fallback.take().map_or(recipe, |fallback| *fallback);
        }
        let judge = Judge::new(terms.level, &recipe, machine)?;
        let wants_tables = match judge {
            Judge::Model(_) => false,
            Judge::Table => terms.goal.is_some(),
            Judge::Network(_) | Judge::Nobody => true,
        };
        let tables = wants_tables
            .then(|| own_tables.or_else(|| recipe.tables_of_chances(terms.goal, machine)))
            .flatten();
        Ok(Self {
            quick: recipe.with_half_the_budget(),
            recipe,
            judge,
            tables,
            examines_every_move: false,
            terms,
            adviser,
        })
    }

    pub fn basis(&self) -> Basis {
        self.judge.basis()
    }

    /// Where there are no model players, any verdict is for the best play.
    pub fn level(&self) -> Level {
        if matches!(self.judge, Judge::Model(_)) { self.terms.level } else { Level::Best }
    }

    /// The rank of the first tile that could be the goal on this board.
    pub(crate) fn next_goal(&self, board: &Board) -> u8 {
        self.terms.goal.unwrap_or(self.recipe.rules.goal_rank()).max(board.max_rank() + 1)
    }

    /// At the best level, goals that are in no doubt are passed over, unless the user named one.
    pub(crate) fn doubtful_goal(&self, board: &Board, chance: impl Fn(u8) -> f64) -> u8 {
        let first = self.next_goal(board);
        let looks_further = self.terms.goal.is_none() && matches!(self.judge, Judge::Network(_));
        (first..=Board::MAX_RANK).find(|&goal| !looks_further || chance(goal) < NO_DOUBT).unwrap_or(first)
    }

    /// The goal of a review, which changes only when it is made.
    pub(crate) fn steady_goal(&self, board: &Board) -> u8 {
        self.doubtful_goal(board, |goal| BestForecast::typical_chance(0, goal))
    }

    /// The tile that a review's chances refer to on this board.
    pub fn goal_on(&self, board: &Board) -> Option<u64> {
        match self.basis() {
            Basis::Chance => Some(tile_value(self.steady_goal(board))),
            Basis::Points | Basis::Facts => self.terms.goal.filter(|_| self.tables.is_some()).map(tile_value),
        }
    }

    pub(crate) fn decide(&self, recipe: &Recipe, board: &Board, stop: Stop) -> Result<Decision, SetupError> {
        Ok(self.adviser.lend(recipe, stop)?.decide(board, 0))
    }

    pub(crate) fn glance(&self, board: &Board, stop: Stop) -> Result<Glance, SetupError> {
        let goal = self.steady_goal(board);
        let (own, exact) = match &self.judge {
            Judge::Model(model) => (Some(glance_by_model(model, board, goal)), None),
            Judge::Network(network) => {
                let decision = self.decide(&network.quick, board, stop)?;
                (
                    Some(network.assess(&decision, board, QUICK_RISK)(goal)),
                    self.guiding_table(&decision, board),
                )
            }
            Judge::Table => (Assessment::exact(&self.decide(&self.recipe, board, stop)?, board), None),
            Judge::Nobody => (None, None),
        };
        Ok(Glance { own, exact })
    }

    /// The careful look that follows a glance.
    pub(crate) fn examine(
        &self,
        board: &Board,
        glance: &Assessment,
        stop: Stop,
    ) -> Result<Assessment, SetupError> {
        let goal = self.steady_goal(board);
        Ok(match &self.judge {
            Judge::Model(model) => play_out(model, board, glance, goal),
            Judge::Network(network) => {
                network.assess(&self.decide(&network.deep, board, stop)?, board, CAREFUL_RISK)(goal)
            }
            Judge::Table | Judge::Nobody => glance.clone(),
        })
    }

    /// From the first of the user's tables that covers the board.
    pub(crate) fn look_up(&self, board: &Board, stop: Stop) -> Option<Assessment> {
        Assessment::exact(&self.tables.as_ref()?.decide(board, stop)?, board)
    }

    pub(crate) fn guiding_table(&self, decision: &Decision, board: &Board) -> Option<Assessment> {
        let is_wanted = |chances: &&Decision| self.terms.goal.is_none() || self.terms.goal == chances.goal();
        Assessment::exact(decision.guiding_chances().filter(is_wanted)?, board)
    }

    /// How play might go on from `first`, under the coach's advice. The new tiles are only examples: they have
    /// nothing to do with the game's own.
    pub fn line(&self, board: &Board, first: Direction, stop: Stop) -> Result<Vec<Step>, SetupError> {
        let Ok(mut game) = Game::resume(self.recipe.rules, Seed::default(), *board, 0, 0) else {
            return Ok(Vec::new());
        };
        let (mut line, mut next) = (Vec::new(), Some(first));
        while let Some(step) =
            next.filter(|_| line.len() < LINE_MOVES).and_then(|direction| game.play(direction))
        {
            line.push(step);
            let Glance { own, exact } = self.glance(game.board(), stop)?;
            next = match exact.or(own) {
                Some(assessment) => assessment.best(),
                None => self.decide(&self.quick, game.board(), stop)?.best(),
            };
        }
        Ok(line)
    }
}
