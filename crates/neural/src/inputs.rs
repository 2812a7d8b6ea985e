//! What the network is told about a board.
//!
//! The board is first turned upright, so that its eight views are one. Each of 80 slots then has a small value, which
//! picks a row of the first layer, or none if it is 0. Boards that are alike differ in few slots.

use fearless_simd::{f32x16, i32x16, prelude::*, u8x16, u8x32, u8x64, u32x8};
use twenty48_boards::{Cells, Symmetry};
use twenty48_game::Size;

pub const SLOTS: usize = 80;
/// The rank of 512. A stage of the game builds one such tile.
pub const LARGE: u8 = 9;

const TOP_RANK: u8 = 15;
/// Tiles from 64 up are also known by their place among the eight largest.
const LEAST_PLACED: u8 = 6;
const PLACES: u8 = 8;
/// Neighbours are equal, or one or more doublings apart, either way.
const GAPS: u8 = 5;
/// The smaller of two neighbours is a 2, a 4, an 8 or 16, or more.
const GAPS_BEFORE_RANK: [u8; 16] = [0, 0, 5, 10, 10, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15];
/// The largest value of each slot of [`whole_board`].
const WHOLE_BOARD: [u8; 16] = [31, 7, 15, 8, 7, 7, 8, 1, 0, 0, 0, 0, 0, 0, 0, 0];

const fn largest_value(slot: usize) -> u8 {
    match slot {
        0..16 => TOP_RANK,
        16..32 => PLACES,
        32..64 if slot % 4 < 3 => GAPS + GAPS_BEFORE_RANK[15],
        32..64 => 7,
        _ => WHOLE_BOARD[slot - 64],
    }
}

/// Row 0 is all zeros, and stands for every slot's value 0.
const ROWS_BEFORE: [u16; SLOTS + 1] = {
    let mut before = [0; SLOTS + 1];
    let mut slot = 0;
    while slot < SLOTS {
        before[slot + 1] = before[slot] + largest_value(slot) as u16;
        slot += 1;
    }
    before
};

/// The rows of the first layer. The last few only fill a vector.
pub const ROWS: usize = (ROWS_BEFORE[SLOTS] as usize + 1).next_multiple_of(64);

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(64))]
pub struct Inputs {
    /// Each cell's rank; each cell's place; and for each row and column, its three pairs and what it can do.
    cells: [u8; 64],
    whole_board: [u8; 16],
}

impl Inputs {
    pub const NONE: Self = Self { cells: [0; 64], whole_board: [0; 16] };

    #[inline(always)]
    pub fn of<S: Simd>(simd: S, afterstate: &Cells) -> Self {
        let (ranks, tile_sum) = upright(simd, afterstate);
        let tiles = ranks.min(TOP_RANK).combine(places(ranks));
        let lines = lines(ranks.combine(ranks.swizzle_dyn(VIEWS[TRANSPOSED])));
        let empty_cells = afterstate.empty_bits(simd).count_ones();
        Self { cells: tiles.combine(lines).to_array(), whole_board: whole_board(tile_sum, empty_cells) }
    }

    /// The row that each slot picks.
    #[inline(always)]
    pub fn rows(&self) -> [u16; SLOTS] {
        let mut rows = [0; SLOTS];
        for (slot, row) in rows.iter_mut().enumerate() {
            let value = if slot < 64 { self.cells[slot] } else { self.whole_board[slot - 64] };
            *row = if value == 0 { 0 } else { ROWS_BEFORE[slot] + u16::from(value) };
        }
        rows
    }

    /// One bit for each slot that differs.
    #[inline(always)]
    pub fn changes<S: Simd>(&self, simd: S, other: &Self) -> u128 {
        let cells = u8x64::load_array_ref(simd, &self.cells).simd_ne(other.cells).to_bitmask();
        let whole = u8x16::load_array_ref(simd, &self.whole_board).simd_ne(other.whole_board).to_bitmask();
        u128::from(whole) << 64 | u128::from(cells)
    }
}

const TRANSPOSED: usize = 4;
static VIEWS: [[u8; 16]; 8] = {
    let mut views = [[0; 16]; 8];
    let mut place = 0;
    while place < 128 {
        views[place / 16][place % 16] = Symmetry::ALL[place / 16].source(Size::CLASSIC, place % 16) as u8;
        place += 1;
    }
    views
};

const ACROSS: [i32; 16] = [-3, -1, 1, 3, -3, -1, 1, 3, -3, -1, 1, 3, -3, -1, 1, 3];
const DOWN: [i32; 16] = [-3, -3, -3, -3, -1, -1, -1, -1, 1, 1, 1, 1, 3, 3, 3, 3];
/// Larger tiles weigh as much as this one, so that no sum overflows.
const HEAVIEST: u8 = 24;

/// The view whose weight lies towards the top left, and more towards the top than the left; and the tiles' sum.
#[inline(always)]
fn upright<S: Simd>(simd: S, board: &Cells) -> (u8x16<S>, u32) {
    let ranks = board.vector(simd);
    let wide = i32x16::load_array(simd, ranks.min(HEAVIEST).to_array().map(i32::from));
    // A float's exponent makes the power of two: not every CPU shifts each lane by its own count.
    let values = ((wide + 127) << 23).bitcast::<f32x16<S>>().to_int::<i32x16<S>>() & !1;
    let across = (values * i32x16::load_array(simd, ACROSS)).reduce_sum();
    let down = (values * i32x16::load_array(simd, DOWN)).reduce_sum();
    let view = if across == 0 || down == 0 || across.abs() == down.abs() {
        break_tie(board, across, down)
    } else if across.abs() > down.abs() {
        TRANSPOSED | usize::from(across > 0) | usize::from(down > 0) << 1
    } else {
        usize::from(down > 0) | usize::from(across > 0) << 1
    };
    (ranks.swizzle_dyn(VIEWS[view]), values.reduce_sum() as u32)
}

/// Among views that lie equally well, the one whose ranks read highest.
#[cold]
fn break_tie(board: &Cells, across: i32, down: i32) -> usize {
    let merit = |&view: &usize| {
        let (down, across) = if view & TRANSPOSED == 0 { (down, across) } else { (across, down) };
        let (up, left) =
            (if view & 1 == 0 { -down } else { down }, if view & 2 == 0 { -across } else { across });
        (up, left, VIEWS[view].map(|cell| board.0[usize::from(cell)]))
    };
    (0..8).max_by_key(merit).expect("there are views")
}

/// For each cell, the cell that is 0 to 3 further on in its row.
const ALONG_THE_ROW: [u8; 64] = {
    let mut cells = [0; 64];
    let mut place = 0;
    while place < 64 {
        cells[place] = (place & 12 | (place + place / 16) & 3) as u8;
        place += 1;
    }
    cells
};

/// One more than the number of larger tiles.
#[inline(always)]
fn places<S: Simd>(ranks: u8x16<S>) -> u8x16<S> {
    let simd = ranks.simd;
    let own = u8x64::block_splat(ranks);
    let (mut others, mut larger) = (own.swizzle_dyn_within_blocks(ALONG_THE_ROW), u8x64::splat(simd, 0));
    for _row in 0..4 {
        larger = others.simd_gt(own).select(larger + 1, larger);
        others = others.slide_within_blocks::<4>(others);
    }
    let (low, high) = larger.split();
    let (low, high) = (low + high).split();
    let places = low + high + 1;
    (ranks.simd_ge(LEAST_PLACED) & places.simd_le(PLACES)).select(places, u8x16::splat(simd, 0))
}

/// For each line of four: how its three pairs of neighbours compare, and whether it can merge, move back and move on.
#[inline(always)]
fn lines<S: Simd>(ranks: u8x32<S>) -> u8x32<S> {
    let simd = ranks.simd;
    let words: u32x8<S> = ranks.bitcast();
    let (next, second, third): (u8x32<S>, u8x32<S>, u8x32<S>) =
        ((words >> 8).bitcast(), (words >> 16).bitcast(), (words >> 24).bitcast());
    let (zero, one) = (u8x32::splat(simd, 0), u8x32::splat(simd, 1));
    let is_last = u32x8::splat(simd, 1 << 24).bitcast::<u8x32<S>>().simd_ne(0);

    let smaller = ranks.min(next);
    let gap = (ranks + 3).saturating_sub(next).max(1).min(GAPS);
    let size = u8x32::block_splat(u8x16::load_array(simd, GAPS_BEFORE_RANK));
    let pairs = smaller.simd_ne(0).select(gap + size.swizzle_dyn_within_blocks(smaller.min(TOP_RANK)), zero);

    let next_tile = next.simd_ne(0).select(next, second.simd_ne(0).select(second, third));
    let merges = (ranks.simd_ne(0) & ranks.simd_eq(next_tile)).select(one, zero);
    let moves_back = (ranks.simd_eq(0) & next.simd_ne(0)).select(one + 1, zero);
    let moves_on = (ranks.simd_ne(0) & next.simd_eq(0) & !is_last).select(one + 3, zero);
    let mut can: u32x8<S> = (merges | moves_back | moves_on).bitcast();
    can |= can << 8;
    can |= can << 16;
    is_last.select(can.bitcast(), pairs)
}

/// How far the stage has come, which stage it is, how many large tiles its end will merge, and the room that is left.
#[inline(always)]
fn whole_board(tile_sum: u32, empty_cells: u32) -> [u8; 16] {
    let (progress, stage) = (tile_sum % (1 << LARGE), (tile_sum >> LARGE) % 256);
    let values = [
        progress / 16,
        progress % 16 / 2,
        stage % 16,
        (stage / 16).min(8),
        stage.count_ones().min(7),
        stage.trailing_ones().min(7),
        empty_cells.min(8),
        1,
    ];
    let mut slots = 0;
    for (slot, value) in values.into_iter().enumerate() {
        slots |= u64::from(value) << (8 * slot);
    }
    u128::from(slots).to_le_bytes()
}
