//! A run of training as a file, to go on from.

use std::io::{self, Write};

use anyhow::{Context, Result, bail};
use twenty48_boards::{bitmap, set_bits};
use twenty48_network::file::container::{self, Container, Dtype, Format, Tensor};

use crate::{Trainer, TrainingRecipe, tables::MASK_BITS, trainer::Progress};

const FORMAT: Format = Format { name: "twenty48-checkpoint", version: 1, noun: "a twenty48 checkpoint" };
const INCONSISTENT: &str = "its contents do not fit its recipe";

/// A checkpoint that is whole. Reading one needs no memory for its tables yet.
pub struct Checkpoint<'a>(Container<'a, Progress>);

impl<'a> Checkpoint<'a> {
    /// Tells a checkpoint from a network by the start of its file, whole or not.
    pub fn is_likely(file: &[u8]) -> bool {
        FORMAT.is_named_in(file)
    }

    pub fn read(file: &'a [u8]) -> Result<Self> {
        Ok(Self(Container::read(&FORMAT, file)?))
    }

    pub fn recipe(&self) -> &TrainingRecipe {
        &self.0.description.recipe
    }

    pub fn resume(self) -> Result<Trainer> {
        let mut trainer = Trainer::new(self.recipe().clone())?;
        let masks = self.0.numbers("kept", u64::from_le_bytes)?;
        let mut numbers = self.0.numbers("numbers", f32::from_le_bytes)?;
        if masks.len() != trainer.tables.stored_count() / MASK_BITS || !self.0.description.losses.is_sound() {
            bail!(INCONSISTENT);
        }
        for (mask, slots) in masks.zip(trainer.tables.stored_groups()) {
            for slot in set_bits(mask) {
                slots[slot].set(numbers.next().context(INCONSISTENT)?);
            }
        }
        trainer.progress = self.0.description;
        Ok(trainer)
    }
}

impl Trainer {
    /// Most weights are never visited, so only the numbers that are not zero are written, and a bit for each.
    pub fn write_checkpoint(&self, out: &mut impl Write) -> io::Result<()> {
        // A list that grew by doubling could pass the room that was checked before the run.
        let most_bytes = size_of::<f32>() * self.tables.stored_count();
        let (mut masks, mut numbers) = (Vec::new(), Vec::new());
        masks.try_reserve_exact(most_bytes / 32)?;
        numbers.try_reserve_exact(most_bytes)?;
        for slots in self.tables.stored_groups() {
            let mask = bitmap(&slots, |slot| slot.get() != 0.0);
            masks.extend(mask.to_le_bytes());
            for slot in set_bits(mask) {
                numbers.extend(slots[slot].get().to_le_bytes());
            }
        }
        let tensors = [
            Tensor { name: "kept", dtype: Dtype::U64, bytes: &masks },
            Tensor { name: "numbers", dtype: Dtype::F32, bytes: &numbers },
        ];
        container::pieces(&FORMAT, &self.progress, &tensors).iter().try_for_each(|piece| out.write_all(piece))
    }
}

#[cfg(test)]
mod tests {
    use twenty48_ai::{InstructionSet, Machine};

    use super::*;

    /// In memory these two patterns share a table, in another order.
    #[test]
    fn a_checkpoint_has_its_numbers_in_the_order_of_a_network() {
        let recipe = serde_json::json!({
            "patterns": "01234,01235", "labels": "exact", "stages": [], "spawn": "2:90,4:10", "moves": 50_000,
            "rate": 0.1, "coherence_from": 0.0, "lambda": 0.5, "optimism": 1.0, "restarts": 0.0, "seed": 1,
        });
        let mut trainer = Trainer::new(serde_json::from_value(recipe).unwrap()).unwrap();
        trainer.round(&Machine::native(1, InstructionSet::fastest()).unwrap()).unwrap();
        let (draft, mut file) = (trainer.draft().unwrap(), Vec::new());
        trainer.write_checkpoint(&mut file).unwrap();

        let checkpoint = Checkpoint::read(&file).unwrap();
        let mut kept = checkpoint.0.numbers("numbers", f32::from_le_bytes).unwrap();
        let masks = checkpoint.0.numbers("kept", u64::from_le_bytes).unwrap();
        let bits = masks.flat_map(|mask| (0..MASK_BITS).map(move |bit| mask >> bit & 1 == 1));
        let numbers = Vec::from_iter(bits.map(|is_kept| if is_kept { kept.next().unwrap() } else { 0.0 }));
        let (weights, errors) = numbers.split_at(draft.weights.len());
        assert!(draft.weights.iter().filter(|&&weight| weight != 0).count() > 1000);
        for ((&rounded, &weight), &[signed, unsigned]) in
            draft.weights.iter().zip(weights).zip(errors.as_chunks().0)
        {
            assert!((f32::from(rounded) - weight / draft.step).abs() < 0.51);
            assert!(signed.abs() <= unsigned && (rounded == 0 || unsigned > 0.0));
        }
        assert_eq!(checkpoint.resume().unwrap().draft().unwrap().weights, draft.weights);
    }
}
