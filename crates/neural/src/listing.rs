//! Lists the units that are on, without a branch for each.

use fearless_simd::{prelude::*, u16x8, u16x32};

/// For each byte, the places of its set bits.
static PLACES: [[u16; 8]; 256] = {
    let mut places = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut bits, mut count) = (byte as u8, 0);
        while bits != 0 {
            places[byte][count] = bits.trailing_zeros() as u16;
            (bits, count) = (bits & (bits - 1), count + 1);
        }
        byte += 1;
    }
    places
};

/// Writes `first` plus the place of each set bit to the start of `list`, and counts them. The rest of it is spoilt.
#[inline(always)]
pub fn list_bits<S: Simd>(simd: S, bits: u32, first: u16, list: &mut [u16; 32]) -> usize {
    // Only vectors this wide come with an instruction for it.
    if S::i16s::LEN == 32 {
        let units = u16x32::from_fn(simd, |lane| lane as u16) + first;
        units.compress(SimdMask::from_bitmask(simd, bits.into())).store_array(list);
        return bits.count_ones() as usize;
    }
    let mut count = 0;
    for (byte, offset) in bits.to_le_bytes().into_iter().zip([0, 8, 16, 24]) {
        let places = u16x8::load_array_ref(simd, &PLACES[usize::from(byte)]);
        (places + (first + offset)).store_slice(&mut list[count..count + 8]);
        count += byte.count_ones() as usize;
    }
    count
}
