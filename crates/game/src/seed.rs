use std::{fmt, str::FromStr};

use crate::{RulesError, text::excerpt};

pub(crate) const STARTING_TILES: u64 = 2;

/// The number that fixes a game's spawns. It is below 2^53, so JavaScript holds it exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Seed(u64);

impl Seed {
    /// The largest seed, 2^53 − 1.
    pub const MAX: u64 = (1 << 53) - 1;

    /// Checks that the number is at most [`Seed::MAX`].
    pub fn new(seed: u64) -> Result<Self, RulesError> {
        if seed <= Self::MAX { Ok(Self(seed)) } else { Err(not_a_seed(&seed.to_string())) }
    }

    /// The seed as a number.
    pub const fn get(self) -> u64 {
        self.0
    }

    /// The random bits of the tile that a game's next move spawns, once it has made `moves` moves.
    /// [`SpawnOdds::pick`](crate::SpawnOdds::pick) turns them into that tile. They are for a simulator, not a player.
    #[inline]
    pub fn draw_after(self, moves: u64) -> u64 {
        self.draw(STARTING_TILES.wrapping_add(moves))
    }

    /// Output number `index` of SplitMix64 (Steele, Lea and Flood), started from the mixed seed.
    /// Shared links depend on these bits, so they are pinned by tests and never change.
    #[inline]
    pub(crate) fn draw(self, index: u64) -> u64 {
        const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;
        mix(mix(self.0).wrapping_add(GOLDEN_GAMMA.wrapping_mul(index.wrapping_add(1))))
    }
}

#[inline]
fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

fn not_a_seed(text: &str) -> RulesError {
    RulesError(format!("{} is not a seed: seeds are whole numbers from 0 to {}", excerpt(text), Seed::MAX))
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Seed {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        Self::new(text.trim().parse().map_err(|_| not_a_seed(text))?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_zero_gives_the_published_splitmix64_sequence() {
        let draws = [0, 1, 2].map(|index| Seed(0).draw(index));
        assert_eq!(draws, [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4, 0x06c4_5d18_8009_454f]);
    }
}
