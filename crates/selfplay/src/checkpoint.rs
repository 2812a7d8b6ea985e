//! A run of training as a file, to go on from. The optimiser's statistics are soon found again, and are left out.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use twenty48_network::file::container::{self, Container, Dtype, Format, Tensor};

use crate::{Recipe, Trainer, starts::REMEMBERED_BOARDS};

const FORMAT: Format =
    Format { name: "twenty48-neural-checkpoint", version: 1, noun: "a checkpoint of a neural network" };

#[derive(Serialize, Deserialize)]
struct Description {
    recipe: Recipe,
    moves: u64,
}

impl Trainer {
    /// Tells such a checkpoint from other files by its start, whole or not.
    pub fn is_checkpoint(file: &[u8]) -> bool {
        FORMAT.is_named_in(file)
    }

    pub fn checkpoint(&self) -> Vec<u8> {
        let weights = self.average.iter().flat_map(|matrix| matrix.numbers.iter());
        let weights = Vec::from_iter(weights.flat_map(|weight| weight.to_le_bytes()));
        let boards = Vec::from_iter(self.starts.remembered.iter().flat_map(|board| board.0));
        let tensors = [
            Tensor { name: "weights", dtype: Dtype::F32, bytes: &weights },
            Tensor { name: "boards", dtype: Dtype::U8, bytes: &boards },
        ];
        container::pieces(&FORMAT, &Description { recipe: self.recipe.clone(), moves: self.moves }, &tensors).concat()
    }

    pub fn resume(file: &[u8]) -> Result<Self> {
        let container = Container::<Description>::read(&FORMAT, file)?;
        let mut weights = container.numbers("weights", f32::from_le_bytes)?;
        let boards = container.numbers("boards", twenty48_boards::Cells)?;
        let Description { recipe, moves } = container.description;
        let fits = weights.len() == recipe.widths.weights() && boards.len() == REMEMBERED_BOARDS;
        ensure!(fits, "its contents do not fit its recipe");
        let mut trainer = Self::new(recipe);
        for matrix in &mut trainer.weights {
            matrix.numbers.iter_mut().zip(weights.by_ref()).for_each(|(place, weight)| *place = weight);
        }
        (trainer.average, trainer.starts.remembered, trainer.moves) = (trainer.weights.clone(), boards.collect(), moves);
        Ok(trainer)
    }
}
