//! A network as the search sees it.

use fearless_simd::dispatch;
use twenty48_boards::{Cells, Classic, Field, Geometry, Grid};
use twenty48_network::{Rated, Rater};

use crate::search::{Bounds, Evaluator, NewTile};

/// What the search does with a board outside the vector kernels.
pub(super) trait Searched: Field<Board: Rated> {
    fn key(board: &Self::Board) -> u64;
    /// How many cells are empty, and which.
    fn empty_cells(node: &Node<Self::Board>) -> (usize, impl Iterator<Item = usize>);
    fn with_tile(board: &Self::Board, cell: usize, rank: u8) -> Self::Board;
}

impl Searched for Classic {
    #[inline]
    fn key(cells: &Cells) -> u64 {
        cells.key()
    }

    #[inline]
    fn empty_cells(node: &Node<Cells>) -> (usize, impl Iterator<Item = usize>) {
        let mut empties = node.cells.empty_bytes();
        let count = empties.count_ones() as usize;
        let next = move |_| {
            let cell = empties.trailing_zeros() as usize / 8;
            empties &= empties - 1;
            cell
        };
        (count, (0..count).map(next))
    }

    #[inline]
    fn with_tile(cells: &Cells, cell: usize, rank: u8) -> Cells {
        Cells((u128::from_le_bytes(cells.0) | u128::from(rank) << (8 * cell)).to_le_bytes())
    }
}

impl Searched for Geometry {
    #[inline]
    fn key(grid: &Grid) -> u64 {
        grid.key()
    }

    #[inline]
    fn empty_cells(node: &Node<Grid>) -> (usize, impl Iterator<Item = usize>) {
        let cells = (0..usize::from(node.cell_count)).filter(|&cell| node.cells.0[cell] == 0);
        (cells.clone().count(), cells)
    }

    #[inline]
    fn with_tile(grid: &Grid, cell: usize, rank: u8) -> Grid {
        let mut grid = *grid;
        grid.0[cell] = rank;
        grid
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node<Board> {
    pub cells: Board,
    pub tile_sum: u32,
    pub cell_count: u8,
}

impl<Board: Copy> Node<Board> {
    #[inline]
    pub fn with_tile<F: Searched<Board = Board>>(&self, cell: usize, rank: u8) -> Self {
        Self { cells: F::with_tile(&self.cells, cell, rank), tile_sum: self.tile_sum + (1 << rank), ..*self }
    }

    /// The nodes of those of its slides that are legal.
    #[inline]
    pub fn after(&self, (slides, legal): ([Board; 4], [bool; 4])) -> [Option<Self>; 4] {
        std::array::from_fn(|direction| {
            legal[direction].then_some(Self { cells: slides[direction], ..*self })
        })
    }
}

/// Values are those of the [`Rater`]: the expected gain from the root to the end of the game.
pub(super) struct NetworkEvaluator<'a, F> {
    pub field: &'a F,
    pub rater: Rater<'a>,
    pub margin: f32,
}

impl<F: Searched> Evaluator for NetworkEvaluator<'_, F> {
    type Board = Node<F::Board>;
    const LOOKS_AHEAD_TO_PREVIEW: bool = false;
    const MIN_SHARED_DEPTH: u8 = 4;

    #[inline]
    fn key(node: &Self::Board) -> u64 {
        F::key(&node.cells)
    }

    #[inline]
    fn empty_cells(node: &Self::Board) -> (usize, impl Iterator<Item = usize>) {
        F::empty_cells(node)
    }

    #[inline]
    fn with_tile(node: &Self::Board, cell: usize, rank: u8) -> Self::Board {
        node.with_tile::<F>(cell, rank)
    }

    #[inline]
    fn slides(&self, node: &Self::Board) -> [Option<Self::Board>; 4] {
        node.after(dispatch!(self.rater.level(), simd => self.field.slides(simd, &node.cells)))
    }

    fn value(&self, afterstate: &Self::Board) -> f32 {
        self.values(&[Some(*afterstate), None, None, None])[0]
    }

    #[inline]
    fn values(&self, slides: &[Option<Self::Board>; 4]) -> [f32; 4] {
        let tile_sum = slides.iter().flatten().next().map_or(0, |node| node.tile_sum);
        let cells = slides.map(|afterstate| afterstate.map(|node| node.cells).unwrap_or_default());
        self.rater.values(&cells, slides.map(|afterstate| afterstate.is_some()), tile_sum)
    }

    #[inline]
    fn bounds(&self) -> Bounds {
        Bounds { mess: 0.0, lost: 0.0, margin: self.margin }
    }

    #[inline]
    fn lost(&self, node: &Self::Board, _depth: u8) -> f32 {
        self.rater.progress(&node.cells, node.tile_sum)
    }

    #[inline]
    fn last_ply(&self, afterstate: &Self::Board, tiles: &[NewTile]) -> (f32, u64) {
        let tiles = tiles.iter().map(|tile| (tile.rank, tile.chance));
        self.rater.after_spawn(self.field, &afterstate.cells, tiles, afterstate.tile_sum)
    }
}
