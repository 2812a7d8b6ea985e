//! Play without search on a draft's weights, to find out how they are used.

use fearless_simd::{Level, dispatch};
use rand_xoshiro::{SplitMix64, rand_core::SeedableRng};
use twenty48_boards::Spawner;
use twenty48_network::{Indexer, Rated, file::Draft};

use crate::ground::Ground;

/// It always plays the same games.
pub(crate) struct Greedy<'a, G> {
    ground: G,
    pub random: SplitMix64,
    pub spawner: Spawner,
    weights: &'a [i16],
    indexer: Indexer,
    level: Level,
    /// The weights of the four slides, one slide after another.
    indices: Vec<u32>,
}

/// Each legal slide, and the sum of its weights.
pub(crate) type Slides<Board> = [Option<(i32, Board)>; 4];

pub(crate) fn best<Board: Copy>(slides: &Slides<Board>) -> Option<(i32, Board)> {
    slides.iter().flatten().copied().max_by_key(|&(sum, _)| sum)
}

impl<'a, G: Ground> Greedy<'a, G> {
    pub fn new(ground: G, draft: &'a Draft, level: Level) -> Self {
        let (indexer, spawner) = (Indexer::new(&draft.shape), Spawner::new(&draft.odds));
        let indices = vec![0; 4 * indexer.lookups()];
        let random = SplitMix64::seed_from_u64(0);
        Self { ground, random, spawner, weights: &draft.weights, indexer, level, indices }
    }

    pub fn first_tile(&mut self) -> G::Board {
        self.spawner.add_tile_in(self.level, &self.ground, &Default::default(), &mut self.random)
    }

    /// Spawns a tile on `afterstate`, and rates each move from there. `read` is told of each weight.
    pub fn look(&mut self, afterstate: &G::Board, mut read: impl FnMut(usize)) -> Slides<G::Board> {
        let board = self.spawner.add_tile_in(self.level, &self.ground, afterstate, &mut self.random);
        let lookups = self.indexer.lookups();
        let (slides, legal) = dispatch!(self.level, simd => {
            let (slides, legal) = self.ground.slides(simd, &board);
            for (afterstate, indices) in slides.iter().zip(self.indices.chunks_exact_mut(lookups)) {
                afterstate.index(simd, &self.indexer, indices);
            }
            (slides, legal)
        });
        std::array::from_fn(|direction| {
            let indices = legal[direction].then(|| &self.indices[direction * lookups..][..lookups])?;
            indices.iter().for_each(|&index| read(index as usize));
            let sum = indices.iter().map(|&index| i32::from(self.weights[index as usize])).sum();
            Some((sum, slides[direction]))
        })
    }
}
