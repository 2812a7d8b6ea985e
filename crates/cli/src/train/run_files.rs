//! The files of one run of training.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use twenty48_ai::InstructionSet;
use twenty48_network::file::Draft;
use twenty48_train::{Checkpoint, Curve, Trainer, TrainingRecipe, open_network};
use twenty48_words::counted;

use super::options::Options;
use crate::{
    failure::bad_input,
    files::{self, beside},
    output::note,
    resources::Amounts,
};

const BEST: &str = ".checkpoint.best";

pub struct RunFiles {
    network: PathBuf,
    pub checkpoint: PathBuf,
    _lock: File,
}

impl RunFiles {
    /// Fails if the network exists, or another run is making it.
    pub fn claim(network: &Path) -> Result<Self> {
        files::check_free(network)?;
        let [csv, svg] = [".csv", ".svg"].map(|suffix| beside(network, suffix));
        let mut start = [0; Curve::CSV_START.len()];
        let is_earlier_curve = File::open(&csv).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == Curve::CSV_START.as_bytes();
        if let Some(taken) =
            [csv, svg].iter().find(|path| path.is_dir() || path.exists() && !is_earlier_curve)
        {
            return Err(bad_input(format!(
                "the learning curve would replace {taken:?}: choose another --out"
            )));
        }
        let lock = files::open_locked(&beside(network, ".lock"))?;
        Ok(Self { network: network.into(), checkpoint: beside(network, ".checkpoint"), _lock: lock })
    }

    /// Goes on from the checkpoint, if there is one. It keeps its own recipe, which no option may contradict.
    pub fn trainer(&self, options: &Options, threads: usize) -> Result<Trainer> {
        let check_room = |recipe: &TrainingRecipe| {
            let reused = self.checkpoint.metadata().map_or(0, |file| file.len());
            let free = Amounts::free(crate::files::folder_of(&self.checkpoint), reused)?;
            Amounts::to_train(recipe, threads).check_within(
                &free,
                "this recipe",
                "choose smaller --patterns or fewer --stages",
            )
        };
        if !self.checkpoint.try_exists()? {
            let usual = TrainingRecipe::usual(options.size()).map_err(bad_input)?;
            let recipe = options.recipe(usual).map_err(bad_input)?;
            recipe.shape.check().map_err(bad_input)?;
            check_room(&recipe)?;
            return Trainer::new(recipe);
        }
        let refusal = |cause: &dyn std::fmt::Display| {
            bad_input(format!(
                "cannot go on from {:?}: {cause:#}. To start afresh, move it away or choose another --out",
                self.checkpoint
            ))
        };
        let file = twenty48_network::file::map(&self.checkpoint).map_err(|error| refusal(&error))?;
        let checkpoint = Checkpoint::read(&file).map_err(|error| refusal(&error))?;
        let recipe = options.recipe(checkpoint.recipe().clone()).map_err(|error| refusal(&error))?;
        if *checkpoint.recipe() != recipe {
            return Err(refusal(&format!(
                "it has another recipe ({})",
                differences(checkpoint.recipe(), &recipe)
            )));
        }
        check_room(&recipe)?;
        let trainer = checkpoint.resume().map_err(|error| refusal(&error))?;
        note(format_args!(
            "Going on from {:?}, after {}.",
            self.checkpoint,
            counted(trainer.moves(), "move")
        ));
        Ok(trainer)
    }

    pub fn checkpoint(&self, trainer: &Trainer) -> Result<()> {
        files::replace_with(&self.checkpoint, |file| trainer.write_checkpoint(file))?;
        self.write_curve(trainer)
    }

    pub fn keep_best(&self, draft: &Draft) -> Result<()> {
        files::replace(&beside(&self.network, BEST), &draft.to_whole_file())
    }

    /// The last network, unless an earlier one was clearly better and is still sound.
    fn chosen_network(&self, trainer: &Trainer, instructions: InstructionSet) -> Result<Vec<u8>> {
        let (last, better) = trainer.finish(instructions.level())?;
        let Some(exam) = better else { return Ok(last.to_whole_file()) };
        let (path, then) = (beside(&self.network, BEST), counted(exam.moves, "move"));
        match open_network(&path, None).and_then(|_| Ok(fs::read(&path)?)) {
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

    fn write_curve(&self, trainer: &Trainer) -> Result<()> {
        files::replace(&beside(&self.network, ".csv"), trainer.curve().csv().as_bytes())?;
        files::replace(&beside(&self.network, ".svg"), trainer.curve().svg().as_bytes())
    }

    /// Writes the network, and gives its size.
    pub fn finish(self, trainer: &Trainer, instructions: InstructionSet) -> Result<usize> {
        let network = self.chosen_network(trainer, instructions)?;
        if let Err(error) = files::create(&self.network, &network) {
            self.checkpoint(trainer).with_context(|| format!("{error:#}"))?;
            return Err(error.context("the run is kept as a checkpoint, and the same command finishes it"));
        }
        for suffix in [".checkpoint", ".checkpoint.part", BEST] {
            let _ = fs::remove_file(beside(&self.network, suffix));
        }
        self.write_curve(trainer)
            .with_context(|| format!("{:?} is whole, but has no learning curve", self.network))?;
        Ok(network.len())
    }
}

impl Drop for RunFiles {
    fn drop(&mut self) {
        let _ = fs::remove_file(beside(&self.network, ".lock"));
    }
}

fn differences(saved: &TrainingRecipe, asked: &TrainingRecipe) -> String {
    let fields = |recipe| serde_json::from_str::<Value>(&serde_json::to_string(recipe).unwrap_or_default());
    let [saved, asked] = [saved, asked].map(|recipe| fields(recipe).unwrap_or(json!({})));
    let differing = saved.as_object().into_iter().flatten().filter(|&(name, value)| asked[name] != *value);
    differing
        .map(|(name, value)| format!("{} {value}", name.replace('_', "-")))
        .collect::<Vec<_>>()
        .join(", ")
}
