//! `twenty48 dataset`.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use serde_json::json;
use twenty48_ai::InstructionSet;
use twenty48_dataset::Progress;
use twenty48_words::{counted, printable};

use crate::{
    arena::GamesOptions, choice::PlayerOptions, failure::bad_input, interrupt, options::RulesOptions,
    output::print,
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  twenty48 dataset --games 100 --depth 2 --out games.parquet
  twenty48 dataset --ai exact --size 3 --goal 512 --games 10000 --out perfect.parquet")]
pub struct Options {
    /// The file to write. After an interruption or a kill, the same command goes on
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    games: GamesOptions,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    player: PlayerOptions,
    #[command(flatten)]
    rules: RulesOptions,
}

pub fn run(options: &Options, instructions: InstructionSet) -> Result<()> {
    if options.out.extension().is_none_or(|ending| ending != "parquet") {
        return Err(bad_input(format!("a data set is Parquet, so {:?} must end in .parquet", options.out)));
    }
    let arena = options.games.arena(&options.rules, &options.player)?.checked()?;
    let machine = options.player.threads.machine(instructions)?;
    let [recipe] = &options.player.recipes(arena.rules, options.rules.goal, &machine)?[..] else {
        return Err(bad_input("a data set has one player, with one budget"));
    };
    interrupt::catch()?;
    let Progress { games, rows } =
        twenty48_dataset::write(&options.out, &arena, recipe, &machine, &interrupt::RAISED)?;
    let (path, played) = (options.out.display().to_string(), counted(games, "game"));
    if games < arena.games {
        return Err(anyhow!("interrupted after {played}; the same command goes on"));
    }
    Ok(print(&if options.json {
        json!({ "path": path, "games": games, "rows": rows }).to_string()
    } else {
        format!("Wrote {} of {played} to {}.", counted(rows, "move"), printable(&path))
    })?)
}
