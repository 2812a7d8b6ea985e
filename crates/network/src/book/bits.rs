//! Numbers of any width, one after another. Bits run from the lowest of each byte.

use crate::memory::word_at;

/// The widest number that one load can read at any place.
pub(super) const MAX_WIDTH: u32 = 56;

#[derive(Default)]
pub(super) struct Writer {
    pub bytes: Vec<u8>,
    /// In bits.
    pub length: usize,
}

impl Writer {
    /// The lowest `width` bits of `number`.
    pub fn write(&mut self, number: u64, width: u32) {
        for place in 0..width {
            self.bytes.resize(self.length / 8 + 1, 0);
            self.bytes[self.length / 8] |= (number >> place & 1) as u8 * (1 << (self.length % 8));
            self.length += 1;
        }
    }

    /// Elias's gamma code of a number from 1 up: a 0 for each bit below its highest, a 1, and then those bits.
    pub fn write_gamma(&mut self, number: u64) {
        let width = number.ilog2();
        self.write(1 << width, width + 1);
        self.write(number, width);
    }
}

pub(super) struct Reader<'a> {
    pub bytes: &'a [u8],
    /// In bits.
    pub place: usize,
}

impl Reader<'_> {
    /// Past the end, every bit is 0.
    fn peek(&self) -> u64 {
        word_at(self.bytes, self.place / 8) >> (self.place % 8)
    }

    pub fn read(&mut self, width: u32) -> u64 {
        let number = self.peek() & ((1 << width) - 1);
        self.place += width as usize;
        number
    }

    pub fn read_gamma(&mut self) -> Option<u64> {
        let width = Some(self.peek().trailing_zeros()).filter(|&width| width <= MAX_WIDTH)?;
        self.place += width as usize + 1;
        Some(1 << width | self.read(width))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_every_width_are_read_back_at_every_place() {
        let numbers = (0..=MAX_WIDTH).flat_map(|width| [1 << width, (2 << width) - 1]);
        for lead in 0..8 {
            let mut writer = Writer::default();
            writer.write(u64::MAX, lead);
            numbers.clone().for_each(|number| writer.write_gamma(number));
            let mut reader = Reader { bytes: &writer.bytes, place: lead as usize };
            assert!(std::iter::from_fn(|| reader.read_gamma()).eq(numbers.clone()));
        }
    }
}
