//! A layer's values as they are stored: the [`Set`] of those that are not 0, and then a code for each of those.

use twenty48_boards::bitmap;

use crate::{
    Error,
    set::{Form, Set},
};

#[derive(Clone, Copy)]
pub(crate) enum Coding {
    /// An `f32` in four bytes.
    Points,
    /// Its square root, as a fraction in two or three bytes. The root keeps small chances apart.
    Chance { bits: usize },
}

/// The code of the chance 1.
#[inline(always)]
fn certainty(bits: usize) -> f32 {
    ((1_u32 << bits) - 1) as f32
}

impl Coding {
    fn bits(self) -> usize {
        match self {
            Self::Points => 32,
            Self::Chance { bits } => bits,
        }
    }

    #[inline(always)]
    pub fn encode(self, value: f32) -> u32 {
        match self {
            Self::Points => value.to_bits(),
            Self::Chance { bits } => (value.min(1.0).sqrt() * certainty(bits)).round_ties_even() as u32,
        }
    }

    #[inline(always)]
    pub fn decode(self, code: u32) -> f32 {
        match self {
            Self::Points => f32::from_bits(code),
            Self::Chance { bits } => (code as f32 / certainty(bits)) * (code as f32 / certainty(bits)),
        }
    }

    #[inline(always)]
    pub fn store(self, codes: &[u32], stored: &mut Vec<u64>) {
        let word = |codes: &[u32]| bitmap(codes, |&code| code != 0);
        stored.extend(Set { words: codes.chunks(64).map(word).collect() }.stored());
        // Each code is written whole. The next one covers its spare bytes, or all of it if it was 0.
        let (mut bytes, mut length) = (vec![0; 4 * codes.len() + 8], 0);
        for &code in codes {
            bytes[length..length + 4].copy_from_slice(&code.to_le_bytes());
            length += usize::from(code != 0) * self.bits() / 8;
        }
        stored.extend(bytes.as_chunks().0[..length.div_ceil(8)].iter().copied().map(u64::from_le_bytes));
    }

    /// `read(from, count)` gives words of what [`Self::store`] stored.
    pub fn value(
        self,
        form: Form,
        place: u64,
        read: impl Fn(u64, usize) -> Result<Vec<u64>, Error>,
    ) -> Result<f32, Error> {
        let Some((rank, codes)) = form.find(place, &read)? else { return Ok(0.0) };
        let first_bit = rank as usize * self.bits();
        let words =
            read(codes.saturating_add(first_bit as u64 / 64), (first_bit % 64 + self.bits()).div_ceil(64))?;
        Ok(self.decode(self.code_at(&words, first_bit % 64)))
    }

    /// All `count` values that [`Self::store`] stored.
    pub fn values(self, mut stored: &[u64], count: usize) -> Result<Vec<f32>, Error> {
        let (not_zero, mut values) = (Set::take(&mut stored)?, vec![0.0; count]);
        for (rank, place) in not_zero.members().take_while(|&place| place < count).enumerate() {
            values[place] = self.decode(self.code_at(stored, rank * self.bits()));
        }
        Ok(values)
    }

    fn code_at(self, words: &[u64], first_bit: usize) -> u32 {
        let word = |place: usize| u128::from(words.get(first_bit / 64 + place).copied().unwrap_or(0));
        ((word(1) << 64 | word(0)) >> (first_bit % 64) & ((1 << self.bits()) - 1)) as u32
    }
}
