//! The rounded product of two 16-bit fractions. Every instruction set but SSE2 has it as one instruction.

use fearless_simd::prelude::*;

/// Sets agree unless both factors are -32768, and an activation is never negative.
#[inline(always)]
pub(crate) fn plain_product(a: i16, b: i16) -> i16 {
    ((i32::from(a) * i32::from(b) + (1 << 14)) >> 15) as i16
}

#[inline(always)]
pub(crate) fn product<S: Simd>(simd: S, a: S::i16s, b: S::i16s) -> S::i16s {
    let (a, b) = (a.as_slice(), b.as_slice());
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = simd.level().as_avx512() {
        return S::i16s::from_slice(simd, &with_avx512(avx512, a, b));
    } else if let Some(avx2) = simd.level().as_avx2() {
        return S::i16s::from_slice(simd, &with_avx2(avx2, a, b));
    }
    #[cfg(target_arch = "aarch64")]
    if let Some(neon) = simd.level().as_neon() {
        return S::i16s::from_slice(simd, &with_neon(neon, a, b));
    }
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    if let Some(simd128) = simd.level().as_wasm_simd128() {
        return S::i16s::from_slice(simd, &with_simd128(simd128, a, b));
    }
    S::i16s::from_fn(simd, |lane| plain_product(a[lane], b[lane]))
}

macro_rules! in_one_instruction {
    ($name:ident, $token:ident, $vector:ident, $lanes:literal, $instruction:path) => {
        fearless_simd::kernel!(
            #[inline(always)]
            fn $name(token: $token, a: &[i16], b: &[i16]) -> [i16; $lanes] {
                use fearless_simd::$vector;

                let (a, b) = ($vector::from_slice(token, a), $vector::from_slice(token, b));
                $vector::simd_from(token, $instruction(a.into(), b.into())).into()
            }
        );
    };
}

#[cfg(target_arch = "x86_64")]
in_one_instruction!(with_avx512, Avx512, i16x32, 32, std::arch::x86_64::_mm512_mulhrs_epi16);
#[cfg(target_arch = "x86_64")]
in_one_instruction!(with_avx2, Avx2, i16x16, 16, std::arch::x86_64::_mm256_mulhrs_epi16);
#[cfg(target_arch = "aarch64")]
in_one_instruction!(with_neon, Neon, i16x8, 8, std::arch::aarch64::vqrdmulhq_s16);
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
in_one_instruction!(with_simd128, WasmSimd128, i16x8, 8, std::arch::wasm32::i16x8_q15mulr_sat);
