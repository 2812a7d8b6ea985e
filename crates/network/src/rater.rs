//! Rates the leaves of one search.

use fearless_simd::{Level, dispatch, prelude::*};
use twenty48_boards::{Field, VectorBoard};

use crate::{
    Cache, Network, Rated,
    lookup::{Addresses, Lookup},
    network::Kind,
};

/// A board's *value* is the expected gain from the search's root to the end of the game: in points for
/// TDL2048's networks, and in the sum of the tiles for ours. So the search need not add up rewards along a line, and a
/// lost board's value is simply how far it has got.
pub struct Rater<'a> {
    lookup: Lookup<'a>,
    cache: &'a Cache,
    level: Level,
    /// How far the root has got.
    origin: i64,
}

impl<'a> Rater<'a> {
    #[inline]
    pub fn new(network: &'a Network, cache: &'a Cache, level: Level, root: &impl VectorBoard) -> Self {
        let origin = network.kind.reached(root);
        Self { lookup: Lookup::new(network), cache, level, origin: origin as i64 }
    }

    pub fn level(&self) -> Level {
        self.level
    }

    /// How much further than the root a board has got.
    #[inline(always)]
    pub fn progress(&self, cells: &impl VectorBoard, tile_sum: u32) -> f32 {
        let reached = if matches!(self.lookup.network.kind, Kind::Points { .. }) {
            cells.points_made()
        } else {
            tile_sum.into()
        };
        (reached as i64 - self.origin) as f32
    }

    /// The value of each wanted board, and minus infinity for the rest. Their tiles all add up to `tile_sum`.
    pub fn values(&self, afterstate: &[impl Rated; 4], wanted: [bool; 4], tile_sum: u32) -> [f32; 4] {
        let ratings = dispatch!(self.level, simd => self.ratings(simd, afterstate, wanted, &mut [[0; _]; _]));
        ratings.map(|rating| self.value_of(rating, tile_sum))
    }

    /// Spawns each tile (a rank and its chance) on each empty cell of `afterstate`, and gives the mean of the best
    /// slide's value, and the number of slides rated. A search spends most of its time here.
    pub fn after_spawn<F: Field<Board: Rated>>(
        &self,
        field: &F,
        afterstate: &F::Board,
        tiles: impl Iterator<Item = (u8, f32)>,
        tile_sum: u32,
    ) -> (f32, u64) {
        dispatch!(self.level, simd => {
            let (empties, mut addresses) = (field.empty_bits(simd, afterstate), [[0; _]; _]);
            let (mut total, mut rated) = (0.0, 0);
            for (rank, chance) in tiles {
                let tile_sum = tile_sum + (1 << rank);
                let (if_lost, mut cells) = (self.progress(afterstate, tile_sum), empties);
                while cells != 0 {
                    let (slides, legal) = field.slides(simd, &afterstate.with_tile(simd, cells.trailing_zeros() as u8, rank));
                    let [a, b, c, d] = self.ratings(simd, &slides, legal, &mut addresses);
                    total += chance * self.value_of(a.max(b).max(c.max(d)), tile_sum).max(if_lost);
                    rated += u32::from_ne_bytes(legal.map(u8::from)).count_ones();
                    cells &= cells - 1;
                }
            }
            (total / empties.count_ones() as f32, rated.into())
        })
    }

    /// The sum of each wanted board's weights, which orders boards that have the same sum of tiles. The weights of all
    /// boards that are not cached are prefetched together.
    #[inline(always)]
    fn ratings<S: Simd>(
        &self,
        simd: S,
        afterstate: &[impl Rated; 4],
        wanted: [bool; 4],
        addresses: &mut [Addresses; 4],
    ) -> [f32; 4] {
        let (mut ratings, mut missing) = ([f32::NEG_INFINITY; 4], [None; 4]);
        for index in 0..4 {
            if wanted[index] {
                let key = afterstate[index].cache_key(simd);
                match self.cache.get(key) {
                    Some(sum) => ratings[index] = sum,
                    None => {
                        self.lookup.locate(simd, &afterstate[index], &mut addresses[index]);
                        missing[index] = Some(key);
                    }
                }
            }
        }
        for index in 0..4 {
            if let Some(key) = missing[index] {
                ratings[index] = self.lookup.sum(&addresses[index]);
                self.cache.put(key, ratings[index]);
            }
            if matches!(self.lookup.network.kind, Kind::Points { .. }) && wanted[index] {
                ratings[index] += self.progress(&afterstate[index], 0);
            }
        }
        ratings
    }

    #[inline(always)]
    fn value_of(&self, rating: f32, tile_sum: u32) -> f32 {
        match &self.lookup.network.kind {
            kind @ Kind::Relative { .. } if rating > f32::NEG_INFINITY => {
                (i64::from(tile_sum) - self.origin) as f32 + kind.to_come(rating, tile_sum)
            }
            _ => rating,
        }
    }
}
