//! Recursion with a memo, on the plain board. Alone, it is the oracle for the fast solver. With a table, it works out
//! the boards that no game reaches or that were left out, whose moves soon lead to boards that the table has.

use std::collections::HashMap;

use twenty48_boards::spawns;
use twenty48_game::{Board, Direction, Slid};

use crate::{Error, Leeway, Problem, Table, family::Allowed, problem::with_large_tiles};

/// Each legal move's value: its own points and all that perfect play expects after it, or the chance of the goal. A
/// move that breaks the formation has none.
pub type MoveValues = Vec<(Direction, Option<f64>)>;

/// What a solver may remember beyond its limit: the boards in a table's gaps, and those that it has looked up.
const MAX_BEYOND_LIMIT: usize = 500_000;

pub struct PlainSolver<'a> {
    problem: Problem,
    /// The problem's, which may be slow to work out.
    allowed: Allowed,
    table: Option<&'a Table>,
    afterstates: HashMap<Board, f64>,
    /// The afterstates that it has worked out, other than those in a table's gaps.
    unreached: usize,
    /// It gives up when there are this many of those.
    limit: usize,
}

impl<'a> PlainSolver<'a> {
    pub fn new(problem: Problem) -> Self {
        Self {
            problem,
            allowed: problem.allowed(),
            table: None,
            afterstates: HashMap::new(),
            unreached: 0,
            limit: usize::MAX,
        }
    }

    pub fn with_table(table: &'a Table, limit: usize) -> Self {
        Self { table: Some(table), limit, ..Self::new(table.problem) }
    }

    /// The afterstates that it has valued, with no regard to symmetry.
    pub fn afterstates(&self) -> impl ExactSizeIterator<Item = (&Board, &f64)> {
        self.afterstates.iter()
    }

    /// The value of a new game on a small board.
    pub fn new_game(&mut self) -> Result<f64, Error> {
        self.problem.openings().iter().map(|(board, chance)| Ok(chance * self.value(board)?)).sum()
    }

    /// With the player to move. The board comes from [`Problem::position_of`] or [`Problem::position_with`].
    pub fn value(&mut self, position: &Board) -> Result<f64, Error> {
        if self.problem.is_won(position) {
            return Ok(1.0);
        }
        Ok(self.moves(position)?.into_iter().filter_map(|(_, value)| value).fold(0.0, f64::max))
    }

    pub fn moves(&mut self, position: &Board) -> Result<MoveValues, Error> {
        let rate = |(direction, slid)| Ok((direction, self.move_value(position, slid)?));
        position.legal_moves().map(rate).collect()
    }

    fn move_value(&mut self, position: &Board, slid: Slid) -> Result<Option<f64>, Error> {
        let large = self.problem.large_tiles(&slid.board);
        let has_shifted = large != self.problem.large_tiles(position);
        if has_shifted && (self.problem.leeway == Leeway::Held || !self.allowed.contains(large)) {
            return Ok(None);
        }
        if self.problem.is_won(&slid.board) {
            return Ok(Some(1.0));
        }
        let afterstate = if has_shifted { with_large_tiles(&slid.board, large) } else { Some(slid.board) };
        let points = if self.problem.goal.is_some() { 0 } else { slid.gained };
        Ok(Some(points as f64 + self.afterstate(&afterstate.ok_or(Error::NotCovered)?)?))
    }

    fn afterstate(&mut self, afterstate: &Board) -> Result<f64, Error> {
        if let Some(&value) = self.afterstates.get(afterstate) {
            return Ok(value);
        }
        if let Some(value) = self.table.map(|table| table.afterstate(afterstate)).transpose()?.flatten() {
            self.afterstates.insert(*afterstate, value);
            return Ok(value);
        }
        self.unreached += usize::from(!self.table.is_some_and(|table| table.leaves_out(afterstate)));
        if self.unreached > self.limit || self.afterstates.len() > self.limit.saturating_add(MAX_BEYOND_LIMIT)
        {
            return Err(Error::NotCovered);
        }
        let odds = self.problem.odds;
        let mut value = 0.0;
        for (board, chance) in spawns(afterstate, &odds) {
            value += chance * self.value(&board)?;
        }
        self.afterstates.insert(*afterstate, value);
        Ok(value)
    }
}
