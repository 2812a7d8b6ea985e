//! How near some moves come to the coach's own, against moves at random.
//!
//! A mean loss alone would flatter a short game, since little is at stake in an opening.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::assessment::Assessment;

/// A larger loss would let one move outweigh a whole game.
const MOST_LOSS: f64 = 0.2;
/// With less chance than this, no move matters.
const HOPELESS: f64 = 0.001;

/// Sums over moves that had an alternative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Accuracy {
    /// Those that were judged, and had a bearing on the goal.
    pub choices: u64,
    pub unjudged: u64,
    lost: f64,
    lost_at_random: f64,
}

impl Accuracy {
    pub(crate) const UNJUDGED: Self = Self { choices: 0, unjudged: 1, lost: 0.0, lost_at_random: 0.0 };

    /// Of one of `legal_moves`, which keeps `kept`.
    pub(crate) fn of(assessment: &Assessment, kept: f64, legal_moves: usize) -> Self {
        if assessment.top() < HOPELESS && !assessment.is_exact {
            return Self::default();
        }
        let loss = |value: f64| assessment.fine_loss(value).min(MOST_LOSS);
        let judged_losses: f64 = assessment.moves.iter().map(|rated| loss(rated.value)).sum();
        // A judge leaves out only moves that wreck the board.
        let all_losses = judged_losses + MOST_LOSS * (legal_moves - assessment.moves.len()) as f64;
        Self {
            choices: 1,
            unjudged: 0,
            lost: if assessment.is_exact || assessment.costs_something(kept) { loss(kept) } else { 0.0 },
            lost_at_random: all_losses / legal_moves as f64,
        }
    }

    pub(crate) fn is_mostly_judged(&self) -> bool {
        self.choices > 0 && self.choices >= self.unjudged
    }

    /// From 0 to 1. `None` unless most of the moves were judged.
    pub fn share(&self) -> Option<f64> {
        self.is_mostly_judged()
            .then(|| if self.lost > 0.0 { (1.0 - self.lost / self.lost_at_random).max(0.0) } else { 1.0 })
    }
}

impl AddAssign for Accuracy {
    fn add_assign(&mut self, other: Self) {
        self.choices = self.choices.saturating_add(other.choices);
        self.unjudged = self.unjudged.saturating_add(other.unjudged);
        self.lost += other.lost;
        self.lost_at_random += other.lost_at_random;
    }
}
