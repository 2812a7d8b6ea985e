//! Finds the moves that exact tables allow: in those that the user has made, in the network's book, or in a small one
//! that is solved on the spot.

use std::sync::Arc;

use twenty48_boards::Cells;
use twenty48_game::Board;
use twenty48_network::Network;

use super::guidance::Guidance;
use crate::{
    Endgame, Machine, Oracle, Recipe, SmallTables, Turn,
    arrangement::{LARGE_RANK, is_snake, tiles_from},
};

/// No endgame has fewer than this many tiles from 64 up.
const FEWEST_TILES: usize = 5;
const LEAST_RANK: u8 = 6;
const LEAST_SMALL_CHANCE: f64 = 0.02;

pub(super) struct Guide {
    /// The user's tables, each with its endgame and its number of large tiles.
    full: Vec<(Endgame, u32, Oracle)>,
    /// Unless the game has other odds than its book.
    network: Option<Arc<Network>>,
    small: Option<SmallTables>,
}

impl Guide {
    pub fn new(recipe: &Recipe, machine: &Machine, can_prepare: bool) -> Self {
        let odds = *recipe.rules.odds();
        let full = Endgame::ALL.into_iter().filter_map(|endgame| {
            let problem = endgame.problem(odds).filter(|problem| recipe.full_tables.contains(problem))?;
            Some((endgame, problem.formation?.tiles(), Oracle::new(vec![problem], machine)?.hurried()))
        });
        Self {
            full: full.collect(),
            network: recipe.network.clone().filter(|network| *network.odds() == odds),
            small: can_prepare.then(|| SmallTables::new(odds, machine)),
        }
    }

    pub fn advise(&self, turn: &Turn, cells: &Cells) -> Option<Guidance> {
        if !is_late(cells) {
            return None;
        }
        let in_book = || self.in_book(cells).map(Guidance::of_book);
        self.in_full_tables(turn.board, cells).or_else(in_book).or_else(|| self.in_small_table(turn, cells))
    }

    fn in_small_table(&self, turn: &Turn, cells: &Cells) -> Option<Guidance> {
        let small = self.small.as_ref()?;
        let goal = SmallTables::goal_on(cells)?;
        let chances = small.chances(turn.board, goal, &|| turn.is_late_to_prepare())?;
        Guidance::of_table(chances, LEAST_SMALL_CHANCE)
    }

    /// The moves that [`Self::advise`] would allow a player that solves nothing on the spot. `None` if that may take a full table.
    pub fn allowed_at_depth_one(&self, cells: &Cells) -> Option<[bool; 4]> {
        if !is_late(cells) {
            return Some([true; 4]);
        }
        self.likely_tables(cells).next().is_none().then(|| self.in_book(cells).unwrap_or([true; 4]))
    }

    /// A book knows only where the tiles stand. A 256 at the wrong end of the second row is better moved than held.
    fn in_book(&self, cells: &Cells) -> Option<[bool; 4]> {
        let is_worth_holding =
            || tiles_from(cells, LARGE_RANK) >= FEWEST_TILES || is_snake(cells, FEWEST_TILES);
        self.network.as_ref()?.book().moves(cells).filter(|_| is_worth_holding())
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
    tiles_from(cells, LEAST_RANK) >= FEWEST_TILES
}
