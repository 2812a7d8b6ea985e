//! What a user asks the solver, and what a table says of it.

use std::sync::Arc;

use serde_json::json;
use twenty48_game::{Board, Size, SpawnOdds, tile_value};

use crate::{Error, Formation, Leeway, MoveValues, Pattern, PlainSolver, Problem, Table};

/// For a board that no game reaches: a few seconds, and some 200 MB.
const MAX_WORKED_OUT: usize = 1_500_000;

pub struct Question {
    pub problem: Problem,
    /// As it was given, and as the solver sees it.
    pub board: Option<(Board, Board)>,
}

impl Question {
    /// A board gives the size and, on 4×4, the formation, unless those are given too.
    pub fn new(
        size: Option<Size>,
        pattern: Option<Pattern>,
        goal: Option<u8>,
        may_shift: bool,
        odds: SpawnOdds,
        board: Option<Board>,
    ) -> Result<Self, Error> {
        let invalid = |cause: &str| Error::Invalid(cause.into());
        let size = size.or(pattern.map(|_| Size::CLASSIC)).or(board.map(|board| board.size()));
        let size = size
            .ok_or_else(|| invalid("say what to solve, as with --size 3 or --formation snake --goal 256"))?;
        if pattern.is_some() && size != Size::CLASSIC {
            return Err(Error::Invalid(format!("a formation is for 4x4, not for {size}")));
        }
        let own = || Some(Formation::of_tiles(&board.filter(|_| size == Size::CLASSIC)?, goal?));
        let Some((Pattern { formation: drawn, leeway }, goal)) =
            pattern.or_else(|| own().map(Pattern::from)).zip(goal)
        else {
            if size == Size::CLASSIC && (board.is_some() || pattern.is_some()) {
                return Err(invalid("an endgame needs --goal, the tile to make"));
            }
            if may_shift {
                return Err(invalid("--shift is for a --formation"));
            }
            return Ok(Self {
                problem: Problem::small(size, odds, goal)?,
                board: board.map(|board| (board, board)),
            });
        };
        let leeway = match leeway {
            Leeway::Family(family) if may_shift => {
                return Err(Error::Invalid(format!(
                    "{family} has its own rule for shifts: leave out --shift"
                )));
            }
            _ if may_shift => Leeway::OneMove,
            _ => leeway,
        };
        let problem = Problem::of_pattern(Pattern { formation: drawn, leeway }, odds, goal)?;
        let position = board.map(|board| problem.position_with(&board, drawn)).transpose()?;
        Ok(Self { problem, board: board.zip(position) })
    }

    /// The board's tiles below the goal that stand for large ones.
    pub fn small_tiles_held(&self) -> Vec<u64> {
        let Some(((given, seen), goal)) = self.board.zip(self.problem.goal) else { return Vec::new() };
        let cells = given.ranks().iter().zip(seen.ranks());
        cells
            .filter(|&(given, seen)| given != seen && (1..goal).contains(given))
            .map(|(&rank, _)| tile_value(rank))
            .collect()
    }
}

pub struct Answer<'a> {
    pub question: &'a Question,
    pub table: Arc<Table>,
    /// An endgame has none without a board.
    pub value: Option<f64>,
    /// Best first.
    pub moves: MoveValues,
}

impl<'a> Answer<'a> {
    pub fn of(question: &'a Question, table: &Arc<Table>) -> Result<Self, Error> {
        let mut solver = PlainSolver::with_table(table, MAX_WORKED_OUT);
        let (value, mut moves) = match question.board {
            Some((_, position)) => (Some(solver.value(&position)?), solver.moves(&position)?),
            None if question.problem.formation.is_none() => (Some(solver.new_game()?), Vec::new()),
            None => (None, Vec::new()),
        };
        moves.sort_by(|a, b| b.1.unwrap_or(-1.0).total_cmp(&a.1.unwrap_or(-1.0)));
        Ok(Self { question, table: table.clone(), value, moves })
    }

    /// `seconds` is `None` for a table that was there already.
    pub fn json(&self, path: Option<String>, seconds: Option<f64>) -> String {
        let Question { problem, board } = self.question;
        let moves =
            self.moves.iter().map(|(direction, value)| json!({ "direction": direction, "value": value }));
        let family =
            if let Leeway::Family(family) = problem.leeway { Some(family.to_string()) } else { None };
        let answer = json!({
            "value": self.value, "size": problem.size.to_string(), "spawn": problem.odds.to_string(),
            "goal": problem.goal.map(tile_value), "formation": problem.formation.map(|formation| formation.to_string()),
            "family": family, "shift": problem.leeway == Leeway::OneMove,
            "board": board.map(|(given, _)| given.rows()), "moves": moves.collect::<Vec<_>>(),
            "name": problem.name(), "path": path, "positions": self.table.summary.positions,
            "bytes": self.table.size(), "seconds": seconds,
        });
        answer.to_string()
    }
}
