//! What a set of games says about a player.

use std::time::Duration;

use statrs::{
    distribution::{ContinuousCDF, StudentsT},
    statistics::Statistics,
};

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
        let margin = (samples.len() > 1)
            .then(|| student_t_975(samples.len() - 1) * (samples.variance() / count).sqrt());
        (!samples.is_empty()).then_some(Self { mean, margin })
    }

    pub fn interval(&self) -> Option<[f64; 2]> {
        self.margin.map(|margin| [self.mean - margin, self.mean + margin])
    }
}

fn student_t(degrees_of_freedom: usize) -> StudentsT {
    // Beyond this the distribution hardly changes, but the library loses precision.
    StudentsT::new(0.0, 1.0, degrees_of_freedom.min(100_000) as f64).expect("there are two samples or more")
}

fn student_t_975(degrees_of_freedom: usize) -> f64 {
    student_t(degrees_of_freedom).inverse_cdf(0.975)
}

/// The chance of a Student's t at least this far from 0.
fn two_sided_p(t: f64, degrees_of_freedom: usize) -> f64 {
    2.0 * student_t(degrees_of_freedom).sf(t.abs())
}

/// One player's scores less another's, game by game on the seeds that both played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Difference {
    pub games: usize,
    pub estimate: Estimate,
    /// From a paired t-test. Differences that are all the same give none.
    pub p_value: Option<f64>,
    /// At 5% over all the comparisons made together (Bonferroni).
    pub is_significant: bool,
}

impl Difference {
    /// Both lists are in the order of their seeds. `None` without a seed in common.
    pub fn of(player: &[Outcome], baseline: &[Outcome], comparisons: usize) -> Option<Self> {
        let against_baseline = |game: &Outcome| {
            let place = baseline.binary_search_by_key(&game.seed, |other| other.seed).ok()?;
            Some(game.score as f64 - baseline[place].score as f64)
        };
        Self::of_samples(&player.iter().filter_map(against_baseline).collect::<Vec<_>>(), comparisons)
    }

    fn of_samples(differences: &[f64], comparisons: usize) -> Option<Self> {
        let (games, estimate) = (differences.len(), Estimate::of(differences)?);
        let p_value = estimate.margin.and_then(|margin| match (estimate.mean, margin) {
            (0.0, _) => Some(1.0),
            (_, 0.0) => None,
            (mean, _) => Some(two_sided_p(mean / margin * student_t_975(games - 1), games - 1)),
        });
        let is_significant = p_value.is_some_and(|p| p * (comparisons as f64) < 0.05);
        Some(Self { games, estimate, p_value, is_significant })
    }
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
            |tile| outcomes.iter().filter(|outcome| outcome.max_tile >= tile).count() as f64 / games as f64;
        let top_rank = outcomes.iter().map(|outcome| outcome.max_tile).max()?.ilog2();
        let moves = outcomes.iter().map(|outcome| outcome.moves as f64).sum::<f64>();
        let thinking: Duration = outcomes.iter().map(|outcome| outcome.thinking).sum();
        Some(Self {
            cut_short: outcomes
                .iter()
                .filter(|outcome| matches!(outcome.ending, Ending::MaxMoves | Ending::StopAt))
                .count(),
            score: Estimate::of(&scores)?,
            median_score: (scores[(games - 1) / 2] + scores[games / 2]) / 2.0,
            reached: (1..=top_rank).map(|rank| (1 << rank, share(1 << rank))).collect(),
            mean_thought: thinking.div_f64(moves.max(1.0)),
            longest_thought: outcomes.iter().map(|outcome| outcome.longest_thought).max()?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn t_matches_the_printed_tables() {
        for (degrees, t) in
            [(1, 12.706), (6, 2.447), (10, 2.228), (59, 2.001), (100_000, 1.960), (9_999_999, 1.960)]
        {
            assert!((student_t_975(degrees) - t).abs() < 1e-3, "{degrees}");
            assert!((two_sided_p(t, degrees) - 0.05).abs() < 1e-4, "{degrees}");
        }
    }

    /// Student's own data of 1908, on two sleeping draughts: t = 4.06, p = 0.00283.
    #[test]
    fn a_difference_must_be_clearer_among_many_comparisons() {
        let gains = [1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4];
        let [alone, among_many] = [1, 20].map(|count| Difference::of_samples(&gains, count).unwrap());
        assert!((alone.p_value.unwrap() - 0.00283).abs() < 1e-5);
        assert!(alone.is_significant && !among_many.is_significant);
        assert_eq!(Difference::of_samples(&[0.0; 5], 1).unwrap().p_value, Some(1.0));
        assert!(!Difference::of_samples(&[9.0, 9.0], 1).unwrap().is_significant);
    }

    #[test]
    fn an_interval_needs_two_samples() {
        assert_eq!(Estimate::of(&[]), None);
        assert_eq!(Estimate::of(&[5.0]), Some(Estimate { mean: 5.0, margin: None }));
        let [low, high] = Estimate::of(&[2.0, 4.0, 6.0, 8.0]).unwrap().interval().unwrap();
        assert!((low - 0.8915).abs() < 1e-3 && (high - 9.1085).abs() < 1e-3);
    }
}
