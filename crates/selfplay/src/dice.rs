//! The trainer's random choices.

use rand_xoshiro::{
    SplitMix64,
    rand_core::{Rng, SeedableRng},
};

pub(crate) struct Dice(SplitMix64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// From 0 up to, but not including, 1.
    #[inline]
    pub fn share(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    #[inline]
    pub fn happens(&mut self, chance: f32) -> bool {
        self.share() < chance
    }

    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        (((self.bits() >> 32) * count as u64) >> 32) as usize
    }
}
