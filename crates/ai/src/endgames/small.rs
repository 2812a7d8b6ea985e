//! Endgames of at most eight free cells, solved on the spot. They are for the arrangements that people play, and that the
//! network has never learnt.

use std::sync::Arc;

use twenty48_boards::Cells;
use twenty48_game::{Board, SpawnOdds};
use twenty48_tables::{Estimate, Formation, Problem, Shelf, Table};

use super::reader::values_in;
use crate::{
    Decision, Machine, Stop, Workers,
    arrangement::{foreign_formation, full_lines, is_cornered, is_snake},
    recent::Recent,
};

const FEWEST_LARGE_TILES: u32 = 8;
/// Ranks, in the order in which they are tried.
const GOALS: [u8; 3] = [8, 7, 6];
/// With the usual odds, every such endgame is estimated at less.
const MAX_SECONDS: f64 = 0.5;
/// An estimate takes time too, and so many ways to fill the free cells need none.
const MAX_BOARDS: u64 = 1_000_000_000;

/// A table depends on its problem alone. Each takes up to 5 MB.
static KEPT: Recent<Table> = Recent::new(6);

/// The rank of the tile that such an endgame on this board is for, unless the network knows the board.
pub fn small_endgame_goal(cells: &Cells) -> Option<u8> {
    let is_small =
        |goal: u8| cells.distinct_tiles_from(goal).is_some_and(|tiles| tiles >= FEWEST_LARGE_TILES);
    let goal = GOALS.into_iter().find(|&goal| is_small(goal) && is_cornered(cells, goal));
    // Beside a formation that is held for a larger tile, the table would also hold the smaller ones. That misjudges the
    // board if they fill a line, since they could then slide along the edge with no harm.
    let is_sound = |&goal: &u8| {
        foreign_formation(cells).is_none_or(|larger| full_lines(cells, goal) <= full_lines(cells, larger))
    };
    goal.filter(|_| !is_snake(cells, FEWEST_LARGE_TILES as usize)).filter(is_sound)
}

pub struct SmallTables {
    odds: SpawnOdds,
    /// It has one thread, and its shelf holds only an unfinished table.
    machine: Machine,
}

impl SmallTables {
    pub fn new(odds: SpawnOdds, machine: &Machine) -> Self {
        let (workers, tables) = (Workers::default(), Shelf::in_memory().into());
        Self { odds, machine: Machine { workers, tables, report: Arc::new(|_| {}), ..machine.clone() } }
    }

    /// Each move's chance, with the tiles from `goal` up held in place. `None` if that is slow to solve, or on `stop`. A
    /// later call then goes on with the same table.
    pub(super) fn chances(&self, board: &Board, goal: u8, stop: Stop) -> Option<Decision> {
        let formation = Formation::of_tiles(board, goal);
        u64::from(goal).checked_pow(16 - formation.tiles()).filter(|&boards| boards <= MAX_BOARDS)?;
        let problem = Problem::endgame(formation, self.odds, goal, false).ok()?;
        problem.position_of(board)?;
        let table = KEPT.find_or_make(|table| table.problem == problem, || self.solve(problem, stop))?;
        values_in(&table, board)
    }

    fn solve(&self, problem: Problem, stop: Stop) -> Option<Arc<Table>> {
        Estimate::of(problem, 1).ok().filter(|estimate| estimate.seconds <= MAX_SECONDS)?;
        let table = self.machine.solve(&problem, stop).ok()?;
        self.machine.tables.delete(&problem).ok()?;
        Some(table)
    }
}
