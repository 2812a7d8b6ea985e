//! Expectimax over any [`Evaluator`], with a transposition table, a probability cut-off and move pruning.
//!
//! Depth is also the probability budget. A spawn uses up one level of depth for each halving of its chance,
//! and at least one, so likely lines on crowded boards go deepest. As one small integer it fits in a cache key,
//! and every value is a pure function of its board and depth.

#[cfg(feature = "batch")]
pub mod batch;
mod table;

use twenty48_game::{Direction, SpawnOdds};

use self::table::Table;
use crate::{Decision, Machine, Turn, Workers};

/// The values that bound a search, on its evaluator's scale.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    /// The lowest value of a board that is still in play. Below it, the heuristic cannot tell one ruin from another.
    pub mess: f32,
    /// A lost game.
    pub lost: f32,
    /// How far a move's value may fall short of the best and still be worth searching.
    pub margin: f32,
}

impl Bounds {
    /// The value of a board at the horizon, from its best slide's, which is minus infinity if there is none.
    #[inline]
    pub fn at_horizon(self, best_slide: f32) -> f32 {
        larger(best_slide, if best_slide == f32::NEG_INFINITY { self.lost } else { self.mess })
    }
}

/// A board representation and an evaluation function, for the length of one decision.
pub(crate) trait Evaluator: Sync {
    type Board: Copy + Send + Sync;
    /// Whether a move needs a look at the next spawn before it can be compared with the others.
    const LOOKS_AHEAD_TO_PREVIEW: bool = true;
    /// Shallower searches are over before another thread has woken.
    const MIN_SHARED_DEPTH: u8 = 6;
    /// Some tens of microseconds of search on 4×4.
    const MOVES_BETWEEN_STOP_CHECKS: u64 = 4096;

    /// Tells the boards of one search apart.
    fn key(board: &Self::Board) -> u64;
    /// How many cells are empty, and which.
    fn empty_cells(board: &Self::Board) -> (usize, impl Iterator<Item = usize>);
    fn with_tile(board: &Self::Board, cell: usize, rank: u8) -> Self::Board;
    /// The result of each move, in the order of [`Direction::ALL`].
    fn slides(&self, board: &Self::Board) -> [Option<Self::Board>; 4];
    /// The value of an afterstate.
    fn value(&self, afterstate: &Self::Board) -> f32;
    fn bounds(&self) -> Bounds;

    /// The value of a board with no move, found with `depth` still to go.
    #[inline(always)]
    fn lost(&self, _board: &Self::Board, depth: u8) -> f32 {
        self.bounds().lost - EARLY_LOSS_PENALTY * f32::from(depth)
    }

    /// [`Bounds::margin`], on a board whose best move has this value.
    #[inline(always)]
    fn margin(&self, _best: f32) -> f32 {
        self.bounds().margin
    }

    /// The value of each slide, or minus infinity where there is none.
    #[inline(always)]
    fn values(&self, slides: &[Option<Self::Board>; 4]) -> [f32; 4] {
        let mut values = [f32::NEG_INFINITY; 4];
        for (value, afterstate) in values.iter_mut().zip(slides) {
            if let Some(afterstate) = afterstate {
                *value = self.value(afterstate);
            }
        }
        values
    }

    /// The mean, over every spawn on `afterstate`, of the best next slide's value, and the number of those slides.
    /// A search spends most of its time here, so an evaluator may know a faster way.
    fn last_ply(&self, afterstate: &Self::Board, tiles: &[NewTile]) -> (f32, u64) {
        plain_last_ply(self, afterstate, tiles)
    }
}

pub(crate) fn plain_last_ply<E: Evaluator + ?Sized>(
    evaluator: &E,
    afterstate: &E::Board,
    tiles: &[NewTile],
) -> (f32, u64) {
    let (count, cells) = E::empty_cells(afterstate);
    let (mut sum, mut moves) = (0.0, 0);
    for cell in cells {
        for tile in tiles {
            let slides = evaluator.slides(&E::with_tile(afterstate, cell, tile.rank));
            moves += slides.iter().flatten().count() as u64;
            let values = evaluator.values(&slides).into_iter();
            sum += tile.chance * evaluator.bounds().at_horizon(values.fold(f32::NEG_INFINITY, larger));
        }
    }
    (sum / count as f32, moves)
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
    /// The depth that it uses up beyond an ordinary spawn's.
    rarity: u8,
}

impl NewTile {
    fn list(odds: &SpawnOdds) -> Vec<Self> {
        let tile = |(rank, parts)| {
            let chance = parts as f32 / SpawnOdds::WHOLE as f32;
            Self { rank, chance, rarity: (-0.5 - libm::log2f(chance)) as u8 }
        };
        odds.tiles().map(tile).collect()
    }

    /// The depth that is left once it has appeared on one of `empty_cells`.
    #[inline]
    fn rest(&self, depth: u8, empty_cells: usize) -> u8 {
        depth.saturating_sub(cell_cost(empty_cells) + self.rarity)
    }

    /// However unlikely a search's first spawn, the second is still looked at.
    fn rest_as_first(&self, depth: u8, empty_cells: usize) -> u8 {
        self.rest(depth, empty_cells).max(u8::from(depth > 1))
    }
}

/// The depth that any spawn uses up on a board with this many empty cells.
#[inline]
fn cell_cost(empty_cells: usize) -> u8 {
    (empty_cells | 2).ilog2() as u8
}

/// What a player keeps from one search to the next.
pub(crate) struct Searcher {
    tiles: Vec<NewTile>,
    table: Table,
    workers: Workers,
}

impl Searcher {
    pub fn new(odds: &SpawnOdds, machine: &Machine) -> Self {
        Self { tiles: NewTile::list(odds), table: Table::default(), workers: machine.workers.clone() }
    }

    /// Call this before each decision, or whenever the evaluator changes.
    pub fn forget(&mut self) {
        self.table.forget();
    }

    /// Values each legal move, up to `depth` own moves ahead. `None` if the turn was stopped.
    pub fn run<E: Evaluator>(
        &mut self,
        evaluator: &E,
        board: &E::Board,
        depth: u32,
        turn: &Turn,
    ) -> Option<Decision> {
        self.run_among(evaluator, board, [true; 4], depth, turn)
    }

    /// The same, for those of up, right, down and left that are `wanted`.
    pub fn run_among<E: Evaluator>(
        &mut self,
        evaluator: &E,
        board: &E::Board,
        wanted: [bool; 4],
        depth: u32,
        turn: &Turn,
    ) -> Option<Decision> {
        let slides = evaluator.slides(board);
        let slides = std::array::from_fn(|direction| slides[direction].filter(|_| wanted[direction]));
        self.table.make_room(depth);
        Search { evaluator, tiles: &self.tiles, table: &self.table, workers: &self.workers, turn }
            .run(slides, depth as u8 - 1)
    }
}

struct Search<'a, E> {
    evaluator: &'a E,
    tiles: &'a [NewTile],
    table: &'a Table,
    workers: &'a Workers,
    turn: &'a Turn<'a>,
}

/// One thread's share of a search.
struct Walker<'a, E> {
    search: &'a Search<'a, E>,
    moves: u64,
    next_stop_check: u64,
}

/// For each level of depth still to go, so that a player who must lose loses as late as it can.
const EARLY_LOSS_PENALTY: f32 = 16.0;

impl<E: Evaluator> Search<'_, E> {
    /// Looks up to `depth` spawns ahead.
    fn run(&self, slides: [Option<E::Board>; 4], depth: u8) -> Option<Decision> {
        if depth == 0 {
            let values = Direction::ALL.into_iter().zip(self.evaluator.values(&slides).map(f64::from));
            let legal = values.filter(|&(direction, _)| slides[direction as usize].is_some());
            return Some(Decision::new(legal, slides.iter().flatten().count() as u64));
        }
        let slides = Direction::ALL.into_iter().zip(slides);
        let slides: Vec<_> =
            slides.filter_map(|(direction, afterstate)| Some((direction, afterstate?))).collect();

        // Each spawn after each move is a task. Their results are added in a fixed order, whoever ran them.
        let mut tasks = Vec::new();
        for (index, (_, afterstate)) in slides.iter().enumerate() {
            let (count, cells) = E::empty_cells(afterstate);
            for cell in cells {
                for tile in self.tiles {
                    let chance = f64::from(tile.chance) / count as f64;
                    let rest = tile.rest_as_first(depth, count);
                    tasks.push((index, chance, E::with_tile(afterstate, cell, tile.rank), rest));
                }
            }
        }
        let alone = Workers::default();
        let workers = if depth < E::MIN_SHARED_DEPTH { &alone } else { self.workers };
        let results = workers.map(&tasks, |(_, _, board, depth)| {
            let mut walker = Walker { search: self, moves: 0, next_stop_check: 0 };
            Some((walker.best_move(board, *depth)?, walker.moves))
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
    /// Previews each move with a shallow search, and searches deeply only those whose preview beats the best
    /// deep value so far. In a calm position that is one move; when it leads into trouble, the others get a turn.
    #[inline(always)]
    fn best_move(&mut self, board: &E::Board, depth: u8) -> Option<f32> {
        let evaluator = self.search.evaluator;
        let (slides, bounds) = (evaluator.slides(board), evaluator.bounds());
        let looks_ahead = E::LOOKS_AHEAD_TO_PREVIEW && depth > 1;
        let mut previews = if looks_ahead { [f32::NEG_INFINITY; 4] } else { evaluator.values(&slides) };
        for (preview, afterstate) in previews.iter_mut().zip(&slides) {
            if let Some(afterstate) = afterstate {
                self.moves += 1;
                *preview =
                    if looks_ahead { self.mean_spawn(afterstate, 1)? } else { larger(*preview, bounds.mess) };
            }
        }
        let mut best = evaluator.lost(board, depth);
        let best_preview = previews.into_iter().fold(best, larger);
        if depth == 0 {
            return Some(best_preview);
        }
        // A preview that has not looked past the move is the less reliable.
        let margin = if looks_ahead { 0.0 } else { evaluator.margin(best_preview) };
        loop {
            let next =
                (1..4).fold(0, |next, index| if previews[index] > previews[next] { index } else { next });
            let preview = std::mem::replace(&mut previews[next], f32::NEG_INFINITY);
            match &slides[next] {
                Some(afterstate) if preview + margin > best => {
                    best = larger(best, self.mean_spawn(afterstate, depth)?)
                }
                _ => return Some(best),
            }
        }
    }

    fn mean_spawn(&mut self, afterstate: &E::Board, depth: u8) -> Option<f32> {
        let Search { evaluator, tiles, table, turn, .. } = *self.search;
        let (count, cells) = E::empty_cells(afterstate);
        let rest = depth.saturating_sub(cell_cost(count));
        // Searches that end with this spawn are all alike, so they share a cache entry.
        let depth = if rest == 0 { 1 } else { depth };
        let key = E::key(afterstate);
        if let Some(value) = table.get(key, depth) {
            return Some(value);
        }
        if self.moves >= self.next_stop_check {
            self.next_stop_check = self.moves + E::MOVES_BETWEEN_STOP_CHECKS;
            if turn.must_stop() {
                return None;
            }
        }

        let value = if rest == 0 {
            let (value, moves) = evaluator.last_ply(afterstate, tiles);
            self.moves += moves;
            value
        } else {
            let mut sum = 0.0;
            for cell in cells {
                for tile in tiles {
                    sum += tile.chance
                        * self.best_move(
                            &E::with_tile(afterstate, cell, tile.rank),
                            rest.saturating_sub(tile.rarity),
                        )?;
                }
            }
            sum / count as f32
        };
        table.put(key, depth, value);
        Some(value)
    }
}
