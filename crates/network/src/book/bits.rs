//! Numbers of any width, one after another. Bits run from the lowest of each byte.

use crate::memory::word_at;

/// The widest number that one load can read at any place.
pub(super) const MAX_WIDTH: u32 = 56;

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
