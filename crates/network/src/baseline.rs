//! The baseline: how much longer a typical game lasts.

use crate::Error;

/// For each sum of the tiles, how much more a typical game adds to that sum before it is lost.
///
/// A network's weights add up to a *relative value*, which multiplies the baseline: 1 is a typical board, and 0.5 one
/// that lasts half as long. That means the same early and late in a game, and an untrained weight of 0 does no harm.
#[derive(Clone, Debug, PartialEq)]
pub struct Baseline(pub(crate) Box<[f32; Self::POINTS]>);

impl Baseline {
    /// The rise in the tiles' sum from one point of the curve to the next.
    pub const STEP: u32 = 256;
    /// Up to 65536, past which tiles are downgraded.
    pub const POINTS: usize = 257;

    pub fn new(points: &[f32]) -> Result<Self, Error> {
        let points = Box::<[f32]>::from(points).try_into().ok();
        let is_sound = |baseline: &Self| baseline.0.iter().all(|point| (1.0..1e9).contains(point));
        points
            .map(Self)
            .filter(is_sound)
            .ok_or_else(|| Error::new("its \"outlook\" tensor is not 257 positive numbers"))
    }

    /// For a network that learns to keep room, which is the same job at any sum.
    pub fn flat() -> Self {
        Self(Box::new([512.0; Self::POINTS]))
    }

    /// The same curve, with each point multiplied by its `factor`.
    pub fn scaled(&self, mut factor: impl FnMut(usize) -> f32) -> Self {
        Self(Box::new(std::array::from_fn(|point| (self.0[point] * factor(point)).clamp(1.0, 1e8))))
    }

    /// The stretch of the curve, between two points, that a sum is in.
    #[inline(always)]
    pub fn stretch(tile_sum: u32) -> usize {
        ((tile_sum / Self::STEP) as usize).min(Self::POINTS - 2)
    }

    #[inline(always)]
    pub fn at(&self, tile_sum: u32) -> f32 {
        let stretch = Self::stretch(tile_sum);
        let share = (tile_sum - stretch as u32 * Self::STEP).min(Self::STEP) as f32 / Self::STEP as f32;
        self.0[stretch] + (self.0[stretch + 1] - self.0[stretch]) * share
    }
}
