//! The players' randomness, which is kept apart from the game's.

pub(crate) use rand_xoshiro::{
    SplitMix64,
    rand_core::{Rng, SeedableRng},
};
use twenty48_game::Game;

/// The seed that a player gets for the game's next move. It is a hash of the game's seed and move number, and
/// says nothing about the spawns to come.
#[inline]
pub fn player_seed(game: &Game) -> u64 {
    const PLAYER_STREAM: u64 = u64::from_be_bytes(*b"a player");
    branch(branch(PLAYER_STREAM, game.seed().get()), game.moves())
}

/// An unrelated seed for each `index`, so that a piece of work gets the same numbers on any thread.
#[inline]
pub(crate) fn branch(seed: u64, index: u64) -> u64 {
    // The first output of SplitMix64. The library's cannot be inlined, which would slow the quickest players.
    let hash = |value: u64| {
        let bits = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    };
    hash(hash(seed) ^ index)
}
