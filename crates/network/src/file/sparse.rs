//! Pruned weights, as bitmaps and bytes. A general compressor would take several times longer to expand them.

use super::container::{Container, Dtype, Tensor};
use crate::{
    Error,
    memory::{Bytes, zeroed},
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
    let (groups, members, high, fine, low) =
        (part("groups")?, part("members")?, part("high")?, part("fine")?, part("low")?);
    let ones = |bitmap: &[u8]| bitmap.iter().map(|byte| byte.count_ones() as usize).sum::<usize>();
    let lengths = [count / 64, ones(groups), ones(members), high.len().div_ceil(8), ones(fine)];
    if lengths != [groups, members, high, fine, low].map(<[u8]>::len) {
        return Err(Error::new("its sparse weights do not fit together"));
    }

    let mut memory = zeroed(2 * count).map_err(Error::new)?;
    let weights = memory.as_chunks_mut::<2>().0;
    let (mut members, mut kept, mut lows) = (members.iter(), 0, 0);
    for (&groups, weights) in groups.iter().zip(weights.as_chunks_mut::<64>().0) {
        for (group, &members) in places(groups).zip(&mut members) {
            for member in places(members) {
                // Multiplying avoids a branch that no CPU can predict.
                let is_fine = fine[kept / 8] >> (kept % 8) & 1;
                weights[8 * group + member] = [low.get(lows).unwrap_or(&0) * is_fine, high[kept]];
                (kept, lows) = (kept + 1, lows + usize::from(is_fine));
            }
        }
    }
    Ok(Box::new(memory))
}
