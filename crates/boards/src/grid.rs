//! A board of any other size up to 32 cells, in one vector register: a byte a cell.

use fearless_simd::{prelude::*, u8x32, u64x4};
use twenty48_game::{Direction, Size};

use crate::{Field, VectorBoard};

/// Ranks in reading order, and then zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Grid(pub [u8; Grid::MAX_CELLS]);

impl Grid {
    pub const MAX_CELLS: usize = 32;

    /// There must be at most [`Self::MAX_CELLS`].
    #[inline(always)]
    pub fn of(ranks: &[u8]) -> Self {
        let mut grid = Self::default();
        grid.0[..ranks.len()].copy_from_slice(ranks);
        grid
    }

    /// A hash key. Collisions are too rare to matter.
    #[inline]
    pub fn key(&self) -> u64 {
        self.0.as_chunks().0.iter().fold(0, |hash: u64, &word| {
            let product = u128::from(hash ^ u64::from_le_bytes(word) ^ 0x8080) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        })
    }

    #[inline(always)]
    pub fn vector<S: Simd>(&self, simd: S) -> u8x32<S> {
        u8x32::load_array_ref(simd, &self.0)
    }
}

impl VectorBoard for Grid {
    #[inline(always)]
    fn ranks(&self) -> &[u8] {
        &self.0
    }

    #[inline(always)]
    fn ranks_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }

    #[inline(always)]
    fn with_tile<S: Simd>(&self, simd: S, cell: u8, rank: u8) -> Self {
        let here = u8x32::load_array(simd, std::array::from_fn(|place| place as u8)).simd_eq(cell);
        Self(here.select(u8x32::splat(simd, rank), self.vector(simd)).to_array())
    }
}

/// A shuffle gives 0 for this place.
const NOWHERE: u8 = 0xff;
const LINE_BYTES: usize = 8;
const LINES_PER_VECTOR: usize = 4;

/// Up to four lines of one direction, each from the wall outwards in a lane of its own.
#[derive(Clone, Copy)]
struct Lines {
    cells: [u8; 32],
    /// For each cell, its place among these lines.
    places: [u8; 32],
    direction: usize,
    length: usize,
}

/// The shuffles that slide a [`Grid`] of one size.
#[derive(Clone)]
pub struct Geometry {
    size: Size,
    lines: Vec<Lines>,
}

impl Geometry {
    /// `None` for a board that is too large.
    pub fn new(size: Size) -> Option<Self> {
        if size.cells() > Grid::MAX_CELLS {
            return None;
        }
        let (rows, columns, mut all) = (size.rows(), size.columns(), Vec::new());
        for direction in Direction::ALL {
            let is_vertical = matches!(direction, Direction::Up | Direction::Down);
            let (count, length) = if is_vertical { (columns, rows) } else { (rows, columns) };
            let cell_at = |line: usize, step: usize| match direction {
                Direction::Up => step * columns + line,
                Direction::Down => (length - 1 - step) * columns + line,
                Direction::Left => line * columns + step,
                Direction::Right => line * columns + length - 1 - step,
            };
            for first in (0..count).step_by(LINES_PER_VECTOR) {
                let mut lines = Lines {
                    cells: [NOWHERE; 32],
                    places: [NOWHERE; 32],
                    direction: direction as usize,
                    length,
                };
                for line in first..count.min(first + LINES_PER_VECTOR) {
                    for step in 0..length {
                        let (cell, place) = (cell_at(line, step), (line - first) * LINE_BYTES + step);
                        (lines.cells[place], lines.places[cell]) = (cell as u8, place as u8);
                    }
                }
                all.push(lines);
            }
        }
        Some(Self { size, lines: all })
    }
}

impl Field for Geometry {
    type Board = Grid;

    fn size(&self) -> Size {
        self.size
    }

    #[inline(always)]
    fn slides<S: Simd>(&self, simd: S, grid: &Grid) -> ([Grid; 4], [bool; 4]) {
        let before = grid.vector(simd);
        let mut slides = [Grid::default(); 4];
        for lines in &self.lines {
            let slid = slide_lines(before.swizzle_dyn_precise(lines.cells), lines.length);
            let slide = &mut slides[lines.direction % 4];
            slide.0 = (slide.vector(simd) | slid.swizzle_dyn_precise(lines.places)).to_array();
        }
        let mut legal = [false; 4];
        for (legal, slide) in legal.iter_mut().zip(&slides) {
            *legal = slide.vector(simd).simd_ne(before).to_bitmask() != 0;
        }
        (slides, legal)
    }

    #[inline(always)]
    fn slide<S: Simd>(&self, simd: S, grid: &Grid, direction: usize) -> Grid {
        let (before, mut after) = (grid.vector(simd), u8x32::splat(simd, 0));
        for lines in &self.lines {
            if lines.direction == direction {
                let slid = slide_lines(before.swizzle_dyn_precise(lines.cells), lines.length);
                after |= slid.swizzle_dyn_precise(lines.places);
            }
        }
        Grid(after.to_array())
    }

    #[inline(always)]
    fn empty_bits<S: Simd>(&self, simd: S, grid: &Grid) -> u32 {
        grid.vector(simd).simd_eq(0).to_bitmask() as u32 & u32::MAX >> (32 - self.size.cells())
    }
}

#[inline(always)]
fn slide_lines<S: Simd>(mut lines: u8x32<S>, length: usize) -> u8x32<S> {
    let simd = lines.simd;
    for _ in 1..length {
        lines = close_first_gap(lines);
    }
    let equals_next = lines.simd_eq(towards_wall(lines)) & lines.simd_ne(0);
    let pairs = equals_next.select(u8x32::splat(simd, 0xff), u8x32::splat(simd, 0));
    // In a run of equal tiles every other pair merges. Each round settles one more place.
    let mut merging = pairs;
    for _ in 2..length {
        merging = pairs & !from_wall(merging);
    }
    lines = (lines - merging) & !from_wall(merging);
    for _ in 0..(length - 1) / 2 {
        lines = close_first_gap(lines);
    }
    lines
}

#[inline(always)]
fn towards_wall<S: Simd>(lines: u8x32<S>) -> u8x32<S> {
    (lines.bitcast::<u64x4<S>>() >> 8).bitcast()
}

#[inline(always)]
fn from_wall<S: Simd>(lines: u8x32<S>) -> u8x32<S> {
    (lines.bitcast::<u64x4<S>>() << 8).bitcast()
}

#[inline(always)]
fn close_first_gap<S: Simd>(lines: u8x32<S>) -> u8x32<S> {
    let simd = lines.simd;
    let gaps: u64x4<S> = lines.simd_eq(0).select(u8x32::splat(simd, 0xff), u8x32::splat(simd, 0)).bitcast();
    let from_first_gap: u8x32<S> = (gaps | (u64x4::splat(simd, 0) - gaps)).bitcast();
    lines & !from_first_gap | towards_wall(lines) & from_first_gap
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;
    use proptest::prelude::*;
    use twenty48_game::Board;

    use super::*;
    use crate::{InstructionSet, testing::seeded};

    proptest! {
        #![proptest_config(ProptestConfig { cases: 3000, ..seeded() })]

        #[test]
        fn every_size_slides_as_the_plain_board_does(
            (rows, columns) in (2..=8_usize, 2..=8_usize),
            ranks in prop::array::uniform32(prop_oneof![0..3_u8, Just(1), 0..30_u8]),
        ) {
            let size = Size::new(rows, columns).unwrap();
            let Some(geometry) = Geometry::new(size) else { return Ok(()) };
            let board = Board::from_ranks(size, &ranks[..size.cells()]).unwrap();
            let grid = Grid::of(board.ranks());
            for set in InstructionSet::available() {
                let ((slides, legal), empties) =
                    dispatch!(set.level(), simd => (geometry.slides(simd, &grid), geometry.empty_bits(simd, &grid)));
                prop_assert_eq!(empties, board.empty_cells().map(|cell| 1 << cell).sum::<u32>());
                for direction in Direction::ALL {
                    let (slide, is_legal) = (slides[direction as usize], legal[direction as usize]);
                    let expected = board.slide(direction).map(|slid| (Grid::of(slid.board.ranks()), slid.gained));
                    prop_assert_eq!(is_legal.then(|| (slide, slide.points_made() - grid.points_made())), expected);
                }
            }
        }
    }
}
