//! The model players' instinct is a small network from the usual trainer.

use anyhow::Result;
use twenty48_ai::{Machine, Workers};
use twenty48_game::Size;
use twenty48_levels::{Instinct, Tuples};

use crate::{Budget, Trainer, TrainingRecipe};

/// In relative value, where a typical board has 1.
const CORNER_BONUS: f32 = 0.06;
/// Smaller weights are left out, to shorten the file.
const LEAST_WEIGHT: f32 = 0.002;

pub fn learn_instinct(moves: u64, machine: &Machine) -> Result<Instinct> {
    let mut trainer = Trainer::new(TrainingRecipe {
        shape: Tuples::shape(),
        budget: Budget::Moves(moves),
        coherence_from: Some(0.1),
        restarts: 0.3,
        late_starts: 0.0,
        max_rise: None,
        orderly_moves: moves,
        ..TrainingRecipe::usual(Size::CLASSIC)?
    })?;
    // One thread always makes the same network.
    let machine = Machine { workers: Workers::default(), ..machine.clone() };
    while trainer.share_done() < 1.0 {
        trainer.round(&machine)?;
    }
    let draft = trainer.draft()?;
    let pruned = |&weight: &i16| if f32::from(weight).abs() * draft.step < LEAST_WEIGHT { 0 } else { weight };
    Ok(Instinct {
        weights: draft.weights.iter().map(pruned).collect(),
        corner_bonus: (CORNER_BONUS / draft.step) as i32,
        lost: (-draft.base / draft.step) as i32,
    })
}
