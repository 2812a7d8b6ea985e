//! Pruned weights, as bitmaps and bytes. A general compressor would take several times longer to expand them.

use fearless_simd::{Level, dispatch, prelude::*, u8x16};
use twenty48_boards::InstructionSet;

use super::container::{Container, Dtype, Tensor};
use crate::{
    Error,
    memory::{Bytes, word_at, zeroed},
};

/// Bits run from the lowest of each byte.
#[derive(Default)]
pub(super) struct Parts {
    /// A bit for each group of eight weights: is any not zero?
    groups: Vec<u8>,
    /// A byte for each such group: which?
    members: Vec<u8>,
    /// The high byte of each such weight.
    high: Vec<u8>,
    /// A bit for each such weight: has it a low byte?
    fine: Vec<u8>,
    low: Vec<u8>,
}

fn bits<T>(items: &[T], is_set: impl Fn(&T) -> bool) -> u8 {
    items.iter().rev().fold(0, |bits, item| bits << 1 | u8::from(is_set(item)))
}

/// The places of the set bits.
fn places(mut bits: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

impl Parts {
    pub fn of(weights: &[i16]) -> Self {
        let members: Vec<_> = weights.chunks(8).map(|group| bits(group, |&weight| weight != 0)).collect();
        let kept: Vec<_> =
            weights.iter().filter(|&&weight| weight != 0).map(|weight| weight.to_le_bytes()).collect();
        Self {
            groups: members.chunks(8).map(|groups| bits(groups, |&members| members != 0)).collect(),
            members: members.into_iter().filter(|&members| members != 0).collect(),
            high: kept.iter().map(|&[_, high]| high).collect(),
            fine: kept.chunks(8).map(|eight| bits(eight, |&[low, _]| low != 0)).collect(),
            low: kept.iter().map(|&[low, _]| low).filter(|&low| low != 0).collect(),
        }
    }

    pub fn tensors(&self) -> [Tensor<'_>; 5] {
        let Self { groups, members, high, fine, low } = self;
        [("groups", groups), ("members", members), ("high", high), ("fine", fine), ("low", low)]
            .map(|(name, bytes)| Tensor { name, dtype: Dtype::U8, bytes })
    }
}

/// The bytes of `count` weights.
pub(super) fn expand<D>(file: &Container<D>, count: usize) -> Result<Bytes, Error> {
    let part = |name| file.tensor(name);
    let parts = [part("groups")?, part("members")?, part("high")?, part("fine")?, part("low")?];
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
            for (group, &members) in places(groups).zip(&mut members) {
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
        let (parts, expected) =
            (Parts::of(&weights), Vec::from_iter(weights.iter().flat_map(|weight| weight.to_le_bytes())));
        for instructions in InstructionSet::available() {
            let mut bytes = vec![0; expected.len()];
            fill(instructions.level(), parts.tensors().map(|tensor| tensor.bytes), &mut bytes);
            assert!(bytes == expected, "{}", instructions.name());
        }
    }
}
