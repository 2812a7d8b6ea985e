//! New tiles: all that may come on a plain board, and a random one on a vector board.

use fearless_simd::{Level, dispatch, prelude::*};
use rand_xoshiro::{SplitMix64, rand_core::Rng};
use twenty48_game::{Board, Spawn, SpawnOdds, tile_value};

use crate::{Cells, Classic, Field, VectorBoard};

/// Each tile that may appear on `afterstate`, the board that it makes, and its chance.
pub fn spawns<'a>(afterstate: &'a Board, odds: &'a SpawnOdds) -> impl Iterator<Item = (Board, f64)> + 'a {
    let all_parts = afterstate.empty_cells().count() as f64 * f64::from(SpawnOdds::WHOLE);
    afterstate.empty_cells().flat_map(move |cell| {
        odds.tiles().filter_map(move |(rank, parts)| {
            Some((afterstate.with_spawn(Spawn { cell, rank })?, f64::from(parts) / all_parts))
        })
    })
}

pub struct Spawner {
    /// Cumulative spawn odds, with the rank that each one selects.
    cumulative: Vec<(u32, u8)>,
    pub mean_value: f32,
}

impl Spawner {
    pub fn new(odds: &SpawnOdds) -> Self {
        let mut covered = 0;
        let cumulated = |(rank, parts)| {
            covered += parts;
            (covered, rank)
        };
        let value: u64 = odds.tiles().map(|(rank, parts)| tile_value(rank) * u64::from(parts)).sum();
        Self {
            cumulative: odds.tiles().map(cumulated).collect(),
            mean_value: value as f32 / SpawnOdds::WHOLE as f32,
        }
    }

    /// [`Self::spawn`], for callers that are not vector kernels.
    pub fn add_tile(&self, level: Level, afterstate: &Cells, random: &mut SplitMix64) -> Cells {
        self.add_tile_in(level, &Classic, afterstate, random)
    }

    pub fn add_tile_in<F: Field>(
        &self,
        level: Level,
        field: &F,
        afterstate: &F::Board,
        random: &mut SplitMix64,
    ) -> F::Board {
        let random_bits = random.next_u64();
        dispatch!(level, simd => self.spawn(simd, field, afterstate, random_bits)).0
    }

    /// The board with its new tile, and the tile's rank. It picks as [`SpawnOdds::pick`] does.
    #[inline(always)]
    pub fn spawn<S: Simd, F: Field>(
        &self,
        simd: S,
        field: &F,
        afterstate: &F::Board,
        random_bits: u64,
    ) -> (F::Board, u8) {
        let mut empties = field.empty_bits(simd, afterstate);
        for _ in 0..((random_bits >> 32) * u64::from(empties.count_ones())) >> 32 {
            empties &= empties - 1;
        }
        let roll = (((random_bits & 0xffff_ffff) * u64::from(SpawnOdds::WHOLE)) >> 32) as u32;
        let rank = self.cumulative[self.cumulative.iter().filter(|&&(covered, _)| covered <= roll).count()].1;
        (afterstate.with_tile(simd, empties.trailing_zeros() as u8, rank), rank)
    }
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::rand_core::SeedableRng;

    use super::*;

    #[test]
    fn new_tiles_are_those_that_the_rules_pick() {
        let odds: SpawnOdds = "2:70,4:20,16:10".parse().unwrap();
        let mut random = SplitMix64::seed_from_u64(1);
        for board in ["1020304050607080", "1212212112122120", "0000000000000000"] {
            let board: Board = board.parse().unwrap();
            for _ in 0..1000 {
                let (bits, cells) = (random.next_u64(), Cells::of(&board).unwrap());
                let expected = odds.pick(&board, bits).unwrap();
                let found =
                    dispatch!(Level::new(), simd => Spawner::new(&odds).spawn(simd, &Classic, &cells, bits));
                assert_eq!(found, (Cells::of(&board.with_spawn(expected).unwrap()).unwrap(), expected.rank));
            }
        }
    }
}
