//! A run that trains a neural network.

use std::{
    fs::File,
    io::{self, Write},
};

use anyhow::Result;
use twenty48_ai::Machine;
use twenty48_selfplay::{Origin, Recipe, Trainer};
use twenty48_train::{Curve, open_neural};

use super::{options::Options, run_files::RunFiles, training::Training};

pub fn open(options: &Options, files: &RunFiles, saved: Option<&[u8]>) -> Result<Trainer> {
    let first = options.from.as_deref().map(open_neural).transpose()?;
    let from = first.as_deref().map(Origin::of);
    let Some(saved) = saved else {
        let usual = first.as_ref().map_or_else(Recipe::default, |net| Recipe {
            widths: net.widths().clone(),
            spawn: net.odds.to_string(),
            from,
            ..Recipe::default()
        });
        return Trainer::new(options.neural_recipe(usual)?, first.as_deref());
    };
    let trainer = Trainer::resume(saved).map_err(|error| files.refusal(error))?;
    let begun = trainer.recipe();
    let asked = options.neural_recipe(Recipe { from: from.or(begun.from), ..begun.clone() });
    files.check_recipe(begun, &asked.map_err(|error| files.refusal(error))?)?;
    Ok(trainer)
}

impl Training for Trainer {
    fn moves(&self) -> u64 {
        self.moves()
    }

    fn seconds(&self) -> f64 {
        self.seconds()
    }

    fn share_done(&self) -> f64 {
        self.share_done()
    }

    fn curve(&self) -> &Curve {
        self.curve()
    }

    fn round(&mut self, machine: &Machine, _warn: &dyn Fn(anyhow::Error)) -> Result<()> {
        self.round(&machine.workers, machine.instructions.level());
        Ok(())
    }

    fn write_checkpoint(&self, file: &mut File) -> io::Result<()> {
        file.write_all(&self.checkpoint())
    }

    fn network(&mut self, machine: &Machine) -> Result<Vec<u8>> {
        Ok(Self::network(self, &machine.workers, machine.instructions.level()))
    }

    fn news(&self) -> Option<String> {
        let [four, five, six] = [4, 5, 6].map(|large_tiles| 100.0 * self.failures().0[large_tiles]);
        Some(format!("fails {four:.1}/{five:.1}/{six:.1}% of stages with 4/5/6 large tiles"))
    }
}
