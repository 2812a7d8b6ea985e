//! The weights, in 16-bit integers, so that every CPU gets the same ratings.

use serde::{Deserialize, Serialize};
use twenty48_game::SpawnOdds;

use crate::{Aligned, Failures, inputs::ROWS};

/// The logits of a [`Risk`](crate::Risk).
pub const OUTPUTS: usize = 2;
pub const MAX_WEIGHT: f32 = 1.999;
pub const MAX_ACTIVATION: f32 = 8.0;

// The bits after the point. A product of an activation and a weight drops fifteen, and so joins a sum.
pub(crate) const SUM_BITS: u32 = 11;
pub(crate) const ACTIVATION_BITS: u32 = 12;
pub(crate) const WEIGHT_BITS: u32 = 14;
/// One fewer, to leave the outputs' 32 bits room for any logit.
pub(crate) const OUTPUT_WEIGHT_BITS: u32 = 13;

/// The units in each hidden layer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<usize>")]
pub struct Widths(Vec<usize>);

impl Widths {
    pub const STEP: usize = 128;
    pub const MAX: usize = 1024;
    pub const MAX_LAYERS: usize = 8;

    pub fn layers(&self) -> &[usize] {
        &self.0
    }

    /// The rows and columns of each matrix. A layer has a row for each input; the last matrix has one for each output.
    pub fn shapes(&self) -> impl Iterator<Item = (usize, usize)> {
        let inputs = [ROWS].into_iter().chain(self.0.iter().copied());
        inputs.zip(self.0.iter().copied()).chain([(OUTPUTS, self.0[self.0.len() - 1])])
    }

    /// What 1 is in this matrix.
    fn scale_of(&self, matrix: usize) -> f32 {
        let bits = match matrix {
            0 => SUM_BITS,
            _ if matrix < self.0.len() => WEIGHT_BITS,
            _ => OUTPUT_WEIGHT_BITS,
        };
        (1 << bits) as f32
    }

    pub fn weights(&self) -> usize {
        self.shapes().map(|(rows, columns)| rows * columns).sum()
    }
}

impl TryFrom<Vec<usize>> for Widths {
    type Error = String;

    fn try_from(widths: Vec<usize>) -> Result<Self, String> {
        let fits = |width: &usize| (1..=Self::MAX).contains(width) && width.is_multiple_of(Self::STEP);
        if (1..=Self::MAX_LAYERS).contains(&widths.len()) && widths.iter().all(fits) {
            return Ok(Self(widths));
        }
        let (layers, step, max) = (Self::MAX_LAYERS, Self::STEP, Self::MAX);
        Err(format!(
            "a neural network has 1 to {layers} layers, whose widths are multiples of {step} up to {max}"
        ))
    }
}

/// As in `256,128`.
impl std::str::FromStr for Widths {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // What is no number is refused in the same words as a width that does not fit.
        Vec::from_iter(text.split(',').map(|width| width.trim().parse().unwrap_or(0))).try_into()
    }
}

/// Rectified layers with no biases: one input is always on.
pub struct Net {
    pub(crate) widths: Widths,
    /// As [`Widths::shapes`] lists them.
    pub(crate) matrices: Vec<Aligned<i16>>,
    /// A loss this many moves away counts about a third as much as one now.
    pub horizon: f32,
    pub odds: SpawnOdds,
    /// Of its own play without search.
    pub failures: Failures,
    /// The trainer's own account of how it was made.
    pub training: serde_json::Value,
}

impl std::fmt::Debug for Net {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Net").field("widths", &self.widths).finish_non_exhaustive()
    }
}

impl Net {
    pub fn rounded<'a>(
        widths: &Widths,
        matrices: impl IntoIterator<Item = &'a [f32]>,
        horizon: f32,
        odds: SpawnOdds,
    ) -> Self {
        let round = |(index, matrix): (usize, &[f32])| {
            // Adding this leaves the nearest integer in a float's low bits, which vectorises on any CPU.
            const ROUNDER: f32 = (3 << 22) as f32;
            let scale = widths.scale_of(index);
            let rounded =
                |weight: &f32| (weight.clamp(-MAX_WEIGHT, MAX_WEIGHT) * scale + ROUNDER).to_bits() as i16;
            Aligned::of(matrix.iter().map(rounded))
        };
        let mut matrices = Vec::from_iter(matrices.into_iter().enumerate().map(round));
        matrices[0][..widths.0[0]].fill(0);
        let (failures, training) = Default::default();
        Self { widths: widths.clone(), matrices, horizon, odds, failures, training }
    }

    /// The weights of one of [`Widths::shapes`], as floats.
    pub fn floats(&self, matrix: usize) -> impl ExactSizeIterator<Item = f32> {
        let scale = self.widths.scale_of(matrix);
        self.matrices[matrix].iter().map(move |&weight| f32::from(weight) / scale)
    }

    pub fn widths(&self) -> &Widths {
        &self.widths
    }

    /// What a risk is multiplied by for each move that it lies ahead.
    #[inline]
    pub fn discount(&self) -> f32 {
        1.0 - 1.0 / self.horizon
    }
}
