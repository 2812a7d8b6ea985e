//! The register that holds a plane, and what AVX-512 can do with it in one instruction.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::{ExtractToken, prelude::*};

/// A function of three planes, applied to these, gives its own truth table.
pub const INPUTS: [u8; 3] = [0xf0, 0xcc, 0xaa];

/// One bit for each lane.
pub trait Plane:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// AVX-512 has 32 registers, where the narrower sets of x86 have 16.
    const HAS_REGISTERS_FOR_A_ROW: bool;

    /// The function with this truth table, if one instruction can do that. The compiler finds only the simplest such
    /// functions by itself.
    fn ternary<const TABLE: i32>(inputs: [Self; 3]) -> Option<Self>;
}

impl<S: Simd, V: ExtractToken<S = S> + SimdInt<S, Element = u64>> Plane for V {
    const HAS_REGISTERS_FOR_A_ROW: bool = V::LEN == 8;

    #[inline(always)]
    #[cfg(target_arch = "x86_64")]
    fn ternary<const TABLE: i32>([a, b, c]: [Self; 3]) -> Option<Self> {
        let avx512 = a.token().level().as_avx512().filter(|_| V::LEN == 8)?;
        let [wide_a, wide_b, wide_c] = [a.as_slice(), b.as_slice(), c.as_slice()];
        Some(Self::from_slice(a.token(), &ternary_logic::<TABLE>(avx512, wide_a, wide_b, wide_c)))
    }

    #[inline(always)]
    #[cfg(not(target_arch = "x86_64"))]
    fn ternary<const TABLE: i32>(_: [Self; 3]) -> Option<Self> {
        None
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn ternary_logic<const TABLE: i32>(avx512: Avx512, a: &[u64], b: &[u64], c: &[u64]) -> [u64; 8] {
        use fearless_simd::u64x8;

        let (a, b, c) =
            (u64x8::from_slice(avx512, a), u64x8::from_slice(avx512, b), u64x8::from_slice(avx512, c));
        let result = std::arch::x86_64::_mm512_ternarylogic_epi64::<TABLE>(a.into(), b.into(), c.into());
        u64x8::simd_from(avx512, result).into()
    }
);
