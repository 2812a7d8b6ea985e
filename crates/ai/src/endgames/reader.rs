//! Reads a board's values from a table, which is made again if it turns out to be damaged.

use std::time::Duration;

use twenty48_game::Board;
use twenty48_tables::{Error, MoveValues, PlainSolver, Problem, Table};

use crate::{Decision, Exact, Machine, Scale, Stop, Workers};

/// Some 50 ms. The gaps of a thinned table are searched on top of that.
const MAX_WORKED_OUT: usize = 20_000;
/// Another request may be making the same table, and need this very thread to do so.
const MAX_WAIT: Duration = Duration::from_secs(10);

pub struct TableReader {
    /// It has one thread, since a damaged table may have to be made again from inside a job of the pool.
    machine: Machine,
    /// Whether a small board's table is made again after damage even if that is slow.
    pub(crate) may_wait: bool,
    /// A board that no game reaches is worked out, unless that takes more afterstates than this.
    pub(crate) max_worked_out: usize,
}

impl TableReader {
    pub fn new(machine: &Machine) -> Self {
        let machine = Machine { workers: Workers::default(), ..machine.clone() };
        Self { machine, may_wait: false, max_worked_out: MAX_WORKED_OUT }
    }

    /// `None` unless the table is there, and covers the board.
    pub fn values(&self, problem: &Problem, board: &Board, stop: Stop) -> Option<Decision> {
        let position = problem.position_of(board)?;
        // The first try may only find that the file has been replaced.
        let mut moves = self.moves(problem, &position);
        for _ in 0..2 {
            if matches!(moves, Err(Error::Damaged(_))) {
                moves = self.make_again(problem, stop).and_then(|()| self.moves(problem, &position));
            }
        }
        Some(decision_of(problem, moves.ok()?))
    }

    fn make_again(&self, problem: &Problem, stop: Stop) -> Result<(), Error> {
        let Machine { tables, report, clock, .. } = &self.machine;
        let may_wait = self.may_wait && problem.formation.is_none();
        if tables.find(problem, &**report)?.is_none() && (may_wait || problem.is_quick()) {
            let deadline = clock() + MAX_WAIT;
            self.machine.solve(problem, &|| stop() || (!may_wait && clock() > deadline))?;
        }
        Ok(())
    }

    fn moves(&self, problem: &Problem, position: &Board) -> Result<MoveValues, Error> {
        let Machine { tables, report, .. } = &self.machine;
        let table = tables.find(problem, &**report)?.ok_or(Error::Damaged("it is gone"))?;
        let moves = PlainSolver::with_table(&table, self.max_worked_out).moves(position);
        if let Err(Error::Damaged(cause)) = moves {
            tables.discard(&table, cause, &**report);
        }
        moves
    }
}

/// From a table in memory, which cannot be damaged.
pub fn values_in(table: &Table, board: &Board) -> Option<Decision> {
    let moves = PlainSolver::with_table(table, MAX_WORKED_OUT).moves(&table.problem.position_of(board)?);
    Some(decision_of(&table.problem, moves.ok()?))
}

fn decision_of(problem: &Problem, moves: MoveValues) -> Decision {
    let barred = moves.iter().filter(|(_, value)| value.is_none()).map(|&(direction, _)| direction).collect();
    Decision {
        scale: Some(if problem.goal.is_some() { Scale::Chance } else { Scale::PointsToCome }),
        exact: Some(Exact { goal: problem.goal, barred }),
        ..Decision::new(moves.into_iter().map(|(direction, value)| (direction, value.unwrap_or(0.0))), 0)
    }
}
