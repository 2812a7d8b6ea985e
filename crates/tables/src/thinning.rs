//! Which of a table's layers are stored, and how precisely.
//!
//! A *thinned* table leaves out most layers. Those that it keeps come in runs that no new tile can jump over, so a board
//! in a gap is worked out by searching a few moves forward.

use serde::{Deserialize, Serialize};

use crate::{coding::Coding, layout::Layout};

/// An endgame with this many boards, up to symmetry, would take some 200 MB or more if it were whole.
const LEAST_BOARDS_TO_THIN: f64 = 5e8;
/// The first layers are small, and their boards have so many empty cells that a search would be slow.
const FIRST_KEPT: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Thinning {
    /// This many layers are kept from the first on.
    pub first: usize,
    /// And so are this many at the start of each period.
    pub run: usize,
    pub period: usize,
}

impl Thinning {
    pub fn of(layout: &Layout) -> Option<Self> {
        // A search grows fast with the empty cells and the playable moves.
        let gap = if layout.digits <= 10 && layout.placements <= 4 { 4 } else { 2 };
        let is_large = layout.problem.formation.is_some() && layout.distinct_boards() >= LEAST_BOARDS_TO_THIN;
        is_large.then(|| Self { first: FIRST_KEPT, run: layout.window(), period: layout.window() + gap })
    }
}

impl Layout {
    pub fn keeps(&self, sum: usize) -> bool {
        self.thinning.is_none_or(|Thinning { first, run, period }| sum < first || sum % period.max(1) < run)
    }

    /// Whether the values of all earlier layers follow from those that are stored from this one on.
    pub fn can_resume_at(&self, sum: usize) -> bool {
        (sum..sum + self.window()).all(|later| self.keeps(later))
    }

    pub fn coding(&self) -> Coding {
        match self.problem.goal {
            None => Coding::Points,
            Some(_) => Coding::Chance { bits: if self.thinning.is_some() { 16 } else { 24 } },
        }
    }
}

#[cfg(test)]
mod tests {
    use twenty48_boards::{InstructionSet, Workers, spawns};
    use twenty48_game::{Board, Size};

    use super::*;
    use crate::{
        Effort, PlainSolver, Problem, Table,
        journal::Journal,
        solver::{Journals, Solver},
    };

    /// Real tables are thinned only if they are too large for a test.
    fn thinned(name: &str) -> Layout {
        let mut layout = Layout::new(Problem::named(name).unwrap()).unwrap();
        layout.thinning = Some(Thinning { first: 3, run: layout.window(), period: layout.window() + 4 });
        layout
    }

    /// With `is_killed`, every run is stopped as soon as it can be, and leaves one layer too many in the table.
    fn solve(layout: &Layout, is_killed: bool) -> Vec<u8> {
        let (workers, instructions) = (&Workers::default(), InstructionSet::fastest());
        let effort = Effort { workers, instructions, stop: &|| is_killed, report: &|_| {} };
        let mut journals = Journals { reached: Journal::in_memory(), table: Journal::in_memory() };
        for _ in 0..1000 {
            if Solver::new(layout, effort).run(&mut journals).is_ok() {
                return journals.table.into_bytes();
            }
            if journals.table.records() > 4 && journals.reached.records() > 8 {
                journals.table.push(&[0]).unwrap();
            }
        }
        panic!("the solver makes no progress");
    }

    #[track_caller]
    fn assert_gives_every_value(table: &Table) {
        let (mut plain, large) = (PlainSolver::new(table.problem), table.problem.formation.unwrap());
        let empty = table.problem.position_with(&Board::empty(Size::CLASSIC), large).unwrap();
        for (start, _) in spawns(&empty, &table.problem.odds) {
            plain.value(&start).unwrap();
        }
        let (mut solver, mut left_out) = (PlainSolver::with_table(table, 0), 0);
        for (afterstate, &expected) in plain.afterstates() {
            let outcomes = spawns(afterstate, &table.problem.odds);
            let worked_out: f64 =
                outcomes.map(|(board, chance)| chance * solver.value(&board).unwrap()).sum();
            let stored = table.afterstate(afterstate).unwrap();
            left_out += usize::from(stored.is_none());
            for found in [worked_out, stored.unwrap_or(worked_out)] {
                assert!((found - expected).abs() < 5e-5, "{afterstate}: {found} against {expected}");
            }
        }
        assert!(
            left_out > 50 && 3 * left_out > plain.afterstates().len(),
            "{left_out} of {}",
            plain.afterstates().len()
        );
    }

    #[test]
    fn a_thinned_table_gives_every_value_and_is_the_same_after_interruptions() {
        for name in [
            "XXXoXXXoXXXooooo_32_2-90_4-10",
            "XXXoXXXoXXXooooo_32_2-70_4-20_8-10",
            "XXXoXXXoXXXXoooo+shift_16_2-90_4-10",
        ] {
            let layout = thinned(name);
            let bytes = solve(&layout, false);
            assert!(solve(&layout, true) == bytes, "{name}");
            assert_gives_every_value(&Table::from_bytes(bytes).unwrap());
        }
    }

    #[test]
    fn a_thinned_table_of_version_2_opens() {
        assert_gives_every_value(
            &Table::from_bytes(include_bytes!("../tests/data/thinned-v2.table").into()).unwrap(),
        );
    }
}
