//! Endgames of at most eight free cells, solved on the spot. They are for the arrangements that people play, and that the
//! network has never learnt.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard},
};

use twenty48_boards::Cells;
use twenty48_game::SpawnOdds;
use twenty48_tables::{Estimate, Formation, Problem, Shelf, Table};

use super::{
    arrangement::{is_cornered, is_snake},
    guidance::Guidance,
};
use crate::{Machine, Turn, Workers, oracle::rate_in};

const FEWEST_LARGE_TILES: u32 = 8;
/// Ranks, in the order in which they are tried.
const GOALS: [u8; 3] = [8, 7, 6];
/// With the usual odds, every such endgame is estimated at less.
const MAX_SECONDS: f64 = 0.5;
const LEAST_CHANCE: f64 = 0.02;
/// Each takes up to 5 MB.
const KEPT_TABLES: usize = 3;
/// Where later moves cannot repay the time, solving gets this share of it.
const SHARE_OF_TIME: f64 = 0.25;

/// A table depends on its problem alone, so all players share them. The one used last comes last.
fn kept() -> MutexGuard<'static, VecDeque<Arc<Table>>> {
    static KEPT: Mutex<VecDeque<Arc<Table>>> = Mutex::new(VecDeque::new());
    KEPT.lock().expect("no thread panics with the lock")
}

pub(super) struct SmallTables {
    odds: SpawnOdds,
    /// It has one thread, and its shelf holds only an unfinished table.
    machine: Machine,
}

impl SmallTables {
    pub fn new(odds: SpawnOdds, machine: &Machine) -> Self {
        let (workers, tables) = (Workers::default(), Shelf::in_memory().into());
        Self { odds, machine: Machine { workers, tables, report: Arc::new(|_| {}), ..machine.clone() } }
    }

    pub fn advise(&self, turn: &Turn, cells: &Cells) -> Option<Guidance> {
        let is_small =
            |goal: u8| cells.distinct_tiles_from(goal).is_some_and(|tiles| tiles >= FEWEST_LARGE_TILES);
        let goal = GOALS.into_iter().find(|&goal| is_small(goal) && is_cornered(cells, goal));
        let goal = goal.filter(|_| !is_snake(cells))?;
        let problem = Problem::endgame(Formation::of_tiles(turn.board, goal), self.odds, goal, false).ok()?;
        let known = kept().iter().find(|table| table.problem == problem).cloned();
        let table = known.or_else(|| self.solve(problem, turn))?;
        keep(&table);
        Guidance::of_table(rate_in(&table, turn.board)?, LEAST_CHANCE)
    }

    /// If time runs out, a later turn goes on with the same table.
    fn solve(&self, problem: Problem, turn: &Turn) -> Option<Arc<Table>> {
        Estimate::of(problem, 1).ok().filter(|estimate| estimate.seconds <= MAX_SECONDS)?;
        let is_late =
            || !turn.is_paced() && turn.share_of_time_used().is_some_and(|share| share > SHARE_OF_TIME);
        let table = self.machine.solve(&problem, &|| (turn.stop)() || is_late()).ok()?;
        self.machine.tables.delete(&problem).ok()?;
        Some(table)
    }
}

fn keep(table: &Arc<Table>) {
    let mut kept = kept();
    kept.retain(|other| other.problem != table.problem);
    kept.push_back(table.clone());
    if kept.len() > KEPT_TABLES {
        kept.pop_front();
    }
}
