//! The boards of one layer that play can reach, as a bit for each index, and their stored form.
//!
//! Most words of the bitmap are 0, so only the others are stored. The stored form is a list of 64-bit words:
//!
//! | Words | Meaning |
//! |---|---|
//! | 2 | the number of groups, each of 64 words of the bitmap; and the number of words that are not 0 |
//! | 2 a group | a bit for each of its words that is not 0; and how many such words (high half) and set bits (low half) come before the group |
//! | the rest | the words that are not 0 |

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

    /// The stored form, and the number of members.
    #[inline(always)]
    pub fn stored(&self) -> (Vec<u64>, u64) {
        let groups = self.words.len().div_ceil(64);
        let mut stored = vec![0; HEAD_WORDS + 2 * groups + self.words.len()];
        let (head, kept) = stored.split_at_mut(HEAD_WORDS + 2 * groups);
        let (mut word_count, mut bit_count) = (0, 0);
        for (entry, group) in head[HEAD_WORDS..].as_chunks_mut().0.iter_mut().zip(self.words.chunks(64)) {
            let mask = bitmap(group, |&word| word != 0);
            *entry = [mask, (word_count as u64) << 32 | bit_count];
            for place in set_bits(mask) {
                kept[word_count] = group[place];
                (word_count, bit_count) = (word_count + 1, bit_count + u64::from(group[place].count_ones()));
            }
        }
        head[..HEAD_WORDS].copy_from_slice(&[groups as u64, word_count as u64]);
        stored.truncate(HEAD_WORDS + 2 * groups + word_count);
        (stored, bit_count)
    }

    /// Takes a stored set off the front of `stored`.
    pub fn take(stored: &mut &[u64]) -> Result<Self, Error> {
        let mut take =
            |count: u64| stored.split_off(..count as usize).ok_or(Error::Damaged("a layer is cut short"));
        let head = take(HEAD_WORDS as u64)?;
        let (groups, mut kept) = (take(head[0].saturating_mul(2))?, take(head[1])?.iter());
        let mut words = vec![0; 32 * groups.len()];
        for (group, [mask, _]) in words.chunks_mut(64).zip(groups.as_chunks().0) {
            set_bits(*mask).zip(&mut kept).for_each(|(place, &word)| group[place] = word);
        }
        Ok(Self { words })
    }

    /// Reads just enough of a stored set to find how many of its members come before `index`, if that is one.
    /// Also gives the number of words that the set takes.
    pub fn find(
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
        let first_word = head[0].saturating_mul(2).saturating_add(HEAD_WORDS as u64);
        let mut words =
            read(first_word.saturating_add(entry[1] >> 32), bits_below(entry[0], word_place) + 1)?;
        let word = words.pop().unwrap_or(0);
        let before =
            words.iter().map(|word| word.count_ones() as usize).sum::<usize>() + bits_below(word, bit_place);
        Ok((word >> bit_place & 1 == 1)
            .then_some(((entry[1] & 0xffff_ffff) + before as u64, first_word.saturating_add(head[1]))))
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
