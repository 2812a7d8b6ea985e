//! A board to learn from, and how much there is to learn from it.

use twenty48_boards::Cells;
use twenty48_neural::{OUTPUTS, Risk};

use crate::dice::Dice;

/// How much each output counts.
const OUTPUT_WEIGHTS: [f32; OUTPUTS] = [1.0, 0.3];
/// A small risk is met on many more moves than a large one, so an error counts more by this power of its rarity.
const FOCUS: f32 = 0.25;
/// A sample whose target lies this far from its rating, in log-odds, is always kept.
const LARGE_SURPRISE: f32 = 0.15;
/// The weights that learn are not quite those that played, so even a sample with no surprise has an error.
const LEAST_CHANCE_KEPT: f32 = 0.25;

#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub afterstate: Cells,
    pub target: Risk,
    /// How many like it it stands for.
    pub weight: f32,
}

impl Sample {
    /// The slope of its loss along each output's logit.
    #[inline(always)]
    pub fn errors(&self, rating: Risk) -> [f32; OUTPUTS] {
        let outputs = [(rating.near, self.target.near), (rating.stage, self.target.stage)];
        std::array::from_fn(|output| {
            let (risk, target) = outputs[output];
            self.weight * OUTPUT_WEIGHTS[output] * (risk - target) * emphasis(risk)
        })
    }

    /// Most samples only confirm the network's rating. Some of those are dropped, and the rest count for them, so that
    /// the mean gradient is the same.
    pub fn thinned(self, rating: Risk, dice: &mut Dice) -> Option<Self> {
        // Measured against the risk, or the small risks would be learnt from far noisier samples than the large.
        let surprise = (self.target.near - rating.near).abs() / (rating.near * (1.0 - rating.near));
        let chance = (LEAST_CHANCE_KEPT + surprise / LARGE_SURPRISE).min(1.0);
        dice.happens(chance).then_some(Self { weight: self.weight / chance, ..self })
    }
}

/// A risk of a fifth counts once, and none counts much more than three times.
#[inline(always)]
fn emphasis(risk: f32) -> f32 {
    ((risk + 0.002) * 5.0).powf(-FOCUS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_every_large_surprise_and_the_sum_of_their_errors() {
        const SAMPLES: usize = 200_000;
        let both = |risk| Risk { near: risk, stage: risk };
        let samples = (0..SAMPLES).map(|index| Sample {
            afterstate: Cells::default(),
            target: both(if index % 10_000 == 0 { 1.0 } else { 0.0099 }),
            weight: 1.0,
        });
        let mut dice = Dice::new(0);
        let kept = Vec::from_iter(samples.clone().filter_map(|sample| sample.thinned(both(0.01), &mut dice)));
        assert!(kept.len() < SAMPLES / 2, "{}", kept.len());
        assert_eq!(kept.iter().filter(|sample| sample.target.near == 1.0).count(), SAMPLES / 10_000);

        let error = |sample: Sample| f64::from(sample.errors(both(0.02))[0]);
        let (whole, thinned): (f64, f64) = (samples.map(error).sum(), kept.into_iter().map(error).sum());
        assert!((thinned / whole - 1.0).abs() < 0.02, "{thinned} is not {whole}");
    }
}
