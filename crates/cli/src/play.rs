//! `twenty48 play`.

use std::path::PathBuf;

use anyhow::Result;
use twenty48_ai::{InstructionSet, Machine};
use twenty48_game::{Seed, Size};

use crate::{
    choice::PlayerOptions,
    engine::{CommandLine, Engine, Errors},
    options::RulesOptions,
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  twenty48 play
  twenty48 play --size 3x5 --theme dracula
  twenty48 play my-game.2048 --ai expectimax
  twenty48 play --engine \"python3 my_bot.py\"")]
pub struct Options {
    /// Play on in a copy of this game [default: the last one played]
    #[arg(conflicts_with_all = ["seed", "size", "spawn", "goal"])]
    file: Option<PathBuf>,
    /// Deal the game of this seed [default: a random one]
    #[arg(long)]
    seed: Option<Seed>,
    /// classic, tokyo-night, dracula, tortoise, high-contrast, or a theme file
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
    /// A program of your own to be the AI, as arena takes it
    #[arg(long, value_name = "CMD")]
    engine: Option<CommandLine>,
    #[command(flatten)]
    player: PlayerOptions,
    #[command(flatten)]
    rules: RulesOptions,
}

pub fn run(options: Options, instructions: InstructionSet) -> Result<()> {
    let Options { file, seed, theme, engine, player, rules } = options;
    let size = rules.size.map_or_else(|| player.size(), Ok)?;
    let is_chosen = !rules.is_left_out() || (size != Size::CLASSIC && file.is_none());
    let rules = is_chosen.then(|| rules.rules(size)).transpose()?;
    let options = twenty48_terminal::Options { file, seed, rules, theme };
    let watched = engine.map(|command| Engine::watched(command, Errors::Kept));
    let guest = watched.clone().map(|watched| watched as _);
    let machine = Machine { guest, ..player.threads.machine(instructions)? };
    let result = twenty48_terminal::run(&options, machine, |rules, machine| {
        player.is_given().then(|| player.recipe_at_once(rules, machine)).transpose()
    });
    watched.inspect(|watched| Engine::close(watched));
    result
}
