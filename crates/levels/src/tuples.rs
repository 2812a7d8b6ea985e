//! What the instinct and the forecasts see of a board: every row, column and 2×2 square.

use std::sync::LazyLock;

use fearless_simd::dispatch;
use twenty48_ai::InstructionSet;
use twenty48_boards::Cells;
use twenty48_network::{Indexer, Labels, Shape, Stages};

const PATTERNS: usize = 5;
pub const LOOKUPS: usize = 8 * PATTERNS;
pub const WEIGHTS: usize = PATTERNS << 16;

/// The places of one board's weights.
pub type Lookups = [u32; LOOKUPS];

#[derive(Clone, Copy)]
pub struct Tuples {
    pub(crate) indexer: &'static Indexer,
    pub simd: fearless_simd::Level,
}

impl Tuples {
    pub fn shape() -> Shape {
        let patterns = "5x4".parse().expect("a named set of patterns");
        Shape { size: Default::default(), patterns, labels: Labels::Exact, stages: Stages::default() }
    }

    pub fn new(instructions: InstructionSet) -> Self {
        static INDEXER: LazyLock<Indexer> = LazyLock::new(|| Indexer::new(&Tuples::shape()));
        Self { indexer: &INDEXER, simd: instructions.level() }
    }

    pub fn of(&self, board: &Cells) -> Lookups {
        let mut lookups = [0; LOOKUPS];
        dispatch!(self.simd, simd => self.indexer.index(simd, board, &mut lookups));
        lookups
    }
}

#[inline(always)]
pub(crate) fn total(weights: &[i16], lookups: &Lookups) -> i32 {
    let mut sum = 0;
    // In eights, the loads are not turned into gathers, which are slower.
    for eight in lookups.as_chunks::<8>().0 {
        for &place in eight {
            sum += i32::from(weights[place as usize]);
        }
    }
    sum
}
