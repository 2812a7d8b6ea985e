//! Makes the file of levels: the model players' instinct, their forecasts, and then the network's.
//!
//!     cargo run --release -p twenty48-train --example levels -- --out levels.safetensors

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use twenty48_ai::{InstructionSet, Machine};
use twenty48_common::files;
use twenty48_levels::{Level, Levels};
use twenty48_train::levels::{learn_best, learn_forecast, learn_instinct};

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
    /// Whole games of the network
    #[arg(long, default_value_t = 128)]
    games: u64,
    /// Short games of the network, from other players' crises
    #[arg(long, default_value_t = 16_000)]
    crises: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Step {
    Instinct,
    Forecasts,
    Best,
}

fn main() -> Result<()> {
    let Options { out, steps, instinct_moves, forecast_moves, games, crises } = Options::parse();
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
            Step::Best => levels.best = learn_best(&model(Level::Strong), games, crises, &machine)?,
        }
        let file = levels.to_file();
        files::replace(&out, &file)?;
        println!("{step:?}: done, and the file has {} bytes.", file.len());
    }
    Ok(())
}
