//! The random bits of bit-sliced rollouts.

use fearless_simd::prelude::*;
use twenty48_boards::sliced::spawner::{CELL_BITS, Dice, TILE_BITS};

use crate::random::{Rng, SeedableRng, SplitMix64};

/// One xoshiro256+ generator (Blackman and Vigna) in each word.
pub(super) struct Xoshiro<S: Simd>(pub [S::u64s; 4]);

impl<S: Simd> Xoshiro<S> {
    #[inline(always)]
    pub fn seed_word(&mut self, word: usize, seed: u64) {
        let mut seeder = SplitMix64::seed_from_u64(seed);
        for state in &mut self.0 {
            state[word] = seeder.next_u64();
        }
    }

    /// The dice for a spawn, and two bits for a direction.
    ///
    /// A lane needs 27 bits, but only seven are drawn for it: those that matter most. It borrows the rest from three other
    /// lanes. Its own bits are still all independent, so each game is exactly as random. Two games of one stream are not quite
    /// independent, but their mean varies no more for it, as far as a test can tell.
    #[inline(always)]
    pub fn for_one_move(&mut self) -> (Dice<S::u64s>, [S::u64s; 2]) {
        let mut dice = Dice { cell: [self.0[0]; CELL_BITS], tile: [self.0[0]; TILE_BITS] };
        let mut own = [self.0[0]; 7];
        for (place, own) in own.iter_mut().enumerate() {
            *own = self.next();
            dice.tile[place] = rotated::<S>(*own, 48);
            dice.tile[TILE_BITS - 1 - place] = rotated::<S>(*own, 32);
        }
        for (bit, &own) in dice.cell[..6].iter_mut().zip(&own) {
            *bit = rotated::<S>(own, 16);
        }
        dice.cell[6..].copy_from_slice(&own[..5]);
        (dice, [own[5], own[6]])
    }

    #[inline(always)]
    fn next(&mut self) -> S::u64s {
        let [a, b, c, d] = self.0;
        let mixed = d ^ b;
        self.0 = [a ^ mixed, b ^ c ^ a, c ^ a ^ (b << 17), rotated::<S>(mixed, 45)];
        a + d
    }
}

#[inline(always)]
fn rotated<S: Simd>(words: S::u64s, bits: u32) -> S::u64s {
    (words << bits) | (words >> (64 - bits))
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;
    use rand_xoshiro::Xoshiro256Plus;
    use twenty48_boards::InstructionSet;

    use super::*;

    #[test]
    fn each_word_is_the_reference_generator() {
        fn check<S: Simd>(simd: S) {
            let mut vector = Xoshiro::<S>([S::u64s::simd_from(simd, 0); 4]);
            vector.seed_word(1, 2048);
            let mut reference = Xoshiro256Plus::seed_from_u64(2048);
            (0..100).for_each(|_| assert_eq!(vector.next()[1], reference.next_u64()));
        }
        for set in InstructionSet::available() {
            dispatch!(set.level(), simd => check(simd));
        }
    }

    /// Over 200 moves, two planes that shared a bit in any lane would always agree there.
    #[test]
    fn no_lane_is_given_the_same_bit_twice() {
        let simd = twenty48_boards::testing::baseline();
        let mut random =
            Xoshiro::<twenty48_boards::testing::Baseline>([fearless_simd::u64x2::splat(simd, 0); 4]);
        random.seed_word(0, 1);
        let mut ever_differ = [[0; 27]; 27];
        for _ in 0..200 {
            let (dice, direction) = random.for_one_move();
            let planes = [&dice.cell[..], &dice.tile, &direction].concat();
            for (lanes, first) in ever_differ.iter_mut().zip(&planes) {
                lanes.iter_mut().zip(&planes).for_each(|(lanes, second)| *lanes |= first[0] ^ second[0]);
            }
        }
        for (first, lanes) in ever_differ.iter().enumerate() {
            assert_eq!(lanes[..first], vec![u64::MAX; first]);
        }
    }
}
