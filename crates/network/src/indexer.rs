//! From a board to the places of its weights, eight symmetries to a vector.

use fearless_simd::{prelude::*, u8x16, u8x32, u32x8, u64x2};
use twenty48_boards::{Cells, Grid, Symmetry, VectorBoard};

use crate::{Labels, Layout, Shape, layout::Table};

/// Numbers every weight of a network: one weight set after another, then table by table.
pub struct Indexer {
    tuples: Vec<Tuple>,
    /// By the board's tiles from 256 up, a bit each.
    views: Box<[View; 256]>,
    /// Every tile is its own digit, and there is one weight set.
    has_one_view: bool,
    labels: Labels,
}

#[derive(Clone, Copy)]
struct View {
    digits: [u8; 16],
    set: u32,
}

struct Tuple {
    /// For each symmetry, the cells for the low and the high half of each byte of the index.
    cells: [[u8; 32]; 2],
    index_mask: u32,
    swap_mask: u32,
    swap_distance: u32,
    spread_mask: u32,
    table_start: u32,
    /// From one weight set's table to the next one's.
    set_length: u32,
}

/// The bit of each rank from 8 up.
const LARGE_TILE_BITS: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128];

impl Indexer {
    /// For the layout of our files.
    pub fn new(shape: &Shape) -> Self {
        Self::with_layout(shape, &Layout::stored(shape))
    }

    pub fn with_layout(shape: &Shape, layout: &Layout) -> Self {
        let tuple = |table: &Table| {
            let cell = |half: usize, byte: usize| {
                let cell = table.cells.get(byte % 4 * 2 + half);
                let view = Symmetry::eight_of(shape.size)[if table.is_mirrored { byte / 4 } else { 0 }];
                cell.map_or(0, |&cell| view.source(shape.size, cell.into()) as u8)
            };
            Tuple {
                cells: [0, 1].map(|half| std::array::from_fn(|byte| cell(half, byte))),
                index_mask: (1 << (4 * table.cells.len())) - 1,
                swap_mask: table.swap_mask,
                swap_distance: table.swap_distance,
                spread_mask: table.spread_mask,
                table_start: table.start,
                set_length: shape.patterns.weights() as u32,
            }
        };
        let tuples = layout.0.iter().map(tuple).collect();
        let view = |large_tiles| {
            let digits = shape.labels.digits((large_tiles as u32) << 8);
            View {
                digits: std::array::from_fn(|rank| digits[rank]),
                set: shape.stages.of(large_tiles as u8) as u32,
            }
        };
        let has_one_view = shape.labels == Labels::Exact && shape.stages.count() == 1;
        Self { tuples, views: Box::new(std::array::from_fn(view)), has_one_view, labels: shape.labels }
    }

    /// Where a pattern's table starts in each weight set.
    pub fn table_start(&self, pattern: usize, set: usize) -> usize {
        self.tuples[pattern].table_start as usize + set * self.tuples[pattern].set_length as usize
    }

    /// Puts a pattern's tables somewhere else, from `start` and `set_length` apart.
    pub fn move_tables(&mut self, pattern: usize, start: usize, set_length: usize) {
        self.tuples[pattern].table_start = start as u32;
        self.tuples[pattern].set_length = set_length as u32;
    }

    /// The weights that each board has.
    #[inline]
    pub fn lookups(&self) -> usize {
        8 * self.tuples.len()
    }

    /// Fills `indices`, which has room for [`Self::lookups`]. A tile above 32768 looks like a 32768.
    #[inline(always)]
    pub fn index<S: Simd>(&self, simd: S, cells: &Cells, indices: &mut [u32]) {
        let ranks = cells.vector(simd).min(15);
        let (digits, set) = if self.has_one_view { (ranks, 0) } else { self.view(simd, ranks) };
        let low = u8x32::block_splat(digits);
        let high: u8x32<S> = (low.bitcast::<u32x8<S>>() << 4).bitcast();
        let mut rest = indices;
        for tuple in &self.tuples {
            let indices;
            (indices, rest) = rest.split_first_chunk_mut::<8>().expect("room for every lookup");
            let digits = low.swizzle_dyn_within_blocks(tuple.cells[0])
                | high.swizzle_dyn_within_blocks(tuple.cells[1]);
            *indices = tuple.indices(digits, set);
        }
    }

    /// Each cell's digit, and the board's weight set.
    #[inline(always)]
    fn view<S: Simd>(&self, simd: S, ranks: u8x16<S>) -> (u8x16<S>, u32) {
        let bits: u64x2<S> =
            u8x16::load_array(simd, LARGE_TILE_BITS).swizzle_dyn_within_blocks(ranks).bitcast();
        let large_tiles = [32, 16, 8].into_iter().fold(bits[0] | bits[1], |bits, shift| bits | bits >> shift);
        let view = &self.views[usize::from(large_tiles as u8)];
        (u8x16::load_array_ref(simd, &view.digits).swizzle_dyn_within_blocks(ranks), view.set)
    }
}

impl Tuple {
    #[inline(always)]
    fn indices<S: Simd>(&self, digits: u8x32<S>, set: u32) -> [u32; 8] {
        let index = digits.bitcast::<u32x8<S>>() & self.index_mask;
        let difference = (index ^ index >> self.swap_distance) & self.swap_mask;
        let index = index ^ difference ^ difference << self.swap_distance;
        (index + (index & self.spread_mask) + (self.table_start + set * self.set_length)).to_array()
    }
}

/// A board that a network can rate.
pub trait Rated: VectorBoard {
    /// Fills `indices`, which has room for [`Indexer::lookups`].
    fn index<S: Simd>(&self, simd: S, indexer: &Indexer, indices: &mut [u32]);
    fn cache_key<S: Simd>(&self, simd: S) -> u64;
}

impl Rated for Cells {
    #[inline(always)]
    fn index<S: Simd>(&self, simd: S, indexer: &Indexer, indices: &mut [u32]) {
        indexer.index(simd, self, indices);
    }

    #[inline(always)]
    fn cache_key<S: Simd>(&self, simd: S) -> u64 {
        // The network sees no rank above 15, so two ranks fit in a byte.
        let halves: u64x2<S> = self.vector(simd).min(15).bitcast();
        halves[0] | halves[1] << 4
    }
}

impl Rated for Grid {
    /// A tile above 2^31 looks like one of those.
    #[inline(always)]
    fn index<S: Simd>(&self, simd: S, indexer: &Indexer, indices: &mut [u32]) {
        let ranks = self.vector(simd).min(31);
        let present = if indexer.labels == Labels::Exact {
            0
        } else {
            ranks.to_array().iter().fold(0, |bits, rank| bits | 1 << (rank % 32))
        };
        let low = u8x32::load_array(simd, indexer.labels.digits(present)).swizzle_dyn(ranks);
        let high: u8x32<S> = (low.bitcast::<u32x8<S>>() << 4).bitcast();
        for (tuple, indices) in indexer.tuples.iter().zip(indices.as_chunks_mut().0) {
            *indices = tuple.indices(low.swizzle_dyn(tuple.cells[0]) | high.swizzle_dyn(tuple.cells[1]), 0);
        }
    }

    #[inline(always)]
    fn cache_key<S: Simd>(&self, _: S) -> u64 {
        self.key()
    }
}
