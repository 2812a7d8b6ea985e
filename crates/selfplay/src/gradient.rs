//! The network in floats, and the gradient of its cross-entropy. Units that are off are skipped, both ways.

use fearless_simd::{Level, dispatch, prelude::*};
use twenty48_neural::{
    MAX_ACTIVATION, Risk, Widths,
    inputs::{Inputs, SLOTS},
    sigmoid,
};

use crate::{
    matrix::{Matrix, add_scaled, dot, vector},
    sample::Sample,
    sparse::Sparse,
};

/// Samples pass through a layer together, while its weights are in the CPU's cache.
pub(crate) const GROUP: usize = 256;

/// Units that are off make a network fast. One that is on more often than `BUSY` pays for it, and one that is on
/// less often is paid, so that none dies.
const THRIFT: f32 = 1e-5;
const BUSY: f32 = 0.1;

/// The weights as one step sees them.
pub(crate) struct Snapshot<'a> {
    matrices: Vec<&'a Matrix>,
    /// Those between two hidden layers, for the way back.
    transposed: Vec<Matrix>,
}

impl<'a> Snapshot<'a> {
    pub fn new(matrices: Vec<&'a Matrix>) -> Self {
        let transposed = matrices[1..matrices.len() - 1].iter().map(|matrix| matrix.transposed()).collect();
        Self { matrices, transposed }
    }
}

/// One thread's share of a step.
pub(crate) struct Learner {
    pub gradient: Vec<Matrix>,
    /// Each layer's activations for a group, and then its errors.
    layers: Vec<Matrix>,
    /// Each layer's inputs that are on, by sample.
    inputs: Vec<Sparse>,
    by_input: Sparse,
    errors: Sparse,
    thrift: f32,
}

impl Learner {
    pub fn new(widths: &Widths) -> Self {
        let most_inputs = widths.shapes().map(|(rows, _)| rows).max().unwrap_or(0);
        let layers = widths.layers();
        Self {
            gradient: widths.shapes().map(|(rows, columns)| Matrix::zeros(rows, columns)).collect(),
            layers: layers.iter().map(|&width| Matrix::zeros(GROUP, width)).collect(),
            inputs: [SLOTS]
                .iter()
                .chain(&layers[..layers.len() - 1])
                .map(|&most| Sparse::new(GROUP, most))
                .collect(),
            by_input: Sparse::new(most_inputs, GROUP),
            errors: Sparse::new(GROUP, layers.iter().copied().max().unwrap_or(0)),
            thrift: THRIFT,
        }
    }

    /// Sets the gradient to the sum of these samples', which fill whole groups.
    pub fn learn(&mut self, model: &Snapshot, samples: &[Sample], level: Level) {
        self.gradient.iter_mut().for_each(|matrix| matrix.numbers.fill(0.0));
        for group in samples.as_chunks::<GROUP>().0 {
            dispatch!(level, simd => self.forward(simd, &model.matrices, group));
            dispatch!(level, simd => self.compare(simd, model, group));
            let mean_weight = group.iter().map(|sample| sample.weight).sum::<f32>() / GROUP as f32;
            dispatch!(level, simd => self.backward(simd, model, self.thrift * mean_weight));
        }
    }

    #[inline(always)]
    fn forward<S: Simd>(&mut self, simd: S, matrices: &[&Matrix], group: &[Sample; GROUP]) {
        for (index, sample) in group.iter().enumerate() {
            self.inputs[0].set_ones(index, &Inputs::of(simd, &sample.afterstate).rows());
        }
        for (depth, layer) in self.layers.iter_mut().enumerate() {
            self.inputs[depth].times(
                simd,
                matrices[depth],
                layer,
                #[inline(always)]
                |_, _, sum| sum.max(0.0).min(MAX_ACTIVATION),
            );
            if let Some(next) = self.inputs.get_mut(depth + 1) {
                next.copy_from(simd, layer);
            }
        }
    }

    /// Turns the last layer's activations into its errors.
    #[inline(always)]
    fn compare<S: Simd>(&mut self, simd: S, model: &Snapshot, group: &[Sample; GROUP]) {
        let depth = self.layers.len();
        let (head, slopes) = (model.matrices[depth], &mut self.gradient[depth]);
        for (index, sample) in group.iter().enumerate() {
            let activations = self.layers[depth - 1].row_mut(index);
            let near = sigmoid(dot(simd, activations, head.row(0)));
            let stage = sigmoid(dot(simd, activations, head.row(1)));
            let errors = sample.errors(Risk { near, stage });
            for (output, error) in errors.into_iter().enumerate() {
                add_scaled(slopes.row_mut(output), activations, error);
            }
            for (unit, (near, stage)) in activations.iter_mut().zip(head.row(0).iter().zip(head.row(1))) {
                let is_free = (*unit > 0.0) & (*unit < MAX_ACTIVATION);
                *unit = if is_free { errors[0] * near + errors[1] * stage } else { 0.0 };
            }
        }
    }

    #[inline(always)]
    fn backward<S: Simd>(&mut self, simd: S, model: &Snapshot, thrift: f32) {
        let zero = S::f32s::splat(simd, 0.0);
        for depth in (0..self.layers.len()).rev() {
            let (earlier, [errors, ..]) = self.layers.split_at_mut(depth) else { unreachable!() };
            self.by_input.transpose_from(&self.inputs[depth]);
            self.by_input.times(
                simd,
                errors,
                &mut self.gradient[depth],
                #[inline(always)]
                |_, slope, more| slope + more,
            );
            let Some(earlier) = earlier.last_mut() else { return };
            let cost = |&count: &usize| thrift * (count as f32 / (BUSY * GROUP as f32) - 1.0);
            let costs = Vec::from_iter(self.by_input.counts()[..earlier.columns].iter().map(cost));
            self.errors.copy_from(simd, errors);
            self.errors.times(
                simd,
                &model.transposed[depth - 1],
                earlier,
                #[inline(always)]
                |place, activation, error| {
                    let is_free = activation.simd_gt(0.0) & activation.simd_lt(MAX_ACTIVATION);
                    is_free.select(error + vector(simd, &costs, place), zero)
                },
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use twenty48_boards::InstructionSet;
    use twenty48_neural::OUTPUTS;

    use super::*;
    use crate::{dice::Dice, starts::Starts};

    fn plain_logits(matrices: &[Matrix], sample: &Sample) -> [f64; OUTPUTS] {
        let (head, layers) = matrices.split_last().unwrap();
        let rows = dispatch!(Level::new(), simd => Inputs::of(simd, &sample.afterstate).rows());
        let mut units =
            Vec::from_iter(rows.into_iter().filter(|&row| row != 0).map(|row| (usize::from(row), 1.0)));
        for layer in layers {
            let sum =
                |unit| units.iter().map(|&(row, size)| size * f64::from(layer.row(row)[unit])).sum::<f64>();
            units =
                (0..layer.columns).map(|unit| (unit, sum(unit).clamp(0.0, MAX_ACTIVATION.into()))).collect();
        }
        [0, 1].map(|output| units.iter().map(|&(unit, size)| size * f64::from(head.row(output)[unit])).sum())
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_plain_network() {
        const STEP: f32 = 2e-5;
        let (widths, mut dice, starts) =
            ("128,256,128".parse::<Widths>().unwrap(), Dice::new(1), Starts::new(&Default::default()));
        let mut random = |((rows, columns), scale): (_, f32)| {
            let mut matrix = Matrix::zeros(rows, columns);
            matrix.numbers.fill_with(|| scale * (dice.share() - 0.5));
            matrix
        };
        // At these scales many units of every layer reach their ceiling, while the logits stay small.
        let scaled = || widths.shapes().zip([3.6, 0.6, 0.3, 0.06]);
        let matrices = Vec::from_iter(scaled().map(&mut random));
        let nudges = Vec::from_iter(scaled().map(&mut random));
        let sample = |_| Sample {
            afterstate: starts.pick(0.5, &mut dice).afterstate,
            target: Risk { near: 0.1, stage: 0.8 },
            weight: 1.0 + dice.share(),
        };
        let samples = Vec::from_iter((0..GROUP).map(sample));

        for (depth, nudge) in nudges.iter().enumerate() {
            let mut nudged = matrices.clone();
            add_scaled(&mut nudged[depth].numbers, &nudge.numbers, STEP);
            let mut expected = 0.0;
            for sample in &samples {
                let (before, after) = (plain_logits(&matrices, sample), plain_logits(&nudged, sample));
                let [near, stage] = before.map(|logit| sigmoid(logit as f32));
                for (output, error) in sample.errors(Risk { near, stage }).into_iter().enumerate() {
                    expected += error * (after[output] - before[output]) as f32 / STEP;
                }
            }
            for instructions in InstructionSet::available() {
                let mut learner = Learner { thrift: 0.0, ..Learner::new(&widths) };
                learner.learn(&Snapshot::new(matrices.iter().collect()), &samples, instructions.level());
                let found: f32 =
                    learner.gradient[depth].numbers.iter().zip(&*nudge.numbers).map(|(a, b)| a * b).sum();
                assert!((found / expected - 1.0).abs() < 0.03, "layer {depth}: {found} is not {expected}");
            }
        }
    }
}
