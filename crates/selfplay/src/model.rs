//! The weights in floats, and all that changes them.

use std::sync::Mutex;

use fearless_simd::Level;
use twenty48_boards::Workers;
use twenty48_neural::{Net, Widths};

use crate::{
    dice::Dice,
    gradient::{GROUP, Learner, Snapshot},
    matrix::{Matrix, add_scaled},
    optimiser::Optimiser,
    recipe::Plan,
    sample::Sample,
};

/// A board picks about 50 of the first layer's rows. They start as small as if it picked this many.
const FIRST_FAN_IN: usize = 150;

struct Layer {
    weights: Matrix,
    /// A running mean of the weights, which is steadier. It plays, and it is the result.
    average: Matrix,
    optimiser: Optimiser,
}

pub(crate) struct Model {
    widths: Widths,
    layers: Vec<Layer>,
    /// Each holds one thread's share of the gradient.
    learners: Vec<Learner>,
}

impl Model {
    pub fn random(widths: &Widths, dice: &mut Dice) -> Self {
        Self::filled(widths, |depth, matrix| {
            let reach = (6.0 / if depth == 0 { FIRST_FAN_IN } else { matrix.rows } as f32).sqrt();
            if depth < widths.layers().len() {
                matrix.numbers.fill_with(|| reach * (2.0 * dice.share() - 1.0));
            }
        })
    }

    pub fn of(net: &Net) -> Self {
        Self::filled(net.widths(), |depth, matrix| {
            matrix.numbers.iter_mut().zip(net.floats(depth)).for_each(|(place, weight)| *place = weight);
        })
    }

    fn filled(widths: &Widths, mut fill: impl FnMut(usize, &mut Matrix)) -> Self {
        let layer = |(depth, (rows, columns))| {
            let mut weights = Matrix::zeros(rows, columns);
            fill(depth, &mut weights);
            Layer { average: weights.clone(), weights, optimiser: Optimiser::new(rows, columns) }
        };
        let layers = widths.shapes().enumerate().map(layer).collect();
        Self { widths: widths.clone(), layers, learners: Vec::new() }
    }

    pub fn average(&self) -> impl Iterator<Item = &[f32]> {
        self.layers.iter().map(|layer| &layer.average.numbers[..])
    }

    pub fn find_gradient(&mut self, samples: &[Sample], workers: &Workers, level: Level) {
        let shares = samples.chunks(samples.len().div_ceil(workers.threads()).next_multiple_of(GROUP));
        self.learners.resize_with(shares.len(), || Learner::new(&self.widths));
        let snapshot = Snapshot::new(self.layers.iter().map(|layer| &layer.weights).collect());
        let jobs = Vec::from_iter(self.learners.iter_mut().map(Mutex::new).zip(shares));
        workers.map(&jobs, |(learner, share)| {
            learner.lock().expect("no thread panicked").learn(&snapshot, share, level);
        });
    }

    /// Follows the gradient that was last found.
    pub fn update(&mut self, plan: &Plan, workers: &Workers, level: Level) {
        let jobs = Vec::from_iter(self.layers.iter_mut().map(Mutex::new).enumerate());
        workers.map(&jobs, |(depth, layer)| {
            let Layer { weights, average, optimiser } = &mut **layer.lock().expect("no thread panicked");
            let mut gradient = Matrix::zeros(weights.rows, weights.columns);
            for learner in &self.learners {
                add_scaled(&mut gradient.numbers, &learner.gradient[*depth].numbers, 1.0);
            }
            optimiser.step(weights, gradient, plan.rate, level);
            for (mean, weight) in average.numbers.iter_mut().zip(weights.numbers.iter()) {
                *mean += plan.follow * (weight - *mean);
            }
        });
    }
}
