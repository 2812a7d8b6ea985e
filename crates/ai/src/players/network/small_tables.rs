//! Endgames of at most eight free cells, solved on the spot. They are for the arrangements that people play, and that the
//! network has never learnt.

use std::{collections::VecDeque, sync::Arc};

use twenty48_boards::{Cells, Symmetry};
use twenty48_game::{Size, SpawnOdds};
use twenty48_tables::{Estimate, Formation, Problem, Shelf};

use crate::{Machine, Oracle, Turn, Workers, allowed_moves};

const FEWEST_LARGE_TILES: u32 = 8;
/// Ranks, in the order in which they are tried.
const GOALS: [u8; 3] = [8, 7, 6];
/// With the usual odds, every such endgame is estimated at less.
const MAX_SECONDS: f64 = 0.5;
const LEAST_CHANCE: f64 = 0.02;
/// Each takes up to 5 MB.
const KEPT_TABLES: usize = 2;
/// Where the network keeps its five largest tiles.
const SNAKE: [usize; 5] = [0, 1, 2, 3, 7];

pub(super) struct SmallTables {
    odds: SpawnOdds,
    /// It has one thread, and keeps its tables in memory.
    machine: Machine,
    /// The oldest first.
    kept: VecDeque<Problem>,
}

impl SmallTables {
    pub fn new(odds: SpawnOdds, machine: &Machine) -> Self {
        let (workers, tables) = (Workers::default(), Shelf::in_memory().into());
        let machine = Machine { workers, tables, report: Arc::new(|_| {}), ..machine.clone() };
        Self { odds, machine, kept: VecDeque::new() }
    }

    /// If time runs out, a later turn goes on with the same table.
    pub fn moves(&mut self, turn: &Turn, cells: &Cells) -> Option<[bool; 4]> {
        let is_small =
            |goal: u8| cells.distinct_tiles_from(goal).is_some_and(|tiles| tiles >= FEWEST_LARGE_TILES);
        let goal = GOALS.into_iter().find(|&goal| is_small(goal) && is_cornered(cells, goal))?;
        let problem = Problem::endgame(Formation::of_tiles(turn.board, goal), self.odds, goal, false);
        let problem = problem.ok().filter(|_| !is_snake(cells))?;
        if !self.kept.contains(&problem) {
            self.solve(problem, turn)?;
        }
        allowed_moves(&Oracle::new(vec![problem], &self.machine)?.rate(turn.board)?, LEAST_CHANCE)
    }

    fn solve(&mut self, problem: Problem, turn: &Turn) -> Option<()> {
        Estimate::of(problem, 1).ok().filter(|estimate| estimate.seconds <= MAX_SECONDS)?;
        if self.kept.len() == KEPT_TABLES {
            self.machine.tables.delete(&self.kept.pop_front()?).ok()?;
        }
        // Where later moves cannot repay the time, the search needs half of it.
        let is_late = || !turn.is_paced() && turn.share_of_time_used().is_some_and(|share| share > 0.4);
        self.machine.solve(&problem, &|| turn.must_stop() || is_late()).ok()?;
        self.kept.push_back(problem);
        Some(())
    }
}

fn views(board: &Cells) -> impl Iterator<Item = [u8; 16]> {
    Symmetry::ALL
        .into_iter()
        .map(|view| std::array::from_fn(|cell| board.0[view.source(Size::CLASSIC, cell)]))
}

/// Whether the tiles from this rank up are packed into a corner. Any other formation is better mended than held.
fn is_cornered(board: &Cells, least_rank: u8) -> bool {
    views(board).any(|ranks| {
        let is_large = |cell: usize| ranks[cell] >= least_rank;
        let is_backed =
            |cell: usize| (cell.is_multiple_of(4) || is_large(cell - 1)) && (cell < 4 || is_large(cell - 4));
        (0..16).filter(|&cell| is_large(cell)).all(is_backed)
    })
}

fn is_snake(board: &Cells) -> bool {
    let mut largest = board.0;
    largest.sort_unstable_by(|a, b| b.cmp(a));
    views(board).any(|ranks| SNAKE.map(|cell| ranks[cell]) == largest[..SNAKE.len()])
}
