//! Time control.

use std::time::Duration;

/// How long one decision may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    /// What the player aims for.
    pub target: Duration,
    /// Where it stops, whatever it is doing.
    pub cap: Duration,
}

impl Allowance {
    pub fn at_most(cap: Duration) -> Self {
        Self { target: cap, cap }
    }
}

/// Spreads thinking time over a game so that the mean per move meets a budget. Each level of a search takes
/// several times longer than the last, so single moves miss it, and later ones make up the difference.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    mean_seconds: f64,
    saved_seconds: f64,
}

impl Pace {
    /// Over this many moves, saved time is spent and a debt is repaid.
    const SETTLING_MOVES: f64 = 8.0;
    const MAX_STRETCH: f64 = 4.0;

    pub fn new(mean: Duration) -> Self {
        Self { mean_seconds: mean.as_secs_f64(), saved_seconds: 0.0 }
    }

    pub fn allowance(&self) -> Allowance {
        let longest = self.mean_seconds * Self::MAX_STRETCH;
        let target = (self.mean_seconds + self.saved_seconds / Self::SETTLING_MOVES).clamp(0.0, longest);
        Allowance { target: Duration::from_secs_f64(target), cap: Duration::from_secs_f64(longest) }
    }

    pub fn spend(&mut self, time: Duration) {
        self.saved_seconds += self.mean_seconds - time.as_secs_f64();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_that_always_misses_its_target_still_meets_the_mean() {
        for miss in [0.4, 2.5] {
            let mut pace = Pace::new(Duration::from_millis(1));
            let mut total = Duration::ZERO;
            for _ in 0..1000 {
                let spent = pace.allowance().target.mul_f64(miss);
                pace.spend(spent);
                total += spent;
            }
            assert!((total.as_secs_f64() - 1.0).abs() < 0.02, "{total:?} when missing by {miss}");
        }
    }
}
