//! Random boards for property tests.

use proptest::{prelude::*, test_runner::RngSeed};
use twenty48_game::{Board, Size};

pub fn seeded() -> ProptestConfig {
    ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(2048), ..Default::default() }
}

/// Open and full 4×4 boards, rich in pairs of the smallest and the largest ranks.
pub fn boards_up_to(top: u8) -> impl Strategy<Value = Board> {
    (0..=1u8)
        .prop_flat_map(move |lowest| {
            prop::array::uniform16(prop_oneof![lowest..3, lowest..=top, top - 2..=top])
        })
        .prop_map(|ranks| Board::from_ranks(Size::CLASSIC, &ranks).unwrap())
}

/// The vectors that every CPU of this kind has.
#[cfg(target_arch = "x86_64")]
pub fn baseline() -> Baseline {
    fearless_simd::Level::baseline().as_sse2().expect("x86-64 has SSE2")
}
#[cfg(target_arch = "x86_64")]
pub type Baseline = fearless_simd::Sse2;

#[cfg(target_arch = "aarch64")]
pub fn baseline() -> Baseline {
    fearless_simd::Level::baseline().as_neon().expect("AArch64 has Neon")
}
#[cfg(target_arch = "aarch64")]
pub type Baseline = fearless_simd::Neon;
