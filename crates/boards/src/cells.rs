//! The 4×4 board in one vector register: a byte a cell, so no tile saturates.

use fearless_simd::{prelude::*, u8x16, u8x64, u32x16};
use twenty48_game::{Board, Direction, Size};

use crate::{Field, Symmetry, VectorBoard};

/// Ranks in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
pub struct Cells(pub [u8; 16]);

/// For up, right, down and left, the cells line by line, each line from the wall outwards.
const FROM_THE_WALL: [u8; 64] = {
    let mut cells = [0; 64];
    let mut place = 0;
    while place < 64 {
        let view = Symmetry::facing_left(Direction::ALL[place / 16]);
        cells[place] = view.source(Size::CLASSIC, place % 16) as u8;
        place += 1;
    }
    cells
};

const BACK_IN_PLACE: [u8; 64] = {
    let mut places = [0; 64];
    let mut place = 0;
    while place < 64 {
        places[place / 16 * 16 + FROM_THE_WALL[place] as usize] = place as u8 % 16;
        place += 1;
    }
    places
};

const FIFTH_BITS: u64 = 0x1010_1010_1010_1010;
const CELL_NUMBERS: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

impl Cells {
    /// The snake: the winding order of cells in which tiles are kept, from the largest tile's on.
    pub const SNAKE: [usize; 16] = [0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10, 11, 15, 14, 13, 12];

    #[inline]
    pub fn of(board: &Board) -> Option<Self> {
        (board.size() == Size::CLASSIC).then(|| Self(std::array::from_fn(|cell| board.ranks()[cell])))
    }

    #[inline]
    pub fn tile_sum(&self) -> u64 {
        VectorBoard::tile_sum(self)
    }

    /// For cells that play has made, whose tiles any board holds.
    pub fn board(&self) -> Board {
        Board::from_ranks(Size::CLASSIC, &self.0).expect("play made the tiles")
    }

    /// As [`Board::has_made`].
    #[inline]
    pub fn has_made(&self, rank: u8, since: &Self) -> bool {
        self.sum_from(rank) > since.sum_from(rank)
    }

    /// As [`Board::sum_from`].
    #[inline]
    pub fn sum_from(&self, least_rank: u8) -> u64 {
        self.0.iter().map(|&rank| u64::from(rank >= least_rank) << rank).sum()
    }

    #[inline]
    pub fn max_rank(&self) -> u8 {
        self.0.into_iter().fold(0, u8::max)
    }

    #[inline]
    pub fn empty_cells(&self) -> usize {
        self.0.iter().map(|&rank| u8::from(rank == 0)).sum::<u8>().into()
    }

    /// The number of tiles from this rank up, unless two of them are equal.
    #[inline]
    pub fn distinct_tiles_from(&self, least_rank: u8) -> Option<u32> {
        let count: u8 = self.0.iter().map(|&rank| u8::from(rank >= least_rank)).sum();
        let ranks = self.0.iter().fold(0_u64, |ranks, &rank| ranks | 1 << rank);
        Some(count.into()).filter(|&count| count == ranks.unbounded_shr(least_rank.into()).count_ones())
    }

    #[inline]
    pub fn points_made(&self) -> u64 {
        VectorBoard::points_made(self)
    }

    /// The top bit of each empty cell's byte.
    #[inline]
    pub fn empty_bytes(&self) -> u128 {
        const ONES: u128 = u128::MAX / 0xff;
        // Ranks are below 128, so no byte borrows from the next.
        (ONES * 0x80 - u128::from_le_bytes(self.0)) & (ONES * 0x80)
    }

    /// A hash key. It is unique among boards without a 65536; between other boards, collisions are too rare to matter.
    #[inline]
    pub fn key(&self) -> u64 {
        let bytes = u128::from_le_bytes(self.0);
        let (low, high) = (bytes as u64, (bytes >> 64) as u64);
        let beyond_a_nibble = (low & FIFTH_BITS) >> 4 | (high & FIFTH_BITS) >> 3;
        low ^ high << 4 ^ beyond_a_nibble.wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    #[inline(always)]
    pub fn vector<S: Simd>(&self, simd: S) -> u8x16<S> {
        u8x16::load_array_ref(simd, &self.0)
    }

    /// One bit for each empty cell.
    #[inline(always)]
    pub fn empty_bits<S: Simd>(&self, simd: S) -> u32 {
        self.vector(simd).simd_eq(0).to_bitmask() as u32
    }

    /// Stays in a register: writing one byte and then reading all sixteen would stall the CPU.
    #[inline(always)]
    pub fn with_tile<S: Simd>(&self, simd: S, cell: u8, rank: u8) -> Self {
        let here = u8x16::load_array(simd, CELL_NUMBERS).simd_eq(cell);
        Self(here.select(u8x16::splat(simd, rank), self.vector(simd)).to_array())
    }

    /// The board after up, right, down and left, and which of those are legal.
    #[inline(always)]
    pub fn slides<S: Simd>(&self, simd: S) -> ([Self; 4], [bool; 4]) {
        let before = u8x64::block_splat(self.vector(simd)).swizzle_dyn_within_blocks(FROM_THE_WALL);
        let packed = close_first_gap(close_first_gap(close_first_gap(before)));

        let equals_next = packed.simd_eq(towards_wall(packed)) & packed.simd_ne(0);
        let pairs = equals_next.select(u8x64::splat(simd, 0xff), u8x64::splat(simd, 0));
        // Of three equal tiles the first two merge, and of four both halves do.
        let merging = pairs & !from_wall(pairs & !from_wall(pairs));
        let after = close_first_gap((packed - merging) & !from_wall(merging));

        let moved = after.simd_ne(before).to_bitmask();
        let boards = after.swizzle_dyn_within_blocks(BACK_IN_PLACE).to_array();
        let mut slides = ([Self::default(); 4], [false; 4]);
        for (direction, board) in boards.as_chunks().0.iter().enumerate() {
            slides.0[direction] = Self(*board);
            slides.1[direction] = (moved >> (16 * direction)) as u16 != 0;
        }
        slides
    }
}

/// 4×4, which has a kernel of its own.
#[derive(Clone, Copy)]
pub struct Classic;

impl Field for Classic {
    type Board = Cells;

    #[inline(always)]
    fn size(&self) -> Size {
        Size::CLASSIC
    }

    #[inline(always)]
    fn slides<S: Simd>(&self, simd: S, board: &Cells) -> ([Cells; 4], [bool; 4]) {
        board.slides(simd)
    }

    #[inline(always)]
    fn empty_bits<S: Simd>(&self, simd: S, board: &Cells) -> u32 {
        board.empty_bits(simd)
    }
}

impl VectorBoard for Cells {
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
        Cells::with_tile(self, simd, cell, rank)
    }
}

#[inline(always)]
fn towards_wall<S: Simd>(lines: u8x64<S>) -> u8x64<S> {
    (lines.bitcast::<u32x16<S>>() >> 8).bitcast()
}

#[inline(always)]
fn from_wall<S: Simd>(lines: u8x64<S>) -> u8x64<S> {
    (lines.bitcast::<u32x16<S>>() << 8).bitcast()
}

#[inline(always)]
fn close_first_gap<S: Simd>(lines: u8x64<S>) -> u8x64<S> {
    let simd = lines.simd;
    let gaps: u32x16<S> = lines.simd_eq(0).select(u8x64::splat(simd, 0xff), u8x64::splat(simd, 0)).bitcast();
    let from_first_gap: u8x64<S> = (gaps | (u32x16::splat(simd, 0) - gaps)).bitcast();
    lines & !from_first_gap | towards_wall(lines) & from_first_gap
}
