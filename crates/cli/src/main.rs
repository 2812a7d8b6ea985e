//! The `twenty48` binary.

mod arena;
mod choice;
mod failure;
mod files;
mod game_file;
mod hint;
mod interrupt;
mod options;
mod output;
mod players;
mod review;
mod serve;
mod shrink;
mod train;

use std::{ffi::OsString, process::ExitCode};

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use twenty48_ai::InstructionSet;

use crate::failure::bad_input;

/// 2048 in the browser, with very fast AIs to watch, ask and rank.
///
/// Without a command, it serves the game and opens it.
#[derive(Parser)]
#[command(name = "twenty48", args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the game, print its address and open the browser
    Serve(serve::Options),
    /// Show the value of each move on a board
    Hint(hint::Options),
    /// Find the mistakes in a recorded game
    Review(review::Options),
    /// Let AIs play seeded games, and compare their scores
    Arena(arena::Options),
    /// Train a network for the 4x4 board
    Train(train::Options),
    /// Prune a trained network to fit a small file
    Shrink(shrink::Options),
    /// List the AIs and their settings
    Players(players::Options),
}

fn main() -> ExitCode {
    failure::exit_code(run())
}

fn run() -> Result<()> {
    let instructions = instruction_set()?;
    let version: &str = format!("{} ({})", env!("CARGO_PKG_VERSION"), instructions.name()).leak();
    let matches = Cli::command().version(version).get_matches_from(std::env::args_os().map(shield_board));
    let cli = Cli::from_arg_matches(&matches)?;
    match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(options) => serve::run(&options, instructions),
        Command::Hint(options) => hint::run(&options, instructions),
        Command::Review(options) => review::run(&options, instructions),
        Command::Arena(options) => arena::run(&options, instructions),
        Command::Train(options) => train::run(&options, instructions),
        Command::Shrink(options) => shrink::run(&options, instructions),
        Command::Players(options) => players::run(&options),
    }
}

fn instruction_set() -> Result<InstructionSet> {
    match std::env::var_os("TWENTY48_SIMD").filter(|name| !name.is_empty()) {
        Some(name) => InstructionSet::named(&name.to_string_lossy())
            .map_err(|error| bad_input(format!("TWENTY48_SIMD: {error}"))),
        None => Ok(InstructionSet::fastest()),
    }
}

/// A board may start with `-`, as an empty cell or a border. A space in front keeps it from being an option.
fn shield_board(argument: OsString) -> OsString {
    let is_board = |text: &&str| {
        let rest = text.trim_start_matches('-');
        rest.len() < text.len() && rest.starts_with(|c: char| c.is_whitespace() || ",;|+".contains(c))
    };
    argument.to_str().filter(is_board).map(|board| format!(" {board}").into()).unwrap_or(argument)
}
