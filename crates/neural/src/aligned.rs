//! Numbers that start on a cache line, so that no vector of them lies across two.

use std::ops::{Deref, DerefMut};

const CACHE_LINE: usize = 64;

pub struct Aligned<T> {
    padded: Vec<T>,
    start: usize,
}

impl<T: Copy + Default> Aligned<T> {
    pub fn zeros(length: usize) -> Self {
        let mut padded = vec![T::default(); length + CACHE_LINE / size_of::<T>()];
        let start = padded.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<T>();
        padded.truncate(start + length);
        Self { padded, start }
    }

    pub fn of(numbers: impl ExactSizeIterator<Item = T>) -> Self {
        let mut aligned = Self::zeros(numbers.len());
        aligned.iter_mut().zip(numbers).for_each(|(place, number)| *place = number);
        aligned
    }
}

impl<T: Copy + Default> Clone for Aligned<T> {
    fn clone(&self) -> Self {
        Self::of(self.iter().copied())
    }
}

impl<T> Deref for Aligned<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.padded[self.start..]
    }
}

impl<T> DerefMut for Aligned<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.padded[self.start..]
    }
}
