//! Rates the boards of one formation, whose large tiles stay in place. It is a tiny network over the free cells, which
//! is trained on the spot.

mod training;

use fearless_simd::{Level, dispatch};
use twenty48_boards::{Cells, Classic};
use twenty48_game::SpawnOdds;

pub(super) use self::training::Trainer;
use super::evaluator::Searched;
use crate::{
    arrangement::{LARGE_RANK, is_cornered},
    search::{Bounds, Evaluator, NewTile, plain_last_ply},
};

/// Four rows, four columns, nine squares and twelve rectangles, and room to fill a vector.
const MAX_TUPLES: usize = 32;
/// An empty cell, or any tile below a large one.
const DIGITS: u32 = LARGE_RANK as u32;
const UNTRAINED: f32 = 0.85;
/// The worth of making the tile where it does not join the formation, against 1.
const STRAY_TILE: f32 = 0.9;
/// A ruined board still rates above a lost one.
const LEAST_VALUE: f32 = 1e-3;
const MARGIN: f32 = 0.03;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Task {
    /// All bits of each large tile's byte.
    pub walls: u128,
    /// The rank of the tile to make.
    pub goal: u8,
    pub odds: SpawnOdds,
}

pub(super) struct Holder {
    task: Task,
    level: Level,
    tuples: usize,
    /// Where each tuple's weights begin.
    starts: Places,
    /// For each free cell, what one rank there adds to the place in each tuple.
    strides: Vec<(usize, Places)>,
    weights: Vec<f32>,
}

type Places = [u32; MAX_TUPLES];

/// The cells of every row, column, 2×2 square and 2×3 rectangle.
fn shapes() -> impl Iterator<Item = Vec<usize>> {
    let placed = |(rows, columns): (usize, usize)| {
        let corners = (0..16).filter(move |cell| cell / 4 + rows <= 4 && cell % 4 + columns <= 4);
        corners
            .map(move |corner| (0..rows * columns).map(|n| corner + n / columns * 4 + n % columns).collect())
    };
    [(1, 4), (4, 1), (2, 2), (2, 3), (3, 2)].into_iter().flat_map(placed)
}

impl Holder {
    fn untrained(task: Task, level: Level) -> Self {
        let is_free = |&cell: &usize| task.walls.to_le_bytes()[cell] == 0;
        let free_cells = shapes().map(|cells| Vec::from_iter(cells.into_iter().filter(is_free)));
        let tuples = Vec::from_iter(free_cells.filter(|cells| cells.len() > 1));
        let mut starts = [0; MAX_TUPLES];
        let mut strides = [[0; MAX_TUPLES]; 16];
        let mut weights = 0;
        for (tuple, cells) in tuples.iter().enumerate() {
            starts[tuple] = weights;
            (0..).zip(cells).for_each(|(digit, &cell)| strides[cell][tuple] = DIGITS.pow(digit));
            weights += DIGITS.pow(cells.len() as u32);
        }
        Self {
            task,
            level,
            tuples: tuples.len(),
            starts,
            strides: (0..16).filter(is_free).map(|cell| (cell, strides[cell])).collect(),
            weights: vec![0.0; weights as usize],
        }
    }

    #[inline(always)]
    fn is_won(&self, board: &Cells) -> bool {
        Cells((u128::from_le_bytes(board.0) & !self.task.walls).to_le_bytes()).max_rank() >= self.task.goal
    }

    /// Of a board that is not won.
    #[inline(always)]
    fn places(&self, board: &Cells) -> Places {
        let mut places = self.starts;
        for (cell, strides) in &self.strides {
            let rank = u32::from(board.0[*cell]);
            places.iter_mut().zip(strides).for_each(|(place, stride)| *place += rank * stride);
        }
        places
    }

    #[inline(always)]
    fn sum(&self, places: &Places) -> f32 {
        let weights = places[..self.tuples].iter().map(|&place| self.weights[place as usize]);
        (UNTRAINED + weights.sum::<f32>()).max(LEAST_VALUE)
    }
}

/// A board's value is about the chance of making the tile, or else of lasting another hundred moves.
impl Evaluator for Holder {
    type Board = Cells;
    const LOOKS_AHEAD_TO_PREVIEW: bool = false;

    fn key(board: &Cells) -> u64 {
        board.key()
    }

    fn empty_cells(board: &Cells) -> (usize, impl Iterator<Item = usize>) {
        let ranks = board.0;
        (board.empty_cells(), (0..16).filter(move |&cell| ranks[cell] == 0))
    }

    fn with_tile(board: &Cells, cell: usize, rank: u8) -> Cells {
        Classic::with_tile(board, cell, rank)
    }

    /// Play ends with the tile, and no move may shift a large one.
    fn slides(&self, board: &Cells) -> [Option<Cells>; 4] {
        if self.is_won(board) {
            return [None; 4];
        }
        let (slides, legal) = dispatch!(self.level, simd => board.slides(simd));
        let walls = |board: &Cells| u128::from_le_bytes(board.0) & self.task.walls;
        std::array::from_fn(|way| {
            Some(slides[way]).filter(|slide| legal[way] && walls(slide) == walls(board))
        })
    }

    fn value(&self, afterstate: &Cells) -> f32 {
        if self.is_won(afterstate) {
            return if is_cornered(afterstate, self.task.goal) { 1.0 } else { STRAY_TILE };
        }
        dispatch!(self.level, _ => self.sum(&self.places(afterstate)))
    }

    fn bounds(&self) -> Bounds {
        Bounds { mess: 0.0, lost: 0.0, margin: MARGIN }
    }

    fn lost(&self, board: &Cells, _depth: u8) -> f32 {
        if self.is_won(board) { self.value(board) } else { 0.0 }
    }

    fn last_ply(&self, afterstate: &Cells, tiles: &[NewTile]) -> (f32, u64) {
        if self.is_won(afterstate) {
            (self.value(afterstate), 0)
        } else {
            plain_last_ply(self, afterstate, tiles)
        }
    }
}
