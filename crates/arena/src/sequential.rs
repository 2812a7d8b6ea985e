//! A sequential test: play until one player is clearly better than another, or clearly not.
//!
//! It is Wald's sequential probability ratio test on the differences in score, seed by seed. Their mean is taken to be
//! normal, with the variance seen so far. Both kinds of error have a chance of about 5%.

use serde::Serialize;
use statrs::statistics::Statistics;

use twenty48_words::counted;

use crate::Outcome;

/// ln((1 - 0.05) / 0.05).
const BOUND: f64 = 2.944_438_979_166_440_3;
/// A lead of this many standard errors ends the test too. A small gain makes the ratio slow to move, even for a player
/// that scores ten times as much.
const OVERWHELMING: f64 = 5.0;
/// Scores vary too much for fewer games to show their variance.
const FIRST_ROUND: u64 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Better,
    NotBetter,
    Undecided,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct SequentialTest {
    /// The gain over the first player's mean score that the test looks for.
    percent: f64,
    games: u64,
    mean_difference: f64,
    /// The log-likelihood ratio of that gain against none.
    llr: f64,
    bounds: [f64; 2],
    pub verdict: Verdict,
}

impl SequentialTest {
    /// The games to play before the test is looked at again. It does not depend on the threads, so neither does the
    /// verdict.
    pub fn next_round(played: u64) -> u64 {
        FIRST_ROUND.max(played / 8)
    }

    /// Both lists hold the same seeds, in order.
    pub fn of(player: &[Outcome], baseline: &[Outcome], percent: f64) -> Self {
        let pair = |(new, old): (&Outcome, &Outcome)| [new.score as f64, old.score as f64];
        Self::of_scores(&player.iter().zip(baseline).map(pair).collect::<Vec<_>>(), percent)
    }

    fn of_scores(pairs: &[[f64; 2]], percent: f64) -> Self {
        let (games, share) = (pairs.len() as f64, percent / 100.0);
        let gain = share * pairs.iter().map(|[_, old]| old).mean();
        // Each game's lead over the point halfway between no gain and that one.
        let leads = || pairs.iter().map(|[new, old]| new - (1.0 + share / 2.0) * old);
        let (lead, variance) = (leads().mean(), leads().variance().max(1.0));
        let llr = games * gain * lead / variance;
        let is_overwhelming = lead.abs() > OVERWHELMING * (variance / games).sqrt();
        // Where every score is 0, no game adds any evidence.
        let is_barren = gain == 0.0 && lead == 0.0;
        let games = games as u64;
        let verdict = match games >= FIRST_ROUND && (llr.abs() >= BOUND || is_overwhelming || is_barren) {
            true if lead > 0.0 => Verdict::Better,
            true => Verdict::NotBetter,
            false => Verdict::Undecided,
        };
        let mean_difference = pairs.iter().map(|[new, old]| new - old).mean();
        Self { percent, games, mean_difference, llr, bounds: [-BOUND, BOUND], verdict }
    }

    pub fn text(&self) -> String {
        let Self { percent, llr, .. } = self;
        let verdict = match self.verdict {
            Verdict::Better => "clearly better".into(),
            Verdict::NotBetter => format!("clearly not {percent}% better"),
            Verdict::Undecided => "undecided".into(),
        };
        let evidence = match self.verdict {
            _ if self.games < FIRST_ROUND => format!("it needs {FIRST_ROUND} games"),
            Verdict::NotBetter if *llr == 0.0 => "every score is 0".into(),
            Verdict::Better | Verdict::NotBetter if llr.abs() < BOUND => {
                format!("{OVERWHELMING} standard errors apart")
            }
            _ => format!("LLR {llr:.2}, bounds ±{BOUND:.2}"),
        };
        let games = counted(self.games, "game");
        format!(
            "{verdict}: {:+.0} over {games} (sequential test for +{percent}%: {evidence})",
            self.mean_difference
        )
    }
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::{
        SplitMix64,
        rand_core::{Rng, SeedableRng},
    };

    use super::*;

    /// Scores are drawn from an exponential distribution, which is more skewed than those of real games.
    #[test]
    fn either_error_is_made_in_about_one_run_in_twenty() {
        let mut random = SplitMix64::seed_from_u64(1);
        let mut score = |mean: f64| -mean * ((f64::from(random.next_u32()) + 1.0) / 2f64.powi(32)).ln();
        for (mean, wrong) in [(1000.0, Verdict::Better), (1200.0, Verdict::NotBetter)] {
            let mut run = || {
                let mut pairs = Vec::new();
                while SequentialTest::of_scores(&pairs, 20.0).verdict == Verdict::Undecided {
                    let round = SequentialTest::next_round(pairs.len() as u64);
                    pairs.extend((0..round).map(|_| [score(mean), score(1000.0)]));
                }
                SequentialTest::of_scores(&pairs, 20.0).verdict
            };
            let errors = (0..2000).filter(|_| run() == wrong).count();
            assert!((40..=125).contains(&errors), "{errors} wrong of 2000, at a mean of {mean}");
        }
    }
}
