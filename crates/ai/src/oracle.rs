//! Looks boards up in exact tables.

use std::{cmp::Reverse, fmt, sync::Arc, time::Duration};

use twenty48_game::{Board, SpawnOdds};
use twenty48_tables::{Error, MoveValues, PlainSolver, Problem, Table};

use crate::{Decision, Exact, Machine, Scale, Stop, Workers};

/// A board that no game reaches is worked out, unless that takes more afterstates than this: some 50 ms.
const MAX_WORKED_OUT: usize = 20_000;
/// The same for a player that has other ways to choose.
const MAX_WORKED_OUT_IN_A_HURRY: usize = 100;
/// Another request may be making the same table, and need this very thread to do so.
const MAX_WAIT: Duration = Duration::from_secs(10);

/// Some tables, in the order in which they are tried.
#[derive(Clone)]
pub struct Oracle {
    problems: Vec<Problem>,
    /// It has one thread, since a damaged table may have to be made again from inside a job of the pool.
    machine: Arc<Machine>,
    /// Whether a small board's table is made again after damage even if that is slow.
    pub(crate) may_wait: bool,
    max_worked_out: usize,
}

impl Oracle {
    pub fn new(problems: Vec<Problem>, machine: &Machine) -> Option<Self> {
        let machine = Machine { workers: Workers::default(), ..machine.clone() }.into();
        (!problems.is_empty()).then_some(Self {
            problems,
            machine,
            may_wait: false,
            max_worked_out: MAX_WORKED_OUT,
        })
    }

    /// It soon gives up on a board that is not in its tables.
    pub fn hurried(self) -> Self {
        Self { max_worked_out: MAX_WORKED_OUT_IN_A_HURRY, ..self }
    }

    /// The finished 4×4 tables for these odds.
    pub fn endgames_in_cache(odds: &SpawnOdds, machine: &Machine) -> Vec<Problem> {
        let finished =
            machine.tables.list().into_iter().filter(|entry| entry.is_finished).map(|entry| entry.problem);
        let mut problems =
            Vec::from_iter(finished.filter(|problem| problem.formation.is_some() && problem.odds == *odds));
        // A board that is building 512 is building 256 too. A table that allows shifts allows more good moves.
        problems.sort_by_key(|problem| Reverse((problem.goal, problem.may_shift)));
        problems
    }

    pub fn gives_chances(&self) -> bool {
        self.problems[0].goal.is_some()
    }

    /// From the first table that covers the board. Where no move leaves a chance, none is better than another, so
    /// such a table is passed over.
    pub fn decide(&self, board: &Board, stop: Stop) -> Option<Decision> {
        let has_hope = |decision: &Decision| {
            !self.gives_chances() || decision.moves.first().is_some_and(|best| best.value > 0.0)
        };
        self.problems.iter().filter_map(|problem| self.look_up(problem, board, stop)).find(has_hope)
    }

    /// From the first table that covers the board, even if every chance is 0.
    pub fn rate(&self, board: &Board) -> Option<Decision> {
        self.problems.iter().find_map(|problem| self.look_up(problem, board, &|| false))
    }

    fn look_up(&self, problem: &Problem, board: &Board, stop: Stop) -> Option<Decision> {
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
        let Machine { tables, report, clock, .. } = &*self.machine;
        let may_wait = self.may_wait && problem.formation.is_none();
        if tables.find(problem, &**report)?.is_none() && (may_wait || problem.is_quick()) {
            let deadline = clock() + MAX_WAIT;
            self.machine.solve(problem, &|| stop() || (!may_wait && clock() > deadline))?;
        }
        Ok(())
    }

    fn moves(&self, problem: &Problem, position: &Board) -> Result<MoveValues, Error> {
        let Machine { tables, report, .. } = &*self.machine;
        let table = tables.find(problem, &**report)?.ok_or(Error::Damaged("it is gone"))?;
        let moves = PlainSolver::with_table(&table, self.max_worked_out).moves(position);
        if let Err(Error::Damaged(cause)) = moves {
            tables.discard(&table, cause, &**report);
        }
        moves
    }
}

/// From a table in memory, which cannot be damaged.
pub(crate) fn rate_in(table: &Table, board: &Board) -> Option<Decision> {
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

impl PartialEq for Oracle {
    fn eq(&self, other: &Self) -> bool {
        self.problems == other.problems
    }
}

impl fmt::Debug for Oracle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.problems.fmt(f)
    }
}
