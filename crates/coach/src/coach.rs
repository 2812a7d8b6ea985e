//! A coach for one set of rules, one level and one goal. Hints, warnings and reviews all ask it the same way.

use std::sync::Arc;

use twenty48_ai::{Adviser, Recipe, SetupError, Stop, arrangement::is_cornered};
use twenty48_game::{Board, Direction, Game, Seed, Step};
use twenty48_levels::Level;
use twenty48_tables::{Estimate, Formation, Problem};

use crate::{
    assessment::{Assessment, Goal},
    goal,
    judge::{Care, Case, Judge, judges},
};

const LINE_MOVES: usize = 6;

/// What the user asked for.
#[derive(Clone, Copy)]
pub struct Terms {
    pub level: Level,
    /// A tile's rank. Without one, the goal is the nearest tile in doubt.
    pub goal: Option<u8>,
}

/// All that it says of a board depends on that board alone.
pub struct Coach {
    /// It gives the advice where no judge does.
    pub player: Recipe,
    /// Whether a review takes as much care over each move as a hint does. It is several times as slow.
    pub examines_every_move: bool,
    /// Where there are no model players, any verdict is for the best play.
    pub level: Level,
    pub(crate) adviser: Arc<Adviser>,
    pub(crate) judges: Vec<Box<dyn Judge>>,
    named_goal: Option<u8>,
    /// Of a game, whose named goal holds only until it is made.
    pub(crate) start: Option<Board>,
}

impl Coach {
    pub fn new(player: Recipe, Terms { level, goal }: Terms, adviser: Arc<Adviser>) -> Self {
        let (rules, machine) = (player.rules, &adviser.machine);
        if let Ok(problem @ Problem { goal: Some(_), .. }) = Problem::small(rules.size(), *rules.odds(), goal)
        {
            // If it cannot be made, it is offered as any missing table is.
            let _ = machine.table_at_once(&problem);
        }
        let level = if Level::applies_to(&rules) { level } else { Level::Best };
        Self {
            judges: judges(level, &player, goal, machine),
            player,
            examines_every_move: false,
            level,
            adviser,
            named_goal: goal,
            start: None,
        }
    }

    pub(crate) fn case<'a>(&'a self, board: &Board, stop: Stop<'a>) -> Case<'a> {
        Case {
            board: *board,
            odds: *self.player.rules.odds(),
            stop,
            seed: 0,
            is_goal_named: self.named_goal_on(board).is_some(),
            adviser: &self.adviser,
            decisions: Default::default(),
            risks: Default::default(),
            signs: Default::default(),
        }
    }

    fn named_goal_on(&self, board: &Board) -> Option<u8> {
        let is_made = |goal: u8| self.start.is_some_and(|start| board.has_made(goal, &start));
        self.named_goal.filter(|&goal| !is_made(goal))
    }

    /// From the first judge that answers.
    pub(crate) fn assess(&self, case: &Case, goal: Goal, care: Care) -> Option<Assessment> {
        self.judges.iter().find_map(|judge| judge.assess(case, goal, care))
    }

    /// What the moves of this board are judged by.
    pub(crate) fn goal(&self, case: &Case) -> Goal {
        let named = self.named_goal_on(&case.board).map(Goal::Tile);
        let Some(cells) = case.cells() else {
            return named
                .filter(|&goal| self.assess(case, goal, Care::Quick).is_some())
                .unwrap_or(Goal::Points);
        };
        let assess = |rank, care| {
            let mut judges = self.judges.iter().filter(|judge| !judge.depends_on_cache());
            judges.find_map(|judge| judge.assess(case, Goal::Tile(rank), care))
        };
        named.unwrap_or_else(|| Goal::Tile(goal::in_doubt(&cells, &self.player.rules, self.level, assess)))
    }

    /// The careful look that may follow a quick one for `goal`. Where only playing out gives a chance, only now can it show
    /// that the goal is out of reach, and that a smaller tile is the one in doubt.
    pub(crate) fn examine(&self, case: &Case, goal: Goal) -> Option<Assessment> {
        let assessment = self.assess(case, goal, Care::Full)?;
        if assessment.top() >= goal::NIL
            || case.is_goal_named
            || self.assess(case, goal, Care::Quick).is_some()
        {
            return Some(assessment);
        }
        let mut smaller = (goal::LEAST_RANK..goal.rank()?)
            .rev()
            .map_while(|rank| self.assess(case, Goal::Tile(rank), Care::Full));
        Some(smaller.find(|smaller| smaller.top() >= goal::FAIR).unwrap_or(assessment))
    }

    /// The goal of a review's graph, which changes only when it is made.
    pub(crate) fn steady_goal(&self, case: &Case) -> Goal {
        let Some(cells) = case.cells() else { return self.goal(case) };
        Goal::Tile(self.named_goal_on(&case.board).unwrap_or_else(|| match self.level {
            Level::Best => goal::within_reach_of_best(&cells, &self.player.rules),
            _ => goal::next_largest(&case.board, &self.player.rules),
        }))
    }

    /// The judges' best move, or else the player's.
    pub(crate) fn best_move(&self, case: &Case, care: Care) -> Result<Option<Direction>, SetupError> {
        // The network's chances only follow its own order of the moves, and may be slow to find.
        let is_players = self.level == Level::Best && !case.is_goal_named;
        let goal = self.goal(case);
        let assessment = if is_players || care == Care::Quick {
            self.assess(case, goal, Care::Quick)
        } else {
            self.examine(case, goal)
        };
        match assessment.filter(|judged| judged.is_exact || !is_players).and_then(|judged| judged.best()) {
            Some(best) => Ok(Some(best)),
            None => Ok(case.decide(&self.player)?.best()),
        }
    }

    /// The table that would give the chance of `goal` on this board, if it could be made and has not been.
    pub(crate) fn missing_table(&self, case: &Case, goal: Goal) -> Option<Problem> {
        let problem = match case.cells() {
            Some(cells) => {
                let rank =
                    goal.rank().filter(|&rank| self.level == Level::Best && is_cornered(&cells, rank))?;
                Problem::endgame(Formation::of_tiles(&case.board, rank), case.odds, rank, false)
            }
            None => Problem::small(case.board.size(), case.odds, Some(self.named_goal_on(&case.board)?)),
        };
        problem.ok().filter(|problem| {
            problem.position_of(&case.board).is_some()
                && Estimate::of(*problem, 1).is_ok()
                && !self.adviser.machine.tables.has(problem)
        })
    }

    /// How play might go on from `first`, under the coach's advice. The new tiles are only examples: they have
    /// nothing to do with the game's own.
    pub fn line(&self, board: &Board, first: Direction, stop: Stop) -> Result<Vec<Step>, SetupError> {
        let Ok(mut game) = Game::resume(self.player.rules, Seed::default(), *board, 0, 0) else {
            return Ok(Vec::new());
        };
        let (mut line, mut next) = (Vec::new(), Some(first));
        while let Some(step) =
            next.filter(|_| line.len() < LINE_MOVES).and_then(|direction| game.play(direction))
        {
            line.push(step);
            next = self.best_move(&self.case(game.board(), stop), Care::Quick)?;
        }
        Ok(line)
    }
}
