//! The one look-up of exact knowledge, which players and the coach share. It asks the tables that have been made, then
//! a network's book.

mod known;
mod reader;

use std::{cmp::Reverse, sync::Arc};

use twenty48_boards::Cells;
use twenty48_game::{Board, SpawnOdds};
use twenty48_network::Network;
use twenty48_tables::Problem;

pub(crate) use self::known::{NEARLY_CERTAIN, allowed_moves};
pub use self::{
    known::Endgame,
    reader::{TableReader, values_in},
};
use crate::{
    Decision, Machine, Stop,
    arrangement::{LARGE_RANK, is_snake, tiles_from},
};

/// What the moves are to be rated for.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// Whatever is known.
    Any,
    /// The chance of a tile of this rank or, without one, the score.
    Only(Option<u8>),
}

pub enum Knowledge {
    Values(Decision),
    /// A book says only which of up, right, down and left are best.
    Allowed([bool; 4]),
}

pub struct Endgames {
    pub reader: TableReader,
    /// In the order in which they are tried.
    pub tables: Vec<Problem>,
    /// A table counts a broken formation as lost. With this, it leaves a poor chance to somebody who can play on.
    pub leaves_poor_chances: bool,
    pub book_of: Option<Arc<Network>>,
}

impl Endgames {
    pub fn of_tables(tables: Vec<Problem>, machine: &Machine) -> Self {
        Self { reader: TableReader::new(machine), tables, leaves_poor_chances: false, book_of: None }
    }

    /// The finished 4×4 tables for these odds.
    pub fn in_cache(odds: &SpawnOdds, machine: &Machine) -> Vec<Problem> {
        let finished =
            machine.tables.list().into_iter().filter(|entry| entry.is_finished).map(|entry| entry.problem);
        let mut problems =
            Vec::from_iter(finished.filter(|problem| problem.formation.is_some() && problem.odds == *odds));
        // A board that is building 512 is building 256 too. With more placements, a table allows more good moves.
        problems.sort_by_cached_key(|problem| Reverse((problem.goal, problem.placements())));
        problems
    }

    pub fn look_up(&self, board: &Board, aim: Aim, stop: Stop) -> Option<Knowledge> {
        if let Some(values) = self.in_tables(board, aim, stop) {
            return Some(Knowledge::Values(values));
        }
        self.in_book(&Cells::of(board)?).map(Knowledge::Allowed)
    }

    /// The moves that the book allows, or all. `None` if a table may know better.
    #[inline]
    pub(crate) fn allowed_without_tables(&self, cells: &Cells) -> Option<[bool; 4]> {
        let may_fit = |problem: &Problem| {
            problem.goal.and_then(|goal| cells.distinct_tiles_from(goal))
                == problem.formation.map(|formation| formation.tiles())
        };
        (!self.tables.iter().any(may_fit)).then(|| self.in_book(cells).unwrap_or([true; 4]))
    }

    /// Where no move leaves a chance, none is better than another, so the next table is tried. With somebody to leave it
    /// to, only the first table that covers the board counts, as in a book.
    fn in_tables(&self, board: &Board, aim: Aim, stop: Stop) -> Option<Decision> {
        let wanted = self.tables.iter().filter(|problem| aim == Aim::Any || aim == Aim::Only(problem.goal));
        let mut covering =
            wanted.filter_map(|problem| Some((problem, self.reader.values(problem, board, stop)?)));
        let has_hope =
            |(problem, values): &(&Problem, Decision)| problem.goal.is_none() || values.top() > 0.0;
        let found = if self.leaves_poor_chances {
            covering
                .next()
                .filter(has_hope)
                .filter(|(problem, values)| values.top() >= Endgame::least_chance_in(problem, board))
        } else {
            covering.find(has_hope)
        };
        found.map(|(_, values)| values)
    }

    /// A book knows only where the tiles stand. A 256 at the wrong end of the second row is better moved than held.
    #[inline]
    fn in_book(&self, cells: &Cells) -> Option<[bool; 4]> {
        let is_worth_holding = || {
            tiles_from(cells, LARGE_RANK) >= Endgame::FEWEST_TILES || is_snake(cells, Endgame::FEWEST_TILES)
        };
        self.book_of.as_ref()?.book().moves(cells).filter(|_| is_worth_holding())
    }
}
