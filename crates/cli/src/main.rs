//! The `twenty48` binary.

mod arena;
mod bench;
mod board_input;
mod choice;
mod dataset;
mod engine;
mod exam;
mod hint;
mod interrupt;
mod manual;
mod options;
mod play;
mod players;
mod resources;
mod review;
mod serve;
mod shrink;
mod solve;
mod table_news;
mod train;
mod verify;

use std::{ffi::OsString, process::ExitCode};

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use twenty48_ai::InstructionSet;
use twenty48_system::{failure, files, output};

use crate::failure::bad_input;

/// 2048 in the browser, with very fast AIs to watch, ask and rank.
///
/// Without a command, it serves the game and opens it.
#[derive(Parser)]
#[command(name = "twenty48", args_conflicts_with_subcommands = true)]
#[command(after_help = "Examples:
  twenty48
  twenty48 play --size 5
  twenty48 hint 1120000003000001
  twenty48 help review")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the game, print its address and open the browser
    #[command(after_help = "Examples:
  twenty48 serve --host
  twenty48 serve --tiles my-pictures
  twenty48 serve --engine \"python3 my_bot.py\"
  twenty48 serve --no-open --port 8080 --allow-origin https://example.org")]
    Serve(serve::Options),
    /// Play in the terminal
    Play(play::Options),
    /// Show the value of each move on a board
    Hint(hint::Options),
    /// Find the mistakes in a recorded game
    Review(review::Options),
    /// Let AIs play seeded games, and compare their scores
    Arena(arena::Options),
    /// Score AIs in seconds, on positions whose answers are known exactly
    Exam(exam::Options),
    /// Check records against their seeds and the rules, and results against the records
    Verify(verify::Options),
    /// Write an AI's games as Parquet, a row a move
    Dataset(dataset::Options),
    /// Give every AI and the coach a fixed workload, and print a signature of their answers
    Bench(bench::Options),
    /// Solve a small board or a 4x4 endgame exactly
    Solve(solve::Options),
    /// Train a network
    Train(train::Options),
    /// Prune a trained network to fit a small file
    Shrink(shrink::Options),
    /// List the AIs and their settings
    Players(players::Options),
    /// Print a shell's completions
    Completions(manual::CompletionOptions),
    /// Write the man pages
    Man(manual::ManOptions),
}

fn main() -> ExitCode {
    failure::exit_code(run())
}

fn run() -> Result<()> {
    let instructions = InstructionSet::chosen().map_err(bad_input)?;
    let version: &str = format!("{} ({})", env!("CARGO_PKG_VERSION"), instructions.name()).leak();
    let matches =
        match Cli::command().version(version).try_get_matches_from(std::env::args_os().map(shield_board)) {
            Ok(matches) => matches,
            // It quotes the arguments, so it must be printed as our own errors are.
            Err(usage) if usage.use_stderr() => {
                return Err(bad_input(usage.to_string().trim_start_matches("error: ").trim_end()));
            }
            Err(help) => help.exit(),
        };
    let cli = Cli::from_arg_matches(&matches)?;
    match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(options) => serve::run(&options, instructions),
        Command::Play(options) => play::run(options, instructions),
        Command::Hint(options) => hint::run(&options, instructions),
        Command::Review(options) => review::run(&options, instructions),
        Command::Arena(options) => arena::run(&options, instructions),
        Command::Exam(options) => exam::run(&options, instructions),
        Command::Verify(options) => verify::run(&options, instructions),
        Command::Dataset(options) => dataset::run(&options, instructions),
        Command::Bench(options) => bench::run(&options, instructions),
        Command::Solve(options) => solve::run(&options, instructions),
        Command::Train(options) => train::run(&options, instructions),
        Command::Shrink(options) => shrink::run(&options, instructions),
        Command::Players(options) => players::run(&options),
        Command::Completions(options) => manual::completions(&options, Cli::command().version(version)),
        Command::Man(options) => manual::man(&options, Cli::command().version(env!("CARGO_PKG_VERSION"))),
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
