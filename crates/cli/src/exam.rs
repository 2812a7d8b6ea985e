//! `twenty48 exam`.

use anyhow::{Context, Result};
use serde_json::Value;
use twenty48_ai::{Adviser, InstructionSet};
use twenty48_arena::{
    benchmark,
    exam::{self, Paper},
};

use crate::{
    arena::{FieldOptions, Player},
    failure::bad_input,
    output::print,
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  twenty48 exam --ai network,expectimax,random
  twenty48 exam --engine \"python3 my_bot.py\" --json

Lists compare every combination, as in the arena.")]
pub struct Options {
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    field: FieldOptions,
}

pub fn run(options: &Options, instructions: InstructionSet) -> Result<()> {
    let adviser = Adviser::new(options.field.player.threads.machine(instructions)?);
    let mut papers = Vec::new();
    for (entrant, player) in options.field.players(&benchmark::arena(), None, &adviser.machine)? {
        let answers = match player {
            Player::BuiltIn(recipe) => exam::ask_built_in(&recipe, &adviser, &|| false).map_err(bad_input)?,
            Player::Engine(command) => {
                exam::ask_guest(&mut options.field.start(command)?, 1).with_context(|| entrant.ai.clone())?
            }
        };
        papers.push(Paper { entrant, answers });
    }
    let json = || match &papers[..] {
        [paper] => paper.json(),
        _ => Value::from_iter([("players", Value::from_iter(papers.iter().map(Paper::json)))]),
    };
    Ok(print(&if options.json { json().to_string() } else { exam::text(&papers) })?)
}
