//! A run that trains n-tuples.

use std::{
    fs::{self, File},
    io,
    path::PathBuf,
};

use anyhow::Result;
use twenty48_ai::Machine;
use twenty48_train::{Checkpoint, Curve, Trainer, TrainingRecipe, open_network};
use twenty48_words::counted;

use super::{options::Options, run_files::RunFiles, training::Training};
use crate::{failure::bad_input, files, output::note, resources::Amounts};

pub struct TupleRun {
    trainer: Trainer,
    /// Where the best network so far is kept.
    best: PathBuf,
}

impl TupleRun {
    pub fn open(options: &Options, files: &RunFiles, saved: Option<&[u8]>, threads: usize) -> Result<Self> {
        let check_room = |recipe: &TrainingRecipe| {
            let free =
                Amounts::free(files::folder_of(&files.checkpoint), saved.map_or(0, <[u8]>::len) as u64)?;
            Amounts::to_train(recipe, threads).check_within(
                &free,
                "this recipe",
                "choose smaller --patterns or fewer --stages",
            )
        };
        let trainer = if let Some(saved) = saved {
            let checkpoint = Checkpoint::read(saved).map_err(|error| files.refusal(error))?;
            let asked = options.recipe(checkpoint.recipe().clone()).map_err(|error| files.refusal(error))?;
            files.check_recipe(checkpoint.recipe(), &asked)?;
            check_room(&asked)?;
            checkpoint.resume().map_err(|error| files.refusal(error))?
        } else {
            let usual = TrainingRecipe::usual(options.size()).map_err(bad_input)?;
            let recipe = options.recipe(usual).map_err(bad_input)?;
            recipe.shape.check().map_err(bad_input)?;
            check_room(&recipe)?;
            Trainer::new(recipe)?
        };
        Ok(Self { trainer, best: files.best() })
    }
}

impl Training for TupleRun {
    fn moves(&self) -> u64 {
        self.trainer.moves()
    }

    fn seconds(&self) -> f64 {
        self.trainer.seconds()
    }

    fn share_done(&self) -> f64 {
        self.trainer.share_done()
    }

    fn curve(&self) -> &Curve {
        self.trainer.curve()
    }

    fn round(&mut self, machine: &Machine, warn: &dyn Fn(anyhow::Error)) -> Result<()> {
        self.trainer.round(machine)?;
        let level = machine.instructions.level();
        self.trainer
            .examine(level, |draft| files::replace(&self.best, &draft.to_whole_file()))
            .unwrap_or_else(warn);
        Ok(())
    }

    fn write_checkpoint(&self, file: &mut File) -> io::Result<()> {
        self.trainer.write_checkpoint(file)
    }

    /// The last network, unless an earlier one was clearly better and is still sound.
    fn network(&mut self, machine: &Machine) -> Result<Vec<u8>> {
        note("Calibrating its values, which takes up to half a minute.");
        let (last, better) = self.trainer.finish(machine.instructions.level())?;
        let Some(exam) = better else { return Ok(last.to_whole_file()) };
        let then = counted(exam.moves, "move");
        match open_network(&self.best, None).and_then(|_| Ok(fs::read(&self.best)?)) {
            Ok(file) => {
                note(format_args!(
                    "note: the network was clearly stronger after {then} than at the end, so that one is kept"
                ));
                Ok(file)
            }
            Err(error) => {
                note(format_args!("warning: the network was stronger after {then}, but {error:#}"));
                Ok(last.to_whole_file())
            }
        }
    }
}
