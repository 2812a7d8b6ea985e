//! Compares neural networks by the share of games that they lose on the way from a late board to a goal.
//!
//!     cargo run --release -p twenty48-train --example compare -- embedded mine.safetensors

use std::{path::PathBuf, time::Instant};

use anyhow::{Context, Result};
use clap::Parser;
use twenty48_ai::{Choice, InstructionSet, Machine, Weights};
use twenty48_arena::Estimate;
use twenty48_boards::Cells;
use twenty48_game::{Board, Rules, Size, parse_tile};
use twenty48_train::{Attempt, open_neural};

#[derive(Parser)]
struct Options {
    /// Networks or checkpoints; `embedded` is the one that ships
    #[arg(required = true)]
    networks: Vec<PathBuf>,
    /// The default is four stages short of 32768, where most games are decided
    #[arg(long, default_value = "edc0b00000000011", value_parser = |text: &str| Board::read(text, Some(Size::CLASSIC)).map(|reading| reading.board))]
    board: Board,
    /// End each game when it makes this tile
    #[arg(long, default_value = "32768", value_parser = parse_tile)]
    stop_at: u8,
    #[arg(long, default_value_t = 6)]
    depth: u32,
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(2..))]
    games: u32,
    /// That of the first game
    #[arg(long, default_value_t = 0)]
    seed: u32,
}

fn main() -> Result<()> {
    let Options { networks, board, stop_at, depth, games, seed } = Options::parse();
    let machine = Machine::native(Machine::cores(), InstructionSet::fastest())?;
    let start = Cells::of(&board).context("the board is not 4x4")?;
    let seeds = Vec::from_iter((0..games).map(|game| u64::from(seed) + u64::from(game)));
    for path in networks {
        let net = open_neural(&path)?;
        let weights = Some((path.display().to_string(), Weights::Neural(net.clone())));
        let choice = Choice { weights, ..Choice::of("network", &[("depth", depth.into())]) };
        let recipe = choice.recipe(Rules::new(Size::CLASSIC, net.odds), &machine)?;

        let started = Instant::now();
        let play = |&seed: &u64| Attempt::play(&recipe, &net, start, stop_at, seed, &machine);
        let attempts = machine.workers.map(&seeds, play).into_iter().collect::<Result<Vec<_>>>()?;
        let [plain, corrected] = [Attempt::loss, Attempt::loss_without_luck].map(|loss| {
            let percents = Vec::from_iter(attempts.iter().map(|attempt| 100.0 * loss(attempt)));
            let Estimate { mean, margin } = Estimate::of(&percents).expect("there are games");
            format!("{mean:.1}% ± {:.1}", margin.expect("there are two games or more"))
        });
        println!(
            "{}: lost {plain}, or {corrected} without luck, in {:.0?}",
            path.display(),
            started.elapsed()
        );
    }
    Ok(())
}
