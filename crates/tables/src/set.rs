//! The boards of one layer that play can reach, as a bit for each index, and their stored form.
//!
//! Most bytes of the bitmap are 0, so only the others are stored. The stored form is a list of 64-bit words:
//!
//! | Words | Meaning |
//! |---|---|
//! | 2 | the number of groups, each of 64 words of the bitmap; and the number of words in the rest |
//! | 2 a group | a bit for each of its words that is not 0; and how many bytes of the rest (high half) and set bits (low half) come before the group |
//! | the rest | for each group: a byte for each word that is not 0, with a bit for each of its bytes that is not 0; and then those bytes |
//!
//! In version 1, the rest is the words that are not 0, and a group counts the words of it that come before.

use twenty48_boards::{bitmap, set_bits};

use crate::Error;

const HEAD_WORDS: usize = 2;

#[derive(Default)]
pub(crate) struct Set {
    pub words: Vec<u64>,
}

#[inline(always)]
fn bits_below(word: u64, place: usize) -> usize {
    (word & ((1 << place) - 1)).count_ones() as usize
}

impl Set {
    pub fn empty(length: usize) -> Self {
        Self { words: vec![0; length.div_ceil(64)] }
    }

    #[inline(always)]
    pub fn insert(&mut self, index: usize) {
        self.words[index / 64] |= 1 << (index % 64);
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    pub fn members(&self) -> impl Iterator<Item = usize> {
        self.words
            .iter()
            .enumerate()
            .flat_map(|(place, &word)| set_bits(word).map(move |bit| 64 * place + bit))
    }

    #[inline(always)]
    pub fn count(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    #[inline(always)]
    pub fn stored(&self) -> Vec<u64> {
        let groups = self.words.len().div_ceil(64);
        let mut stored = Vec::with_capacity(HEAD_WORDS + 2 * groups);
        stored.extend([groups as u64, 0]);
        let (mut rest, mut bit_count) = (Vec::new(), 0);
        let mut packed = [0; 64 * 9 + 1];
        for group in self.words.chunks(64) {
            let mask = bitmap(group, |&word| word != 0);
            stored.extend([mask, (rest.len() as u64) << 32 | bit_count]);
            let mut length = mask.count_ones() as usize;
            for (number, place) in set_bits(mask).enumerate() {
                let bytes = group[place].to_le_bytes();
                packed[number] = bitmap(&bytes, |&byte| byte != 0) as u8;
                // Each byte is written, and the next one covers it if it was 0.
                for byte in bytes {
                    packed[length] = byte;
                    length += usize::from(byte != 0);
                }
                bit_count += u64::from(group[place].count_ones());
            }
            rest.extend_from_slice(&packed[..length]);
        }
        rest.resize(rest.len().next_multiple_of(8), 0);
        stored[1] = rest.len() as u64 / 8;
        stored.extend(rest.as_chunks().0.iter().copied().map(u64::from_le_bytes));
        stored
    }

    /// Takes a stored set off the front of `stored`.
    #[inline(always)]
    pub fn take(stored: &mut &[u64]) -> Result<Self, Error> {
        let cut_short = || Error::Damaged("a layer is cut short");
        let mut take = |count: u64| stored.split_off(..count as usize).ok_or_else(cut_short);
        let head = take(HEAD_WORDS as u64)?;
        let (groups, mut rest) = (take(head[0].saturating_mul(2))?, bytes_of(take(head[1])?));
        // Eight bytes are read for each word, however few it has.
        rest.extend([0; 8]);
        let (mut words, mut next) = (vec![0; 32 * groups.len()], 0);
        for (group, [mask, _]) in words.chunks_mut(64).zip(groups.as_chunks().0) {
            let byte_masks = rest.get(next..next + mask.count_ones() as usize).ok_or_else(cut_short)?;
            next += byte_masks.len();
            for (place, &byte_mask) in set_bits(*mask).zip(byte_masks) {
                let bytes = rest.get(next..).and_then(<[u8]>::first_chunk).ok_or_else(cut_short)?;
                group[place] = spread(u64::from_le_bytes(*bytes), byte_mask);
                next += byte_mask.count_ones() as usize;
            }
        }
        Ok(Self { words })
    }
}

fn bytes_of(words: &[u64]) -> Vec<u8> {
    Vec::from_iter(words.iter().map(|word| word.to_le_bytes())).into_flattened()
}

/// Moves the lowest bytes of `packed` to the places that `byte_mask` has.
#[inline(always)]
fn spread(mut packed: u64, byte_mask: u8) -> u64 {
    let mut word = 0;
    for place in 0..8 {
        let is_there = u64::from(byte_mask >> place & 1);
        word |= ((packed & 255) * is_there) << (8 * place);
        packed >>= 8 * is_there;
    }
    word
}

/// What a stored set leaves out.
#[derive(Clone, Copy)]
pub(crate) enum Form {
    /// In tables of version 1.
    WithoutZeroWords,
    WithoutZeroBytes,
}

impl Form {
    /// Reads just enough of a stored set to find how many of its members come before `index`, if that is one.
    /// Also gives the number of words that the set takes.
    pub fn find(
        self,
        index: u64,
        read: impl Fn(u64, usize) -> Result<Vec<u64>, Error>,
    ) -> Result<Option<(u64, u64)>, Error> {
        let (head, group) = (read(0, HEAD_WORDS)?, index / 4096);
        if group >= head[0] {
            return Ok(None);
        }
        let (entry, word_place, bit_place) =
            (read(HEAD_WORDS as u64 + 2 * group, 2)?, (index / 64 % 64) as usize, (index % 64) as usize);
        if entry[0] >> word_place & 1 == 0 {
            return Ok(None);
        }
        let rest = head[0].saturating_mul(2).saturating_add(HEAD_WORDS as u64);
        let read_bytes = |from: u64, count: usize| {
            let skipped = (from % 8) as usize;
            let mut bytes = bytes_of(&read(rest.saturating_add(from / 8), (skipped + count).div_ceil(8))?);
            bytes.truncate(skipped + count);
            bytes.drain(..skipped);
            Ok::<_, Error>(bytes)
        };
        let ones = |bytes: &[u8]| bytes.iter().map(|byte| byte.count_ones() as usize).sum::<usize>();
        let (start, words_before) = (entry[1] >> 32, bits_below(entry[0], word_place));
        // The group's stored bytes, up to the one with the index.
        let bytes = match self {
            Self::WithoutZeroWords => read_bytes(8 * start, 8 * words_before + bit_place / 8 + 1)?,
            Self::WithoutZeroBytes => {
                let byte_masks = read_bytes(start, words_before + 1)?;
                let own = u64::from(byte_masks[words_before]);
                if own >> (bit_place / 8) & 1 == 0 {
                    return Ok(None);
                }
                let count = ones(&byte_masks[..words_before]) + bits_below(own, bit_place / 8) + 1;
                read_bytes(start + u64::from(entry[0].count_ones()), count)?
            }
        };
        let (earlier, own) = (&bytes[..bytes.len() - 1], u64::from(bytes[bytes.len() - 1]));
        let before = ones(earlier) + bits_below(own, bit_place % 8);
        Ok((own >> (bit_place % 8) & 1 == 1)
            .then_some(((entry[1] & 0xffff_ffff) + before as u64, rest.saturating_add(head[1]))))
    }
}

/// A set that can tell each member's place among the others.
pub(crate) struct Ranks {
    /// Each word of the set, with the number of members before it.
    words: Vec<(u64, u32)>,
    pub count: usize,
}

impl Ranks {
    #[inline(always)]
    pub fn new(set: &Set) -> Self {
        let (mut words, mut before) = (vec![(0, 0); set.words.len()], 0);
        for (entry, &word) in words.iter_mut().zip(&set.words) {
            *entry = (word, before);
            before += word.count_ones();
        }
        Self { words, count: before as usize }
    }

    /// The number of members before any index, even one past the end.
    pub fn before(&self, index: usize) -> usize {
        self.words
            .get(index / 64)
            .map_or(self.count, |&(word, before)| before as usize + bits_below(word, index % 64))
    }
}

/// A value for each member of a set.
pub(crate) struct Values {
    pub ranks: Ranks,
    pub values: Vec<f32>,
}

impl Values {
    #[inline(always)]
    pub fn get(&self, index: usize) -> f32 {
        let (word, before) = self.ranks.words[index / 64];
        self.values[before as usize + bits_below(word, index % 64)]
    }
}
