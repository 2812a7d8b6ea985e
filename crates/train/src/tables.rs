//! The weights in training.
//!
//! Threads share the large tables, where they seldom meet. In a small one they would fight over the same few cache
//! lines, so each thread has a copy of those, and the copies are averaged after each round.

use std::io;

use twenty48_network::{
    Indexer, Layout, Places, Shape,
    memory::{SharedFloat, SharedFloats},
};

use crate::TrainingRecipe;

/// The numbers that share a word of bits in a checkpoint.
pub(crate) const MASK_BITS: usize = 64;
/// The most copies of each small table. Beyond 64 threads, some share a copy.
const MAX_COPIES: usize = 63;

pub(crate) struct Tables {
    /// The network's own, then the copies.
    pub weights: SharedFloats,
    /// For each weight, the sum of its errors and of their sizes. They are apart from the weights, since a move
    /// reads the weights of four boards but updates those of one. Empty without temporal coherence.
    pub errors: SharedFloats,
    shape: Shape,
    layout: Layout,
    /// Where the weights of a file lie in `layout`.
    places: Places,
}

fn small_patterns(shape: &Shape) -> Vec<usize> {
    let lengths = shape.patterns.table_lengths().enumerate();
    lengths.filter(|&(_, length)| length <= Layout::SMALL_TABLE_LENGTH).map(|(pattern, _)| pattern).collect()
}

/// The weights in one copy of the small tables.
fn copy_length(shape: &Shape) -> usize {
    small_patterns(shape).len() * shape.stages.count() * Layout::SMALL_TABLE_LENGTH
}

impl TrainingRecipe {
    /// What the threads' copies of the small tables take.
    pub fn copy_bytes(&self, threads: usize) -> u64 {
        let weights = (threads - 1).min(MAX_COPIES) * copy_length(&self.shape);
        weights as u64 * (self.table_bytes() / self.shape.weights() as u64)
    }
}

impl Tables {
    pub fn new(recipe: &TrainingRecipe) -> io::Result<Self> {
        let shape = recipe.shape.clone();
        let count = shape.weights() + MAX_COPIES * copy_length(&shape);
        let weights = SharedFloats::new(count)?;
        let errors = SharedFloats::new(if recipe.coherence_from.is_some() { 2 * count } else { 0 })?;
        let layout = Layout::paired(&shape);
        Ok(Self { weights, errors, places: Layout::stored(&shape).places_in(&layout), layout, shape })
    }

    /// The weights and any errors, each with how many numbers it has for one weight.
    fn arrays(&self) -> impl Iterator<Item = (&SharedFloats, usize)> {
        [(&self.weights, 1), (&self.errors, 2)].into_iter().filter(|(numbers, _)| !numbers.is_empty())
    }

    pub fn own_weights(&self) -> &[SharedFloat] {
        &self.weights[..self.shape.weights()]
    }

    /// Every number but the copies, in the order of a checkpoint: the weights, and then their errors.
    pub fn stored_groups(&self) -> impl Iterator<Item = [&SharedFloat; MASK_BITS]> {
        self.arrays().flat_map(move |(numbers, width)| {
            self.places.blocks(self.shape.stages.count()).flat_map(move |(start, offsets)| {
                offsets.chunks(MASK_BITS / width).map(move |offsets| {
                    std::array::from_fn(|slot| {
                        let (weight, part) = if width == 1 { (slot, 0) } else { (slot / 2, slot % 2) };
                        &numbers[width * (start + offsets[weight] as usize) + part]
                    })
                })
            })
        })
    }

    /// How many numbers [`Self::stored_groups`] has.
    pub fn stored_count(&self) -> usize {
        self.shape.weights() * if self.errors.is_empty() { 1 } else { 3 }
    }

    /// Starts each later weight set as a copy of the first.
    pub fn promote(&self) {
        let (first, later) = self.own_weights().split_at(self.shape.weights() / self.shape.stages.count());
        for (from, to) in first.iter().cycle().zip(later).filter(|(from, _)| from.get() != 0.0) {
            to.set(from.get());
        }
    }

    /// For one thread, and the weight sets of `shape`, which may be fewer than the tables have.
    pub fn indexer(&self, shape: &Shape, thread: usize) -> Indexer {
        let mut indexer = Indexer::with_layout(shape, &self.layout);
        if let Some(copy) = (thread % (MAX_COPIES + 1)).checked_sub(1) {
            let mut start = self.shape.weights() + copy * copy_length(&self.shape);
            for pattern in small_patterns(&self.shape) {
                indexer.move_tables(pattern, start, Layout::SMALL_TABLE_LENGTH);
                start += self.shape.stages.count() * Layout::SMALL_TABLE_LENGTH;
            }
        }
        indexer
    }

    /// Before a round.
    pub fn copy_out(&self, threads: usize) {
        self.for_each_small_table(threads, |original, copies| {
            for copy in copies {
                copy.iter().zip(original).for_each(|(copy, original)| copy.set(original.get()));
            }
        });
    }

    /// After a round.
    pub fn average(&self, threads: usize) {
        self.for_each_small_table(threads, |original, copies| {
            for (place, number) in original.iter().enumerate() {
                let sum = copies.iter().fold(number.get(), |sum, copy| sum + copy[place].get());
                number.set(sum / (copies.len() + 1) as f32);
            }
        });
    }

    fn for_each_small_table(&self, threads: usize, job: impl Fn(&[SharedFloat], &[&[SharedFloat]])) {
        let indexers: Vec<_> =
            (0..threads.min(MAX_COPIES + 1)).map(|thread| self.indexer(&self.shape, thread)).collect();
        let lengths: Vec<_> = self.shape.patterns.table_lengths().collect();
        for (numbers, width) in self.arrays() {
            for set in 0..self.shape.stages.count() {
                for pattern in small_patterns(&self.shape) {
                    let table = |indexer: &Indexer| {
                        &numbers[width * indexer.table_start(pattern, set)..][..width * lengths[pattern]]
                    };
                    job(table(&indexers[0]), &indexers[1..].iter().map(table).collect::<Vec<_>>());
                }
            }
        }
    }
}
