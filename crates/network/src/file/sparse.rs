//! Pruned weights, as bitmaps and bytes. A general compressor would take several times longer to expand them.

use fearless_simd::{Level, dispatch, prelude::*, u8x16};
use twenty48_boards::{InstructionSet, bitmap, set_bits};

use super::{container::Container, format::Description};
use crate::{
    Error,
    memory::{Bytes, word_at, zeroed},
};

/// The tensors, all of bytes. Bits run from the lowest of each byte.
pub(super) const PARTS: [&str; 5] = [
    "groups",  // A bit for each group of eight weights: is any not zero?
    "members", // A byte for each such group: which?
    "high",    // The high byte of each such weight.
    "fine",    // A bit for each such weight: has it a low byte?
    "low",
];

/// The contents of each of [`PARTS`].
pub(super) fn parts_of(weights: &[i16]) -> [Vec<u8>; 5] {
    let mut members =
        Vec::from_iter(weights.chunks(8).map(|group| bitmap(group, |&weight| weight != 0) as u8));
    let groups = members.chunks(8).map(|eight| bitmap(eight, |&members| members != 0) as u8).collect();
    members.retain(|&members| members != 0);
    let kept = weights.iter().filter(|&&weight| weight != 0);
    let (mut low, high): (Vec<u8>, Vec<u8>) = kept.map(|&weight| (weight as u8, (weight >> 8) as u8)).unzip();
    let fine = low.chunks(8).map(|eight| bitmap(eight, |&low| low != 0) as u8).collect();
    low.retain(|&low| low != 0);
    [groups, members, high, fine, low]
}

/// The bytes of `count` weights.
pub(super) fn expand(file: &Container<Description>, count: usize) -> Result<Bytes, Error> {
    let [groups, members, high, fine, low] = PARTS.map(|name| file.tensor(name));
    let parts = [groups?, members?, high?, fine?, low?];
    let [groups, members, high, fine, _] = parts;
    let ones = |bitmap: &[u8]| {
        let (words, rest) = bitmap.as_chunks();
        let words =
            words.iter().map(|&word| u64::from_le_bytes(word)).chain(rest.iter().map(|&byte| byte.into()));
        words.map(|word| word.count_ones() as usize).sum::<usize>()
    };
    if [count / 64, ones(groups), ones(members), high.len().div_ceil(8), ones(fine)] != parts.map(<[u8]>::len)
    {
        return Err(Error::new("its sparse weights do not fit together"));
    }
    let mut memory = zeroed(2 * count).map_err(Error::new)?;
    fill(InstructionSet::fastest().level(), parts, &mut memory);
    Ok(Box::new(memory))
}

/// For each place of a vector, the place that it is taken from, and whether it is kept at all.
type Shuffle = [[u8; 16]; 2];

/// For each byte of `fine`: from eight high bytes and then eight low ones, to eight weights.
static PAIRINGS: [Shuffle; 256] = shuffles(true);
/// For each byte of `members`: from those weights to their places in the group.
static SPREADINGS: [Shuffle; 256] = shuffles(false);

const fn shuffles(is_pairing: bool) -> [Shuffle; 256] {
    let (mut all, mut index) = ([[[0; 16]; 2]; 256], 0);
    while index < 256 * 8 {
        let (bits, weight) = (index / 8, index % 8);
        let (before, kept) =
            ((bits & ((1 << weight) - 1_usize)).count_ones() as u8, (bits >> weight & 1) as u8 * 0xff);
        let [sources, mask] = &mut all[bits];
        (sources[2 * weight], sources[2 * weight + 1], mask[2 * weight], mask[2 * weight + 1]) = if is_pairing
        {
            (8 + before, weight as u8, kept, 0xff)
        } else {
            (2 * before, 2 * before + 1, kept, kept)
        };
        index += 1;
    }
    all
}

/// A group at a time, with no branch on its members: this is most of the wait for a hint.
fn fill(level: Level, [groups, members, high, fine, low]: [&[u8]; 5], weights: &mut [u8]) {
    dispatch!(level, simd => {
        let (mut members, mut kept, mut lows) = (members.iter(), 0, 0);
        for (&groups, weights) in groups.iter().zip(weights.as_chunks_mut::<16>().0.as_chunks_mut::<8>().0) {
            for (group, &members) in set_bits(groups.into()).zip(&mut members) {
                let count = members.count_ones() as usize;
                let are_fine = (word_at(fine, kept / 8) >> (kept % 8)) as usize & ((1 << count) - 1);
                let bytes = u128::from(word_at(high, kept)) | u128::from(word_at(low, lows)) << 64;
                let mut vector = u8x16::load_array(simd, bytes.to_le_bytes());
                for [sources, mask] in [PAIRINGS[are_fine], SPREADINGS[usize::from(members)]] {
                    vector = vector.swizzle_dyn_within_blocks(sources) & u8x16::load_array(simd, mask);
                }
                weights[group] = vector.to_array();
                (kept, lows) = (kept + count, lows + are_fine.count_ones() as usize);
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_gives_back_every_kind_of_group() {
        // In base 3, a group's number says which of its weights are 0, coarse and fine.
        let weight = |place: i32| {
            let high = (place % 200 - 100) << 8 | 0x100;
            [0, high, high | 1 | place & 0xff][(place / 8 / 3_i32.pow(place as u32 % 8) % 3) as usize] as i16
        };
        let weights: Vec<_> = (0..8 * 6568).map(weight).collect();
        let parts = parts_of(&weights);
        let expected = Vec::from_iter(weights.iter().flat_map(|weight| weight.to_le_bytes()));
        for instructions in InstructionSet::available() {
            let mut bytes = vec![0; expected.len()];
            fill(instructions.level(), parts.each_ref().map(Vec::as_slice), &mut bytes);
            assert!(bytes == expected, "{}", instructions.name());
        }
    }
}
