//! The network's pass. Every layer adds up rows of weights, and skips those of inputs that are 0.

use fearless_simd::{i16x32, prelude::*};

use crate::{
    Aligned, Net, OUTPUTS, Widths,
    inputs::{Inputs, SLOTS},
    listing::list_bits,
    net::{ACTIVATION_BITS, OUTPUT_WEIGHT_BITS, SUM_BITS},
    product::product,
};

/// The first layer's sums for one board, from which those of a similar board are quick to make.
pub(crate) struct Accumulator {
    inputs: Inputs,
    rows: [u16; SLOTS],
    sums: Aligned<i16>,
}

impl Accumulator {
    pub fn new(net: &Net) -> Self {
        Self { inputs: Inputs::NONE, rows: [0; SLOTS], sums: Aligned::zeros(net.widths.layers()[0]) }
    }

    /// Sums wrap, so they do not depend on the boards that came before.
    #[inline(always)]
    pub fn change_to<S: Simd>(&mut self, simd: S, net: &Net, inputs: &Inputs) {
        let (changes, rows) = (inputs.changes(simd, &self.inputs), inputs.rows());
        let (width, mut done) = (self.sums.len(), 0);
        while width - done >= 8 * S::i16s::LEN {
            done += self.change_columns::<S, 8>(simd, &net.matrices[0][done..], done, changes, &rows);
        }
        if S::i16s::LEN * 4 == Widths::STEP && done < width {
            self.change_columns::<S, 4>(simd, &net.matrices[0][done..], done, changes, &rows);
        }
        (self.inputs, self.rows) = (*inputs, rows);
    }

    #[inline(always)]
    fn change_columns<S: Simd, const VECTORS: usize>(
        &mut self,
        simd: S,
        weights: &[i16],
        first: usize,
        mut changes: u128,
        rows: &[u16; SLOTS],
    ) -> usize {
        let (width, columns) = (self.sums.len(), VECTORS * S::i16s::LEN);
        let stored = &mut self.sums[first..first + columns];
        let mut sums = [S::i16s::splat(simd, 0); VECTORS];
        for (index, sum) in sums.iter_mut().enumerate() {
            *sum = vector(simd, stored, index);
        }
        while changes != 0 {
            let slot = changes.trailing_zeros() as usize;
            changes &= changes - 1;
            let (old, new) = (usize::from(self.rows[slot]) * width, usize::from(rows[slot]) * width);
            let (old, new) = (&weights[old..old + columns], &weights[new..new + columns]);
            for (index, sum) in sums.iter_mut().enumerate() {
                *sum += vector(simd, new, index) - vector(simd, old, index);
            }
        }
        store(sums, stored);
        columns
    }
}

/// A layer's activations, and a list of those that are not 0.
#[repr(C, align(64))]
pub(crate) struct Activations {
    sums: [i16; Widths::MAX],
    sizes: [i16; Widths::MAX],
    units: [u16; Widths::MAX + 32],
    count: usize,
}

impl Activations {
    pub fn new() -> Self {
        Self { sums: [0; _], sizes: [0; _], units: [0; _], count: 0 }
    }

    /// Starts from the first layer.
    #[inline(always)]
    pub fn begin<S: Simd>(&mut self, simd: S, first: &Accumulator) {
        self.count = activate(simd, &first.sums, &mut self.sizes, &mut self.units);
    }

    /// Goes on through a layer of this width.
    #[inline(always)]
    pub fn pass<S: Simd>(&mut self, simd: S, weights: &[i16], width: usize) {
        let mut done = 0;
        while width - done >= 8 * S::i16s::LEN {
            done += self.sum_columns::<S, 8>(simd, &weights[done..], width, done);
        }
        if S::i16s::LEN * 4 == Widths::STEP && done < width {
            self.sum_columns::<S, 4>(simd, &weights[done..], width, done);
        }
        self.count = activate(simd, &self.sums[..width], &mut self.sizes, &mut self.units);
    }

    #[inline(always)]
    fn sum_columns<S: Simd, const VECTORS: usize>(
        &mut self,
        simd: S,
        weights: &[i16],
        width: usize,
        first: usize,
    ) -> usize {
        let columns = VECTORS * S::i16s::LEN;
        let mut sums = [S::i16s::splat(simd, 0); VECTORS];
        for &unit in &self.units[..self.count] {
            let size = S::i16s::splat(simd, self.sizes[usize::from(unit) % Widths::MAX]);
            let start = usize::from(unit) * width;
            let row = &weights[start..start + columns];
            for (index, sum) in sums.iter_mut().enumerate() {
                *sum = sum.saturating_add(product(simd, size, vector(simd, row, index)));
            }
        }
        store(sums, &mut self.sums[first..first + columns]);
        columns
    }

    #[inline(always)]
    pub fn logits(&self, weights: &[i16]) -> [f32; OUTPUTS] {
        let mut logits = [0.0; OUTPUTS];
        for (logit, row) in logits.iter_mut().zip(weights.chunks_exact(weights.len() / OUTPUTS)) {
            let mut sum = 0_i32;
            for (&weight, &size) in row.iter().zip(&self.sizes) {
                sum = sum.wrapping_add(i32::from(weight) * i32::from(size));
            }
            *logit = sum as f32 / (1 << (ACTIVATION_BITS + OUTPUT_WEIGHT_BITS)) as f32;
        }
        logits
    }
}

/// Rectifies `sums` into `sizes`, lists the units that are on, and counts them.
#[inline(always)]
fn activate<S: Simd>(simd: S, sums: &[i16], sizes: &mut [i16], units: &mut [u16]) -> usize {
    const SHIFT: u32 = ACTIVATION_BITS - SUM_BITS;
    let mut count = 0;
    for (index, (sums, sizes)) in sums.as_chunks().0.iter().zip(sizes.as_chunks_mut().0).enumerate() {
        let sums = i16x32::load_array_ref(simd, sums);
        (sums.max(0).min(i16::MAX >> SHIFT) << SHIFT).store_array(sizes);
        let list = units[count..].first_chunk_mut().expect("the list has room to spare");
        count += list_bits(simd, sums.simd_gt(0).to_bitmask() as u32, 32 * index as u16, list);
    }
    count
}

#[inline(always)]
fn vector<S: Simd>(simd: S, numbers: &[i16], index: usize) -> S::i16s {
    S::i16s::from_slice(simd, &numbers[index * S::i16s::LEN..][..S::i16s::LEN])
}

#[inline(always)]
fn store<S: Simd, V: SimdBase<S, Element = i16>, const VECTORS: usize>(
    vectors: [V; VECTORS],
    out: &mut [i16],
) {
    for (vector, out) in vectors.iter().zip(out.chunks_exact_mut(V::LEN)) {
        vector.store_slice(out);
    }
}
