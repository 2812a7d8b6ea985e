//! A run's files. A checkpoint is a network's file that also holds the run's progress and its remembered boards.
//!
//! The optimiser's statistics are soon found again, and are left out.

use anyhow::{Context, Result};
use fearless_simd::Level;
use serde_json::json;
use twenty48_boards::{Cells, Workers};
use twenty48_network::file::container::{Dtype, Tensor};
use twenty48_neural::Net;

use crate::{Trainer, trainer::Progress};

const BOARDS: &str = "boards";

impl Trainer {
    /// Tells its files from those of n-tuples by their start, whole or not.
    pub fn is_own_file(file: &[u8]) -> bool {
        Net::is_likely(file)
    }

    pub fn checkpoint(&self) -> Vec<u8> {
        let mut net = self.net();
        net.training = json!(self.progress);
        let boards = Vec::from_iter(self.starts.remembered().iter().flat_map(|board| board.0));
        net.to_bytes(&[Tensor { name: BOARDS, dtype: Dtype::U8, bytes: &boards }])
    }

    /// The finished network's file.
    pub fn network(&mut self, workers: &Workers, level: Level) -> Vec<u8> {
        let mut net = self.examined_net(workers, level);
        net.training = json!({ "recipe": self.recipe(), "moves": self.moves() });
        net.to_bytes(&[])
    }

    pub fn resume(file: &[u8]) -> Result<Self> {
        let mut net = Net::from_bytes(file)?;
        let boards = Net::attachment(file, BOARDS).ok().context("it is a finished network")?;
        let progress: Progress = serde_json::from_value(net.training.take())?;
        let mut trainer = Self::new(progress.recipe.clone(), Some(&net))?;
        trainer.starts.restore(boards.as_chunks().0.iter().copied().map(Cells))?;
        trainer.progress = progress;
        Ok(trainer)
    }
}
