//! Makes the file of levels: the model players' instinct, their forecasts, trials of the default AI, and its forecast.
//!
//!     cargo run --release -p twenty48-train --example levels -- --out levels.safetensors

use std::{collections::BTreeMap, fs::File, io::Write, path::PathBuf, sync::Mutex};

use anyhow::Result;
use clap::{Parser, ValueEnum};
use twenty48_ai::{InstructionSet, Machine};
use twenty48_levels::{Level, Levels, Model};
use twenty48_system::files;
use twenty48_train::levels::{Trial, gather_trials, learn_best, learn_forecast, learn_instinct};

#[derive(Parser)]
struct Options {
    /// It is written after each step
    #[arg(long)]
    out: PathBuf,
    /// Without the first, they start from what --out holds
    #[arg(long, value_delimiter = ',', default_value = "instinct,forecasts,best")]
    steps: Vec<Step>,
    #[arg(long, default_value_t = 60_000_000)]
    instinct_moves: u64,
    /// For each model player
    #[arg(long, default_value_t = 200_000_000)]
    forecast_moves: u64,
    /// Games of the network. Each gives some 40 moves to try, which are kept beside --out as they come
    #[arg(long, default_value_t = 120)]
    games: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Step {
    Instinct,
    Forecasts,
    Best,
}

/// They take long, so a run goes on from those in the file. It has a line for each game's seed and trials.
fn trials(model: &Model, games: u64, path: PathBuf, machine: &Machine) -> Result<Vec<Trial>> {
    let file = Mutex::new(File::options().create(true).append(true).open(&path)?);
    let read = || -> Result<BTreeMap<u64, Vec<Trial>>> {
        Ok(std::fs::read_to_string(&path)?
            .lines()
            .filter_map(|line| serde_json::from_str(line).ok())
            .collect())
    };
    let known = read()?;
    let seeds = Vec::from_iter((0..games).filter(|seed| !known.contains_key(seed)));
    let gather = |&seed: &u64| -> Result<()> {
        // A line that a kill has cut short must not spoil the next.
        let line = format!("\n{}", serde_json::to_string(&(seed, gather_trials(model, seed, machine)?))?);
        Ok(file.lock().expect("no thread panics with the lock").write_all(line.as_bytes())?)
    };
    machine.workers.map(&seeds, gather).into_iter().collect::<Result<()>>()?;
    Ok(read()?.into_values().take(games as usize).flatten().collect())
}

fn main() -> Result<()> {
    let Options { out, steps, instinct_moves, forecast_moves, games } = Options::parse();
    let machine = Machine::native(Level::MODELS.len().max(Machine::cores()), InstructionSet::fastest())?;
    let mut levels = if steps.contains(&Step::Instinct) {
        files::check_free(&out)?;
        Levels::default()
    } else {
        Levels::from_file(&std::fs::read(&out)?)?
    };
    for step in steps {
        let model = |level| levels.model(level, machine.instructions).expect("the level is a model");
        match step {
            Step::Instinct => levels.instinct = learn_instinct(instinct_moves, &machine)?,
            Step::Forecasts => {
                let learnt = machine
                    .workers
                    .map(&Level::MODELS, |&level| learn_forecast(&model(level), forecast_moves));
                levels.forecasts.clone_from_slice(&learnt);
            }
            Step::Best => {
                let trials = trials(&model(Level::Strong), games, files::beside(&out, ".trials"), &machine)?;
                levels.best = learn_best(&trials, &machine)?;
            }
        }
        let file = levels.to_file();
        files::replace(&out, &file)?;
        println!("{step:?}: done, and the file has {} bytes.", file.len());
    }
    Ok(())
}
