//! Expectimax over any [`Evaluator`], with a transposition table and a probability cut-off.

mod table;

pub(crate) use table::Table;
use twenty48_game::{Direction, SpawnOdds};

use crate::{Decision, Turn, Workers};

/// A kind of board, and an opinion of it, for the length of one decision.
pub(crate) trait Evaluator: Sync {
    type Board: Copy + Send + Sync;

    /// Tells the boards of one search apart.
    fn key(board: &Self::Board) -> u64;
    /// How many cells are empty, and which.
    fn empty_cells(board: &Self::Board) -> (usize, impl Iterator<Item = usize>);
    fn with_tile(board: &Self::Board, cell: usize, rank: u8) -> Self::Board;
    /// The result of each move, in the order of [`Direction::ALL`].
    fn slides(&self, board: &Self::Board) -> [Option<Self::Board>; 4];
    /// The value of a board straight after a slide.
    fn value(&self, slid: &Self::Board) -> f32;
    /// The value of a lost game. No position counts as worse.
    fn lost(&self) -> f32;

    /// The mean, over every spawn on `slid`, of the best next slide's value, and the number of those slides.
    /// A search spends most of its time here, so an evaluator may know a faster way.
    fn last_ply(&self, slid: &Self::Board, tiles: &[NewTile]) -> (f32, u64) {
        let (count, cells) = Self::empty_cells(slid);
        let (mut sum, mut moves) = (0.0, 0);
        for cell in cells {
            for tile in tiles {
                let slides = self.slides(&Self::with_tile(slid, cell, tile.rank));
                moves += slides.iter().flatten().count() as u64;
                sum += tile.chance
                    * slides.iter().flatten().map(|slid| self.value(slid)).fold(self.lost(), larger);
            }
        }
        (sum / count as f32, moves)
    }
}

/// One instruction, where `f32::max` pays for NaN.
#[inline]
pub(crate) fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[derive(Clone, Copy)]
pub(crate) struct NewTile {
    pub rank: u8,
    pub chance: f32,
    /// −log₂ of the chance, rounded.
    surprise: u8,
}

impl NewTile {
    pub fn list(odds: &SpawnOdds) -> Vec<Self> {
        let tile = |(rank, parts)| {
            let chance = parts as f32 / SpawnOdds::WHOLE as f32;
            Self { rank, chance, surprise: (0.5 - libm::log2f(chance)) as u8 }
        };
        odds.tiles().map(tile).collect()
    }
}

/// How much further a line is followed. Both parts are small integers, so they can be part of a cache key.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    /// Spawns still to come, each with its reply.
    pub depth: u8,
    /// Each spawn uses up as many bits as it is unlikely, and a line ends when none are left.
    pub bits: u8,
}

impl Reach {
    #[inline]
    fn after(self, tile: &NewTile, empty_cells: usize) -> Self {
        let bits = self.bits.saturating_sub(tile.surprise + cell_surprise(empty_cells));
        Self { depth: self.depth - 1, bits }.normalised()
    }

    /// One spelling for reaches that search alike, so that they share cache entries.
    #[inline]
    fn normalised(self) -> Self {
        match self {
            Self { bits: 0, .. } | Self { depth: 0, .. } => Self { depth: 0, bits: 0 },
            Self { depth: 1, .. } => Self { depth: 1, bits: 1 },
            _ => self,
        }
    }

    /// Whether the very next spawn ends every line.
    #[inline]
    fn is_last_ply(self, empty_cells: usize) -> bool {
        self.depth == 1 || self.bits <= cell_surprise(empty_cells)
    }
}

#[inline]
fn cell_surprise(empty_cells: usize) -> u8 {
    (empty_cells | 1).ilog2() as u8
}

pub(crate) struct Search<'a, E> {
    pub evaluator: &'a E,
    pub tiles: &'a [NewTile],
    pub table: &'a Table,
    pub workers: &'a Workers,
    pub turn: &'a Turn<'a>,
}

/// One thread's share of a search.
struct Walker<'a, E> {
    search: &'a Search<'a, E>,
    moves: u64,
    next_stop_check: u64,
}

/// Some twenty microseconds of search on 4×4.
const MOVES_BETWEEN_STOP_CHECKS: u64 = 4096;
/// Shallower searches are over before another thread has woken.
const MIN_SHARED_DEPTH: u8 = 4;

impl<E: Evaluator> Search<'_, E> {
    /// Values each move on `board`. `None` if the turn was stopped.
    pub fn run(&self, board: &E::Board, reach: Reach) -> Option<Decision> {
        let slides = Direction::ALL.into_iter().zip(self.evaluator.slides(board));
        let slides: Vec<_> = slides.filter_map(|(direction, slid)| Some((direction, slid?))).collect();
        if reach.depth == 0 {
            let values =
                slides.iter().map(|(direction, slid)| (*direction, self.evaluator.value(slid).into()));
            return Some(Decision::new(values, slides.len() as u64));
        }

        // Each spawn after each move is a task. Their results are added in a fixed order, whoever ran them.
        let mut tasks = Vec::new();
        for (index, (_, slid)) in slides.iter().enumerate() {
            let (count, cells) = E::empty_cells(slid);
            for cell in cells {
                for tile in self.tiles {
                    let chance = f64::from(tile.chance) / count as f64;
                    tasks.push((
                        index,
                        chance,
                        E::with_tile(slid, cell, tile.rank),
                        reach.after(tile, count),
                    ));
                }
            }
        }
        let alone = Workers::default();
        let workers = if reach.depth < MIN_SHARED_DEPTH { &alone } else { self.workers };
        let results = workers.map(&tasks, |(_, _, board, reach)| {
            let mut walker = Walker { search: self, moves: 0, next_stop_check: 0 };
            Some((walker.best_move(board, *reach)?, walker.moves))
        });

        let mut values: Vec<_> = slides.iter().map(|&(direction, _)| (direction, 0.0)).collect();
        let mut moves = slides.len() as u64;
        for ((index, chance, ..), result) in tasks.into_iter().zip(results) {
            let (value, task_moves) = result?;
            values[index].1 += chance * f64::from(value);
            moves += task_moves;
        }
        Some(Decision::new(values, moves))
    }
}

impl<E: Evaluator> Walker<'_, E> {
    #[inline(always)]
    fn best_move(&mut self, board: &E::Board, reach: Reach) -> Option<f32> {
        let evaluator = self.search.evaluator;
        let mut best = evaluator.lost();
        for slid in evaluator.slides(board).iter().flatten() {
            self.moves += 1;
            best = larger(
                best,
                if reach.depth == 0 { evaluator.value(slid) } else { self.mean_spawn(slid, reach)? },
            );
        }
        Some(best)
    }

    fn mean_spawn(&mut self, slid: &E::Board, reach: Reach) -> Option<f32> {
        let Search { evaluator, tiles, table, turn, .. } = *self.search;
        let (count, cells) = E::empty_cells(slid);
        let is_last_ply = reach.is_last_ply(count);
        let reach = if is_last_ply { Reach { depth: 1, bits: 1 } } else { reach };
        let key = E::key(slid);
        if let Some(value) = table.get(key, reach) {
            return Some(value);
        }
        if self.moves >= self.next_stop_check {
            self.next_stop_check = self.moves + MOVES_BETWEEN_STOP_CHECKS;
            if turn.must_stop() {
                return None;
            }
        }

        let value = if is_last_ply {
            let (value, moves) = evaluator.last_ply(slid, tiles);
            self.moves += moves;
            value
        } else {
            let mut sum = 0.0;
            for cell in cells {
                for tile in tiles {
                    sum += tile.chance
                        * self.best_move(&E::with_tile(slid, cell, tile.rank), reach.after(tile, count))?;
                }
            }
            sum / count as f32
        };
        table.put(key, reach, value);
        Some(value)
    }
}
