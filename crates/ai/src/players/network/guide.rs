//! Finds the moves that exact tables allow: in those that the user has made, in the network's book, or in a small one
//! that is solved on the spot.

use std::sync::Arc;

use twenty48_boards::Cells;
use twenty48_game::Board;
use twenty48_network::Network;

use super::{guidance::Guidance, small_tables::SmallTables};
use crate::{Endgame, Machine, Oracle, Recipe, Turn};

/// No endgame has fewer than this many tiles from 64 up.
const FEWEST_TILES: usize = 5;
const LEAST_RANK: u8 = 6;
/// A smaller effort than this depth, or this time a move, is not worth the wait for the solver. A review's
/// first look is at half the default depth, and must agree with its second.
const LEAST_DEPTH_TO_SOLVE: f64 = 4.0;
const LEAST_SECONDS_TO_SOLVE: f64 = 0.001;

pub(super) struct Guide {
    /// The user's tables, each with its endgame and its number of large tiles.
    full: Vec<(Endgame, u32, Oracle)>,
    /// Unless the game has other odds than its book.
    network: Option<Arc<Network>>,
    small: Option<SmallTables>,
}

impl Guide {
    pub fn new(recipe: &Recipe, machine: &Machine) -> Self {
        let odds = *recipe.rules.odds();
        let full = Endgame::ALL.into_iter().filter_map(|endgame| {
            let problem = endgame.problem(odds).filter(|problem| recipe.full_tables.contains(problem))?;
            Some((endgame, problem.formation?.tiles(), Oracle::new(vec![problem], machine)?.hurried()))
        });
        let can_wait = match recipe.time {
            Some(time) => time.as_secs_f64() >= LEAST_SECONDS_TO_SOLVE,
            None => recipe.settings.get("depth") >= LEAST_DEPTH_TO_SOLVE,
        };
        Self {
            full: full.collect(),
            network: recipe.network.clone().filter(|network| *network.odds() == odds),
            small: can_wait.then(|| SmallTables::new(odds, machine)),
        }
    }

    pub fn advise(&self, turn: &Turn, cells: &Cells) -> Option<Guidance> {
        if !is_late(cells) {
            return None;
        }
        let in_book = || self.in_book(cells).map(Guidance::of_book);
        self.in_full_tables(turn.board, cells)
            .or_else(in_book)
            .or_else(|| self.small.as_ref()?.advise(turn, cells))
    }

    /// The moves that [`Self::advise`] would allow a player that solves nothing on the spot. `None` if that may take a full table.
    pub fn allowed_at_depth_one(&self, cells: &Cells) -> Option<[bool; 4]> {
        if !is_late(cells) {
            return Some([true; 4]);
        }
        self.likely_tables(cells).next().is_none().then(|| self.in_book(cells).unwrap_or([true; 4]))
    }

    fn in_book(&self, cells: &Cells) -> Option<[bool; 4]> {
        self.network.as_ref()?.book().moves(cells)
    }

    fn likely_tables(&self, cells: &Cells) -> impl Iterator<Item = &(Endgame, u32, Oracle)> {
        self.full.iter().filter(|(endgame, tiles, _)| cells.distinct_tiles_from(endgame.goal) == Some(*tiles))
    }

    /// As in a book, only the first endgame that fits the board counts.
    fn in_full_tables(&self, board: &Board, cells: &Cells) -> Option<Guidance> {
        let (endgame, chances) =
            self.likely_tables(cells).find_map(|(endgame, _, table)| Some((endgame, table.rate(board)?)))?;
        Guidance::of_table(chances, endgame.least_chance)
    }
}

fn is_late(cells: &Cells) -> bool {
    cells.0.iter().filter(|&&rank| rank >= LEAST_RANK).count() >= FEWEST_TILES
}
