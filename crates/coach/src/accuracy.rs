//! How near some moves come to the coach's own, against moves at random.
//!
//! A mean loss alone would flatter a short game, since little is at stake in an opening.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::assessment::Assessment;

/// A smaller estimated loss is mostly the forecast's own error.
const LEAST_LOSS: f64 = 0.012;
/// A larger one would let one move outweigh a whole game.
const MOST_LOSS: f64 = 0.2;
/// Care still counts at a poor chance, but not in a game that is all but lost.
const LEAST_CHANCE: f64 = 0.03;

/// With less chance than this, no move matters.
const HOPELESS: f64 = 0.001;

/// Sums over moves that had an alternative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Accuracy {
    pub choices: u64,
    lost: f64,
    lost_at_random: f64,
}

impl Accuracy {
    /// Of one move, which keeps `kept`.
    pub(crate) fn of(assessment: &Assessment, kept: f64) -> Self {
        let (top, is_exact) = (assessment.top(), assessment.is_exact());
        if top < HOPELESS && !is_exact {
            return Self::default();
        }
        let loss = |value: f64| {
            let loss =
                if is_exact { assessment.loss(top, value) } else { (top - value) / top.max(LEAST_CHANCE) };
            loss.min(MOST_LOSS)
        };
        let all_losses: f64 = assessment.moves.iter().map(|rated| loss(rated.value)).sum();
        Self {
            choices: 1,
            lost: Some(loss(kept)).filter(|&loss| is_exact || loss >= LEAST_LOSS).unwrap_or(0.0),
            lost_at_random: all_losses / assessment.moves.len() as f64,
        }
    }

    pub(crate) fn is_charged(&self) -> bool {
        self.lost > 0.0
    }

    /// From 0 to 1. `None` without a choice.
    pub fn share(&self) -> Option<f64> {
        (self.choices > 0)
            .then(|| if self.is_charged() { (1.0 - self.lost / self.lost_at_random).max(0.0) } else { 1.0 })
    }
}

impl AddAssign for Accuracy {
    fn add_assign(&mut self, other: Self) {
        self.choices = self.choices.saturating_add(other.choices);
        self.lost += other.lost;
        self.lost_at_random += other.lost_at_random;
    }
}
