//! Matrices of floats, whose rows fill whole vectors.

use fearless_simd::{Level, dispatch, prelude::*};
use twenty48_neural::Aligned;

#[derive(Clone)]
pub(crate) struct Matrix {
    pub rows: usize,
    pub columns: usize,
    pub numbers: Aligned<f32>,
}

impl Matrix {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self { rows, columns, numbers: Aligned::zeros(rows * columns) }
    }

    pub fn identity(size: usize) -> Self {
        let mut matrix = Self::zeros(size, size);
        matrix.numbers.iter_mut().step_by(size + 1).for_each(|number| *number = 1.0);
        matrix
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[f32] {
        &self.numbers[row * self.columns..][..self.columns]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [f32] {
        &mut self.numbers[row * self.columns..][..self.columns]
    }

    pub fn transposed(&self) -> Self {
        const BAND: usize = 16;
        let mut turned = Self::zeros(self.columns, self.rows);
        for (band, rows) in self.numbers.chunks(BAND * self.columns).enumerate() {
            for (column, out) in turned.numbers.chunks_exact_mut(self.rows).enumerate() {
                for (out, row) in out[band * BAND..].iter_mut().zip(rows.chunks_exact(self.columns)) {
                    *out = row[column];
                }
            }
        }
        turned
    }

    /// `self` has a multiple of 4 rows, and `other` a multiple of 64 columns.
    pub fn times(&self, other: &Self, level: Level) -> Self {
        let mut product = Self::zeros(self.rows, other.columns);
        dispatch!(level, simd => match lanes(simd) {
            16 => multiply::<_, 4>(simd, self, other, &mut product),
            _ => multiply::<_, 2>(simd, self, other, &mut product),
        });
        product
    }

    /// Gram and Schmidt's method: each row keeps only what the rows before it lack, at length 1.
    pub fn orthonormalise(&mut self, level: Level) {
        /// Rows are taken in groups that stay in the CPU's cache while all earlier rows pass by.
        const GROUP: usize = 8;
        let columns = self.columns;
        dispatch!(level, simd => for first in (0..self.rows).step_by(GROUP) {
            let (done, group) = self.numbers[..(first + GROUP) * columns].split_at_mut(first * columns);
            for earlier in done.chunks_exact(columns) {
                remove_from(simd, group, earlier);
            }
            for index in 0..GROUP {
                let (row, later) = group[index * columns..].split_at_mut(columns);
                let scale = dot(simd, row, row).max(f32::MIN_POSITIVE).sqrt().recip();
                row.iter_mut().for_each(|number| *number *= scale);
                remove_from(simd, later, row);
            }
        });
    }
}

#[inline(always)]
fn lanes<S: Simd>(_: S) -> usize {
    S::f32s::LEN
}

#[inline(always)]
fn remove_from<S: Simd>(simd: S, rows: &mut [f32], direction: &[f32]) {
    for row in rows.chunks_exact_mut(direction.len()) {
        let share = dot(simd, row, direction);
        add_scaled(row, direction, -share);
    }
}

#[inline(always)]
pub(crate) fn add_scaled(sums: &mut [f32], numbers: &[f32], scale: f32) {
    for (sum, number) in sums.iter_mut().zip(numbers) {
        *sum += scale * number;
    }
}

/// For lengths that are multiples of 64.
#[inline(always)]
pub(crate) fn dot<S: Simd>(simd: S, a: &[f32], b: &[f32]) -> f32 {
    let mut sums = [S::f32s::splat(simd, 0.0); 4];
    for (a, b) in a.chunks_exact(4 * S::f32s::LEN).zip(b.chunks_exact(4 * S::f32s::LEN)) {
        for (index, sum) in sums.iter_mut().enumerate() {
            *sum = vector(simd, a, index).mul_add(vector(simd, b, index), *sum);
        }
    }
    (sums[0] + sums[1] + (sums[2] + sums[3])).reduce_sum()
}

/// Each four rows of a strip of the product stay in registers until they are done.
#[inline(always)]
fn multiply<S: Simd, const VECTORS: usize>(simd: S, a: &Matrix, b: &Matrix, product: &mut Matrix) {
    let width = VECTORS * S::f32s::LEN;
    let mut strip = Matrix::zeros(b.rows, width);
    for first in (0..b.columns).step_by(width) {
        for row in 0..b.rows {
            strip.row_mut(row).copy_from_slice(&b.row(row)[first..][..width]);
        }
        for top in (0..a.rows).step_by(4) {
            let mut sums = [[S::f32s::splat(simd, 0.0); VECTORS]; 4];
            let factors =
                a.row(top).iter().zip(a.row(top + 1)).zip(a.row(top + 2).iter().zip(a.row(top + 3)));
            for (numbers, ((a0, a1), (a2, a3))) in strip.numbers.chunks_exact(width).zip(factors) {
                for (sums, &factor) in sums.iter_mut().zip([a0, a1, a2, a3]) {
                    for (index, sum) in sums.iter_mut().enumerate() {
                        *sum = vector(simd, numbers, index).mul_add(factor, *sum);
                    }
                }
            }
            for (row, sums) in (top..).zip(sums) {
                let out = &mut product.row_mut(row)[first..][..width];
                for (sum, out) in sums.into_iter().zip(out.chunks_exact_mut(S::f32s::LEN)) {
                    sum.store_slice(out);
                }
            }
        }
    }
}

#[inline(always)]
pub(crate) fn vector<S: Simd>(simd: S, numbers: &[f32], index: usize) -> S::f32s {
    S::f32s::from_slice(simd, &numbers[index * S::f32s::LEN..][..S::f32s::LEN])
}

#[cfg(test)]
mod tests {
    use twenty48_boards::InstructionSet;

    use super::*;
    use crate::dice::Dice;

    fn random(rows: usize, columns: usize) -> Matrix {
        let (mut matrix, mut dice) = (Matrix::zeros(rows, columns), Dice::new(rows as u64));
        matrix.numbers.fill_with(|| dice.share() - 0.5);
        matrix
    }

    #[test]
    fn a_product_is_the_plain_one() {
        let (a, b) = (random(12, 70), random(70, 128));
        for instructions in InstructionSet::available() {
            for (place, found) in a.times(&b, instructions.level()).numbers.iter().enumerate() {
                let plain: f32 =
                    (0..70).map(|inner| a.row(place / 128)[inner] * b.row(inner)[place % 128]).sum();
                assert!((found - plain).abs() < 1e-5);
            }
        }
    }

    #[test]
    fn orthonormal_rows_times_their_transpose_are_the_identity() {
        for level in InstructionSet::available().into_iter().map(InstructionSet::level) {
            let mut matrix = random(64, 128);
            matrix.orthonormalise(level);
            let product = matrix.times(&matrix.transposed(), level);
            assert!(
                product.numbers.iter().zip(&*Matrix::identity(64).numbers).all(|(a, b)| (a - b).abs() < 1e-4)
            );
        }
    }
}
