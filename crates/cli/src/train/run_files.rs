//! The files of one run of training.

use std::{
    fmt::Display,
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::{Value, json};
use twenty48_network::memory::Bytes;
use twenty48_train::Curve;

use super::training::Training;
use crate::{
    failure::bad_input,
    files::{self, beside},
};

const BEST: &str = ".checkpoint.best";

pub struct RunFiles {
    network: PathBuf,
    pub checkpoint: PathBuf,
    _lock: files::Lock,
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
        let lock = files::lock(network)?;
        Ok(Self { network: network.into(), checkpoint: beside(network, ".checkpoint"), _lock: lock })
    }

    /// The checkpoint to go on from, if there is one.
    pub fn saved(&self) -> Result<Option<Bytes>> {
        let read = || twenty48_network::file::map(&self.checkpoint).map_err(|error| self.refusal(error));
        self.checkpoint.try_exists()?.then(read).transpose()
    }

    pub fn refusal(&self, cause: impl Display) -> anyhow::Error {
        bad_input(format!(
            "cannot go on from {:?}: {cause:#}. To start afresh, move it away or choose another --out",
            self.checkpoint
        ))
    }

    /// A checkpoint keeps its own recipe, which no option may contradict.
    pub fn check_recipe<R: Serialize + PartialEq>(&self, saved: &R, asked: &R) -> Result<()> {
        if saved == asked {
            return Ok(());
        }
        Err(self.refusal(format_args!(
            "it has another recipe ({}). To go on, give only --out",
            differences(saved, asked)
        )))
    }

    pub fn checkpoint(&self, trainer: &dyn Training) -> Result<()> {
        files::replace_with(&self.checkpoint, |file| trainer.write_checkpoint(file))?;
        self.write_curve(trainer)
    }

    pub fn best(&self) -> PathBuf {
        beside(&self.network, BEST)
    }

    fn write_curve(&self, trainer: &dyn Training) -> Result<()> {
        files::replace(&beside(&self.network, ".csv"), trainer.curve().csv().as_bytes())?;
        files::replace(&beside(&self.network, ".svg"), trainer.curve().svg().as_bytes())
    }

    /// Writes the network, and removes the checkpoints.
    pub fn finish(self, trainer: &dyn Training, network: &[u8]) -> Result<()> {
        if let Err(error) = files::create(&self.network, network) {
            self.checkpoint(trainer).with_context(|| format!("{error:#}"))?;
            return Err(error.context("the run is kept as a checkpoint, and the same command finishes it"));
        }
        for suffix in [".checkpoint", ".checkpoint.part", BEST] {
            let _ = fs::remove_file(beside(&self.network, suffix));
        }
        self.write_curve(trainer)
            .with_context(|| format!("{:?} is whole, but has no learning curve", self.network))
    }
}

fn differences<R: Serialize>(saved: &R, asked: &R) -> String {
    let fields = |recipe| serde_json::from_str::<Value>(&serde_json::to_string(recipe).unwrap_or_default());
    let [saved, asked] = [saved, asked].map(|recipe| fields(recipe).unwrap_or(json!({})));
    let differing = saved.as_object().into_iter().flatten().filter(|&(name, value)| asked[name] != *value);
    let field = |(name, value): (&String, &Value)| match value {
        Value::Null => format!("no {name}"),
        _ => {
            format!("{name} {}", value.to_string().replace("\":", " ").replace(['{', '}', '[', ']', '"'], ""))
        }
    };
    differing.map(field).collect::<Vec<_>>().join("; ").replace('_', "-")
}
