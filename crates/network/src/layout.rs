//! Where each weight lies within its weight set. A lookup costs what its miss of the CPU's cache costs, so the layout
//! decides the speed.

use twenty48_boards::Symmetry;

use crate::{BLOCK, Patterns, Shape};

/// The floats in half a cache line.
const HALF_LINE: u32 = 8;

/// A table for each pattern, in the patterns' order.
pub struct Layout(pub(crate) Vec<Table>);

pub(crate) struct Table {
    /// The first gives the lowest hexadecimal digit of the index.
    pub cells: Vec<u8>,
    /// The index's bits in this mask then change places with those that are `swap_distance` higher.
    pub swap_mask: u32,
    pub swap_distance: u32,
    /// The bits in this mask then move up by one, which leaves room for a partner.
    pub spread_mask: u32,
    pub start: u32,
    /// If not, all eight lookups read the cells as they lie.
    pub is_mirrored: bool,
}

impl Layout {
    /// A table of this length or less stays in the cache anyway.
    pub const SMALL_TABLE_LENGTH: usize = 1 << 16;

    /// That of TDL2048's files.
    pub(crate) fn digit_by_digit(shape: &Shape) -> Self {
        let tables = shape.patterns.0.iter().scan(0, |end, cells| {
            let start = std::mem::replace(end, *end + Patterns::table_length(cells) as u32);
            Some(Table {
                cells: cells.clone(),
                swap_mask: 0,
                swap_distance: 0,
                spread_mask: 0,
                start,
                is_mirrored: true,
            })
        });
        Self(tables.collect())
    }

    /// That of our files. Small tiles change with every move and large ones hardly ever, so the low two bits of every
    /// digit go to the bottom of the index: a game then stays within few cache lines and pages.
    pub fn stored(shape: &Shape) -> Self {
        let mut layout = Self::digit_by_digit(shape);
        for table in &mut layout.0 {
            let (length, half) = (table.cells.len() as u32, table.cells.len() as u32 / 2);
            table.swap_mask = 0xcccc & ((1 << (4 * half)) - 1);
            table.swap_distance = 4 * (length - half) - 2;
        }
        layout
    }

    /// Like [`Self::stored`], but two large patterns that differ in one cell share a table. A cache line holds
    /// both their weights for any tile up to 128 in that cell, so one fetch from memory mostly brings two of a board's weights.
    pub fn paired(shape: &Shape) -> Self {
        let (mut layout, patterns) = (Self::stored(shape), &shape.patterns.0);
        let (mut unplaced, mut end) = (Vec::from_iter(0..patterns.len()), 0);
        while !unplaced.is_empty() {
            let first = unplaced.remove(0);
            let length = Patterns::table_length(&patterns[first]);
            let partner = unplaced
                .iter()
                .filter(|_| length > Self::SMALL_TABLE_LENGTH)
                .find_map(|&second| Some((second, aligned(&patterns[first], &patterns[second], shape)?)));
            let members = match partner {
                Some((second, [first_cells, second_cells])) => {
                    vec![(first, first_cells), (second, second_cells)]
                }
                None => vec![(first, patterns[first].clone())],
            };
            for (half, (pattern, cells)) in (0..).zip(&members) {
                let table = &mut layout.0[*pattern];
                (table.cells, table.start) = (cells.clone(), end + half * HALF_LINE);
                if members.len() == 2 {
                    table.swap_mask &= !0xf;
                    table.spread_mask = !(HALF_LINE - 1);
                }
                unplaced.retain(|other| other != pattern);
            }
            end += (length * members.len()) as u32;
        }
        layout
    }

    /// Where this layout's weights lie in another of the same shape.
    pub fn places_in(&self, other: &Self) -> Places {
        assert!(self.0.iter().all(|table| table.spread_mask == 0), "its tables follow each other");
        let table = |(from, to): (&Table, &Table)| {
            let offset = |index: usize| to.offset_of(from, index as u32);
            let blocks = (0..Patterns::table_length(&from.cells)).step_by(BLOCK);
            let block_starts = blocks.map(|index| to.start + offset(index)).collect();
            TablePlaces { block_starts, within_block: (0..BLOCK).map(offset).collect() }
        };
        Places(self.0.iter().zip(&other.0).map(table).collect())
    }
}

/// The cells of two patterns, if a view of the second differs from the first in one cell: that cell, and then the others in
/// matching order.
fn aligned(first: &[u8], second: &[u8], shape: &Shape) -> Option<[Vec<u8>; 2]> {
    Symmetry::eight_of(shape.size).into_iter().find_map(|view| {
        let twin_of = |cell: &u8| {
            second.iter().copied().find(|&twin| view.source(shape.size, twin.into()) == usize::from(*cell))
        };
        let (shared, own): (Vec<u8>, Vec<u8>) = first.iter().partition(|cell| twin_of(cell).is_some());
        let twins: Vec<_> = shared.iter().filter_map(twin_of).collect();
        let others: Vec<_> = second.iter().copied().filter(|cell| !twins.contains(cell)).collect();
        (own.len() == 1 && others.len() == 1).then(|| [[own, shared].concat(), [others, twins].concat()])
    })
}

impl Table {
    /// It is its own inverse.
    fn swapped(&self, index: u32) -> u32 {
        let difference = (index ^ index >> self.swap_distance) & self.swap_mask;
        index ^ difference ^ difference << self.swap_distance
    }

    /// How far from this table's start the weight lies that `other` has at `index`. Each bit of the one gives a bit of the other.
    fn offset_of(&self, other: &Self, index: u32) -> u32 {
        let digits = other.swapped(index);
        // A table of one or two cells is padded to a block, and the padding stays where it is.
        let padding = digits >> (4 * self.cells.len()) << (4 * self.cells.len());
        let reordered = self.cells.iter().rev().fold(0, |reordered, cell| {
            let place = other.cells.iter().position(|known| known == cell).expect("the same cells");
            reordered << 4 | digits >> (4 * place) & 15
        });
        let index = self.swapped(padding | reordered);
        index + (index & self.spread_mask)
    }
}

/// From [`Layout::places_in`].
pub struct Places(Vec<TablePlaces>);

struct TablePlaces {
    block_starts: Vec<u32>,
    within_block: Vec<u32>,
}

impl Places {
    /// For each block of the first layout, one weight set after another: a place in the second, and how far from it
    /// each weight lies.
    pub fn blocks(&self, sets: usize) -> impl Iterator<Item = (usize, &[u32])> {
        let set_length = BLOCK * self.0.iter().map(|table| table.block_starts.len()).sum::<usize>();
        let tables = (0..sets).flat_map(|set| self.0.iter().map(move |table| (set, table)));
        tables.flat_map(move |(set, table)| {
            let block = move |&start: &u32| (set * set_length + start as usize, &table.within_block[..]);
            table.block_starts.iter().map(block)
        })
    }
}
