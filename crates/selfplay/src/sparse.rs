//! A matrix that is mostly zeros, as a list for each row.

use fearless_simd::{f32x16, prelude::*};
use twenty48_neural::list_bits;

use crate::matrix::{Matrix, vector};

pub(crate) struct Sparse {
    room: usize,
    counts: Vec<usize>,
    columns: Vec<u16>,
    numbers: Vec<f32>,
}

impl Sparse {
    pub fn new(rows: usize, longest: usize) -> Self {
        // Room for a whole vector past the end. It also keeps the lists off each other's cache sets.
        let room = longest + 48;
        Self { room, counts: vec![0; rows], columns: vec![0; rows * room], numbers: vec![0.0; rows * room] }
    }

    /// How many numbers each row has.
    pub fn counts(&self) -> &[usize] {
        &self.counts
    }

    #[inline(always)]
    fn row(&self, row: usize) -> impl Iterator<Item = (usize, f32)> {
        let places = row * self.room..row * self.room + self.counts[row];
        let columns = self.columns[places.clone()].iter().map(|&column| usize::from(column));
        columns.zip(self.numbers[places].iter().copied())
    }

    /// Gives a row a 1 in each of these columns but the first.
    #[inline(always)]
    pub fn set_ones(&mut self, row: usize, columns: &[u16]) {
        let (start, mut count) = (row * self.room, 0);
        for &column in columns {
            self.columns[start + count] = column;
            count += usize::from(column != 0);
        }
        self.numbers[start..start + count].fill(1.0);
        self.counts[row] = count;
    }

    #[inline(always)]
    pub fn copy_from<S: Simd>(&mut self, simd: S, dense: &Matrix) {
        for row in 0..dense.rows {
            let (numbers, columns, mut count) = (dense.row(row), &mut self.columns[row * self.room..], 0);
            for (index, numbers) in numbers.as_chunks::<32>().0.iter().enumerate() {
                let low = f32x16::from_slice(simd, &numbers[..16]).simd_ne(0.0).to_bitmask();
                let high = f32x16::from_slice(simd, &numbers[16..]).simd_ne(0.0).to_bitmask();
                let list = columns[count..].first_chunk_mut().expect("a list has room to spare");
                count += list_bits(simd, (high << 16 | low) as u32, 32 * index as u16, list);
            }
            for (number, &column) in self.numbers[row * self.room..].iter_mut().zip(&columns[..count]) {
                *number = numbers[usize::from(column)];
            }
            self.counts[row] = count;
        }
    }

    #[inline(always)]
    pub fn transpose_from(&mut self, other: &Self) {
        self.counts.fill(0);
        let (counts, columns, numbers) = (&mut self.counts[..], &mut self.columns[..], &mut self.numbers[..]);
        for row in 0..other.counts.len() {
            for (column, number) in other.row(row) {
                let place = column * self.room + counts[column];
                counts[column] += 1;
                (columns[place], numbers[place]) = (row as u16, number);
            }
        }
    }

    /// Sets each vector of `out` by `combine`, from its place in the row, what it was, and the same of `self` times `dense`.
    ///
    /// It does one strip of columns at a time, which stays in the CPU's cache. `dense` has a multiple of 128.
    #[inline(always)]
    pub fn times<S: Simd>(
        &self,
        simd: S,
        dense: &Matrix,
        out: &mut Matrix,
        combine: impl Fn(usize, S::f32s, S::f32s) -> S::f32s,
    ) {
        let (lanes, width) = (S::f32s::LEN, 8 * S::f32s::LEN);
        for first in (0..dense.columns).step_by(width) {
            let strip = &dense.numbers[first..];
            for row in 0..out.rows {
                let mut sums = [S::f32s::splat(simd, 0.0); 8];
                for (column, number) in self.row(row) {
                    let start = column * dense.columns;
                    let factors = &strip[start..start + width];
                    for (index, sum) in sums.iter_mut().enumerate() {
                        *sum = vector(simd, factors, index).mul_add(number, *sum);
                    }
                }
                let out = &mut out.row_mut(row)[first..first + width];
                for (index, (sum, out)) in sums.into_iter().zip(out.chunks_exact_mut(lanes)).enumerate() {
                    combine(first / lanes + index, S::f32s::from_slice(simd, out), sum).store_slice(out);
                }
            }
        }
    }
}
