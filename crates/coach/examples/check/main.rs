//! Sets what the coach says against games played out. `docs/performance.md` has each command, and its results.
//!
//!     cargo run --release -p twenty48-coach --example check -- --help

#[path = "../../tests/all/common/mod.rs"]
mod common;
mod formations;
mod levels;
mod points;
mod reviews;

use std::{
    error::Error,
    path::{Path, PathBuf},
};

use clap::Parser;
use twenty48_ai::{Machine, Workers};
use twenty48_coach::{Level, import};
use twenty48_game::Record;

#[derive(Parser)]
enum Check {
    /// The chances at best, on 500 boards from 2048 up
    Formations {
        /// A folder of the default AI's whole games
        games: PathBuf,
    },
    /// The share of the default AI's own moves that get no chance, and what a review makes of a wrecking move among them
    Wrecks { games: PathBuf },
    /// The labels that a table's games get without it. It puts 1.5 GB of tables in the cache
    Tables,
    /// A model's chances and labels, on a stranger's games and on the 500 boards
    Levels { level: Level },
    /// Accuracy, turning points, and what the advice is worth
    Reviews {
        /// A folder of games to review as well
        games: Option<PathBuf>,
    },
    /// The points that the network promises
    Points,
}

fn main() -> Result<(), Box<dyn Error>> {
    match Check::parse() {
        Check::Formations { games } => formations::check(&read_games(&games)?),
        Check::Wrecks { games } => reviews::check_wrecks(&read_games(&games)?),
        Check::Tables => reviews::check_tables()?,
        Check::Levels { level } => levels::check(level),
        Check::Reviews { games: None } => reviews::check_players(),
        Check::Reviews { games: Some(folder) } => reviews::summarise("the folder", &read_games(&folder)?),
        Check::Points => points::check(),
    }
    Ok(())
}

fn read_games(folder: &Path) -> Result<Vec<Record>, Box<dyn Error>> {
    let mut paths = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.sort();
    paths.iter().map(|path| Ok(import::read(&std::fs::read(path)?)?.record)).collect()
}

fn workers() -> Workers {
    common::machine(Machine::cores()).workers
}

/// `count` of the items, evenly spread.
fn spread<T: Clone>(items: &[T], count: usize) -> Vec<T> {
    let count = count.min(items.len());
    (0..count).map(|place| items[(2 * place + 1) * items.len() / (2 * count)].clone()).collect()
}

fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}
