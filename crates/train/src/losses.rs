//! Counts where games are lost, by the sum of their tiles. The baseline is worked out from these counts.

use serde::{Deserialize, Serialize};
use twenty48_network::Baseline;

/// For each stretch of 256 in the tiles' sum: the total growth of that sum within it, and the games lost in it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Losses {
    travelled: Vec<f64>,
    lost: Vec<f64>,
}

const STEP: f64 = Baseline::STEP as f64;

impl Default for Losses {
    fn default() -> Self {
        Self { travelled: vec![0.0; Baseline::POINTS - 1], lost: vec![0.0; Baseline::POINTS - 1] }
    }
}

impl Losses {
    /// Before any game has got there, one in ten is taken to be lost in a stretch.
    const PRIOR_LOST: f64 = 0.5;
    const PRIOR_TRAVELLED: f64 = 5.0 * STEP;
    /// The share of the counts that outlives a round, as the network improves.
    const MEMORY: f64 = 0.9;

    pub fn is_sound(&self) -> bool {
        [&self.travelled, &self.lost].iter().all(|counts| {
            counts.len() == Baseline::POINTS - 1 && counts.iter().all(|count| (0.0..1e30).contains(count))
        })
    }

    #[inline(always)]
    pub fn travel(&mut self, tile_sum: u32, spawned: u32) {
        self.travelled[Baseline::stretch(tile_sum)] += f64::from(spawned);
    }

    pub fn lose(&mut self, tile_sum: u32) {
        self.lost[Baseline::stretch(tile_sum)] += 1.0;
    }

    pub fn age(&mut self) {
        self.travelled.iter_mut().chain(&mut self.lost).for_each(|count| *count *= Self::MEMORY);
    }

    pub fn add(&mut self, other: &Self) {
        let others = other.travelled.iter().chain(&other.lost);
        self.travelled
            .iter_mut()
            .chain(&mut self.lost)
            .zip(others)
            .for_each(|(count, other)| *count += other);
    }

    /// Before a stage of the game that few get through, a typical game has little left. Against that, the rare board that
    /// passes would be worth 30 or more, and its errors would wreck the weights, which serve the whole game. So the curve
    /// is raised until no point is more than `max_rise` above the one before it.
    pub fn baseline(&self, max_rise: Option<f32>) -> Baseline {
        let mut points = [STEP as f32; Baseline::POINTS];
        for stretch in (0..Baseline::POINTS - 1).rev() {
            let hazard =
                (self.lost[stretch] + Self::PRIOR_LOST) / (self.travelled[stretch] + Self::PRIOR_TRAVELLED);
            let lost = -libm::expm1(-hazard * STEP);
            points[stretch] = (lost / hazard + (1.0 - lost) * f64::from(points[stretch + 1])).max(1.0) as f32;
        }
        if let Some(rise) = max_rise {
            for point in (0..Baseline::POINTS - 1).rev() {
                points[point] = points[point].max(points[point + 1] / (1.0 + rise));
            }
        }
        Baseline::new(&points).expect("finite and positive")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_steady_risk_gives_its_mean_lifetime() {
        let losses = Losses { travelled: vec![2e9; 256], lost: vec![1e6; 256] };
        assert!((losses.baseline(None).at(1000) - 2000.0).abs() < 1.0);
    }

    #[test]
    fn the_baseline_before_a_stage_that_few_pass_stays_near_the_one_after_it() {
        let mut losses = Losses { travelled: vec![2e9; 256], lost: vec![2e5; 256] };
        losses.lost[127] = 4e7;
        let (free, limited) = (losses.baseline(None), losses.baseline(Some(0.25)));
        let (before, after) = (127 * Baseline::STEP, 128 * Baseline::STEP);
        assert!(free.at(after) > 50.0 * free.at(before));
        assert_eq!([limited.at(before), limited.at(after)], [free.at(after) / 1.25, free.at(after)]);
        assert_eq!(limited.at(1000), free.at(1000));
    }
}
