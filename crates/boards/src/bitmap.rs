//! A word with a bit for each of up to 64 things, from the lowest. Files use it to leave out zeros.

#[inline(always)]
pub fn bitmap<T>(items: &[T], is_set: impl Fn(&T) -> bool) -> u64 {
    items.iter().rev().fold(0, |word, item| word << 1 | u64::from(is_set(item)))
}

/// The places of the set bits, lowest first.
#[inline(always)]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}
