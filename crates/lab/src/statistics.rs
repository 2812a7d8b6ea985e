//! What a set of games says about a player.

use std::time::Duration;

use twenty48_game::tile_value;

use crate::{Ending, Outcome};

/// A mean and its uncertainty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub mean: f64,
    /// Half the width of the 95% confidence interval. One sample gives none.
    pub margin: Option<f64>,
}

impl Estimate {
    /// `None` without samples.
    pub fn of(samples: &[f64]) -> Option<Self> {
        let count = samples.len() as f64;
        let mean = samples.iter().sum::<f64>() / count;
        let variance = samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>() / (count - 1.0);
        let margin =
            (samples.len() > 1).then(|| student_t_975(samples.len() - 1) * (variance / count).sqrt());
        (!samples.is_empty()).then_some(Self { mean, margin })
    }

    pub fn interval(&self) -> Option<[f64; 2]> {
        self.margin.map(|margin| [self.mean - margin, self.mean + margin])
    }
}

/// The 97.5th percentile of Student's t: tabled where the series (Abramowitz and Stegun, 26.7.5) is poor.
fn student_t_975(degrees_of_freedom: usize) -> f64 {
    const FEW: [f64; 5] = [12.7062, 4.3027, 3.1824, 2.7764, 2.5706];
    const SERIES: [f64; 5] = [1.959964, 2.372271, 2.822499, 2.555850, 1.589534];
    let series = || SERIES.iter().rev().fold(0.0, |sum, term| sum / degrees_of_freedom as f64 + term);
    FEW.get(degrees_of_freedom - 1).copied().unwrap_or_else(series)
}

/// Statistics over games. Games cut short count as they stood.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub cut_short: usize,
    pub score: Estimate,
    pub median_score: f64,
    /// For each tile from 2 to the largest made, the share of games with a tile at least that large.
    pub reached: Vec<(u64, f64)>,
    pub mean_thought: Duration,
    pub longest_thought: Duration,
}

impl Summary {
    /// `None` without games.
    pub fn of(outcomes: &[Outcome]) -> Option<Self> {
        let games = outcomes.len();
        let mut scores: Vec<_> = outcomes.iter().map(|outcome| outcome.score as f64).collect();
        scores.sort_by(f64::total_cmp);
        let share =
            |rank| outcomes.iter().filter(|outcome| outcome.max_rank >= rank).count() as f64 / games as f64;
        let top_rank = outcomes.iter().map(|outcome| outcome.max_rank).max()?;
        let moves = outcomes.iter().map(|outcome| outcome.moves).sum::<u64>();
        Some(Self {
            cut_short: outcomes.iter().filter(|outcome| outcome.ending != Ending::GameOver).count(),
            score: Estimate::of(&scores)?,
            median_score: (scores[(games - 1) / 2] + scores[games / 2]) / 2.0,
            reached: (1..=top_rank).map(|rank| (tile_value(rank), share(rank))).collect(),
            mean_thought: outcomes
                .iter()
                .map(|outcome| outcome.thinking)
                .sum::<Duration>()
                .div_f64(moves.max(1) as f64),
            longest_thought: outcomes.iter().map(|outcome| outcome.longest_thought).max()?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn t_matches_the_printed_tables() {
        for (degrees, t) in [(1, 12.706), (6, 2.447), (10, 2.228), (59, 2.001), (100_000, 1.960)] {
            assert!((student_t_975(degrees) - t).abs() < 1e-3, "{degrees}");
        }
    }

    #[test]
    fn an_interval_needs_two_samples() {
        assert_eq!(Estimate::of(&[]), None);
        assert_eq!(Estimate::of(&[5.0]), Some(Estimate { mean: 5.0, margin: None }));
        let [low, high] = Estimate::of(&[2.0, 4.0, 6.0, 8.0]).unwrap().interval().unwrap();
        assert!((low - 0.8915).abs() < 1e-3 && (high - 9.1085).abs() < 1e-3);
    }
}
