//! SOAP (Vyas and others, 2024): Adam, in the axes along which a matrix's gradients vary independently.

use fearless_simd::{Level, dispatch, prelude::*};
use twenty48_neural::{MAX_WEIGHT, OUTPUTS};

use crate::matrix::{Matrix, add_scaled, dot};

const MOMENTUM: f32 = 0.9;
/// Weights shrink by this share of the rate in each step.
const DECAY: f32 = 0.02;
/// The rate rises over these steps, while a new optimiser finds its axes.
const WARM_UP: f32 = 100.0;
const SQUARES_KEPT: f32 = 0.99;
/// The axes change slowly, so most steps leave them alone.
const STEPS_PER_LOOK: u32 = 4;
const STEPS_PER_TURN: u32 = 64;

/// The axes of one side of a matrix.
struct Axes {
    covariance: Matrix,
    /// One axis in each row, and the same in columns.
    rows: Matrix,
    columns: Matrix,
}

impl Axes {
    fn new(size: usize) -> Self {
        Self {
            covariance: Matrix::zeros(size, size),
            rows: Matrix::identity(size),
            columns: Matrix::identity(size),
        }
    }

    fn observe(&mut self, product: &Matrix) {
        for (known, new) in self.covariance.numbers.iter_mut().zip(product.numbers.iter()) {
            *known += 0.02 * (new - *known);
        }
    }

    /// One step of orthogonal iteration. It gives the former place of each axis.
    fn turn(&mut self, level: Level) -> Vec<usize> {
        let size = self.rows.rows;
        let stretched = self.rows.times(&self.covariance, level);
        let variance = |axis| dispatch!(level, simd => dot(simd, stretched.row(axis), self.rows.row(axis)));
        let variances = Vec::from_iter((0..size).map(variance));
        let mut order = Vec::from_iter(0..size);
        order.sort_by(|&a, &b| variances[b].total_cmp(&variances[a]));
        let scale = size as f32 / variances.iter().sum::<f32>().max(1e-20);
        let mut turned = Matrix::zeros(size, size);
        for (place, &axis) in order.iter().enumerate() {
            add_scaled(turned.row_mut(place), stretched.row(axis), scale);
            // An axis along which nothing varies keeps its direction.
            add_scaled(turned.row_mut(place), self.rows.row(axis), 1e-3);
        }
        turned.orthonormalise(level);
        (self.columns, self.rows) = (turned.transposed(), turned);
        order
    }
}

pub(crate) struct Optimiser {
    /// For the inputs and the outputs. The last matrix is too small to need them.
    axes: Option<[Axes; 2]>,
    /// Running means of the gradient and its square, along the axes.
    mean: Matrix,
    squares: Matrix,
    steps: u32,
}

impl Optimiser {
    pub fn new(rows: usize, columns: usize) -> Self {
        let axes = (rows > OUTPUTS).then(|| [Axes::new(rows), Axes::new(columns)]);
        Self { axes, mean: Matrix::zeros(rows, columns), squares: Matrix::zeros(rows, columns), steps: 0 }
    }

    pub fn step(&mut self, weights: &mut Matrix, gradient: Matrix, rate: f32, level: Level) {
        self.steps += 1;
        self.follow(&gradient, level);
        let mut change = self.along_axes(gradient, level);
        dispatch!(level, simd => self.normalise(simd, &mut change));
        let change = self.along_weights(change, level);
        let rate = rate * (self.steps as f32 / WARM_UP).min(1.0);
        let kept = 1.0 - rate * DECAY;
        for (weight, change) in weights.numbers.iter_mut().zip(change.numbers.iter()) {
            *weight = (*weight * kept - rate * change).clamp(-MAX_WEIGHT, MAX_WEIGHT);
        }
    }

    /// Adam's step, in place of the gradient.
    #[inline(always)]
    fn normalise<S: Simd>(&mut self, simd: S, gradient: &mut Matrix) {
        let share = (1.0 - SQUARES_KEPT).max(1.0 / self.steps as f32);
        // Without a floor, mere rounding errors would move the weights at full speed.
        let typical = dot(simd, &gradient.numbers, &gradient.numbers) / gradient.numbers.len() as f32;
        let floor = 0.01 * typical.sqrt() + 1e-12;
        let moments = self.mean.numbers.iter_mut().zip(self.squares.numbers.iter_mut());
        for (slope, (mean, square)) in gradient.numbers.iter_mut().zip(moments) {
            // Numbers that faded for long would become subnormal, and slow.
            *mean += (1.0 - MOMENTUM) * (*slope - *mean) + 1e-25;
            *square += share * (*slope * *slope - *square) + 1e-25;
            *slope = *mean / (square.sqrt() + floor);
        }
    }

    /// Keeps the axes up with the gradients. A new optimiser turns them sooner.
    fn follow(&mut self, gradient: &Matrix, level: Level) {
        if self.axes.is_none() || !self.steps.is_multiple_of(STEPS_PER_LOOK) {
            return;
        }
        let turns = self.steps.is_power_of_two() || self.steps.is_multiple_of(STEPS_PER_TURN);
        let mean = turns.then(|| self.along_weights(self.mean.clone(), level));
        let Some([inputs, outputs]) = &mut self.axes else { return };
        let transposed = gradient.transposed();
        inputs.observe(&gradient.times(&transposed, level));
        outputs.observe(&transposed.times(gradient, level));
        let Some(mean) = mean else { return };
        let (rows, columns, squares) = (inputs.turn(level), outputs.turn(level), self.squares.clone());
        for (place, &row) in rows.iter().enumerate() {
            for (square, &column) in self.squares.row_mut(place).iter_mut().zip(&columns) {
                *square = squares.row(row)[column];
            }
        }
        self.mean = self.along_axes(mean, level);
    }

    fn along_axes(&self, matrix: Matrix, level: Level) -> Matrix {
        let Some([inputs, outputs]) = &self.axes else { return matrix };
        inputs.rows.times(&matrix, level).times(&outputs.columns, level)
    }

    fn along_weights(&self, matrix: Matrix, level: Level) -> Matrix {
        let Some([inputs, outputs]) = &self.axes else { return matrix };
        inputs.columns.times(&matrix, level).times(&outputs.rows, level)
    }
}
