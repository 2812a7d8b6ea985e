//! Endgames with few free cells, solved on the spot. They judge the small tiles that the forecast does not know.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard},
};

use twenty48_ai::{Machine, Stop, Workers, arrangement::is_cornered, values_in};
use twenty48_tables::{Estimate, Formation, Problem, Shelf, Table};

use super::case::{Care, Case, Judge};
use crate::assessment::{Assessment, Goal};

/// With the usual odds, every endgame of eight free cells is estimated at less.
const MAX_SECONDS: f64 = 0.5;
/// An estimate takes time too, and so many ways to fill the free cells need none.
const MAX_BOARDS: u64 = 1_000_000_000;
/// Each takes up to 5 MB.
const MOST_KEPT: usize = 6;

/// A table depends on its problem alone, so all coaches share them. The one used last comes last.
fn kept() -> MutexGuard<'static, VecDeque<Arc<Table>>> {
    static KEPT: Mutex<VecDeque<Arc<Table>>> = Mutex::new(VecDeque::new());
    KEPT.lock().expect("no thread panics with the lock")
}

pub(super) struct SmallTables {
    /// It has one thread, and its shelf holds only an unfinished table.
    machine: Machine,
}

impl Judge for SmallTables {
    fn assess(&self, case: &Case, goal: Goal, _: Care) -> Option<Assessment> {
        let cells = case.cells()?;
        let goal = goal.rank().filter(|&goal| is_cornered(&cells, goal))?;
        let formation = Formation::of_tiles(&case.board, goal);
        u64::from(goal).checked_pow(16 - formation.tiles()).filter(|&boards| boards <= MAX_BOARDS)?;
        let problem = Problem::endgame(formation, case.odds, goal, false).ok()?;
        problem.position_of(&case.board)?;
        let chances = values_in(&*self.table(problem, case.stop)?, &case.board)?;
        Assessment::exact(&chances, &case.board).filter(|_| chances.top() > 0.0)
    }
}

impl SmallTables {
    pub fn new(machine: &Machine) -> Self {
        let (workers, tables) = (Workers::default(), Shelf::in_memory().into());
        Self { machine: Machine { workers, tables, report: Arc::new(|_| {}), ..machine.clone() } }
    }

    /// `None` if it is slow to solve, or on `stop`. A later call then goes on with the same table.
    fn table(&self, problem: Problem, stop: Stop) -> Option<Arc<Table>> {
        let known = kept().iter().find(|table| table.problem == problem).cloned();
        let table = known.or_else(|| self.solve(problem, stop))?;
        let mut kept = kept();
        kept.retain(|other| other.problem != problem);
        kept.push_back(table.clone());
        if kept.len() > MOST_KEPT {
            kept.pop_front();
        }
        Some(table)
    }

    fn solve(&self, problem: Problem, stop: Stop) -> Option<Arc<Table>> {
        Estimate::of(problem, 1).ok().filter(|estimate| estimate.seconds <= MAX_SECONDS)?;
        let table = self.machine.solve(&problem, stop).ok()?;
        self.machine.tables.delete(&problem).ok()?;
        Some(table)
    }
}
