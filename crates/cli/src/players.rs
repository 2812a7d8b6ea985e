//! `twenty48 players`.

use std::io::{self, Write};

use anyhow::Result;
use twenty48_ai::PLAYERS;
use twenty48_game::Size;

#[derive(clap::Args)]
#[command(after_help = "Example:
  twenty48 players --size 5")]
pub struct Options {
    /// The board to show the defaults for
    #[arg(long, default_value_t)]
    size: Size,
    /// Also list the weights that only a tuner would change
    #[arg(long)]
    all: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let mut out = io::stdout().lock();
    for kind in PLAYERS.iter().filter(|kind| kind.plays(options.size)) {
        writeln!(out, "{}: {}", kind.name, kind.summary)?;
        for setting in kind.settings.iter().filter(|setting| options.all || !setting.is_for_tuning) {
            if let Some(default) = (setting.default)(options.size) {
                writeln!(out, "  {:<20}{}", format!("{}={default}", setting.name), setting.help)?;
            }
        }
        writeln!(out)?;
    }
    writeln!(out, "These are the defaults on {}. Change one with --set NAME=VALUE.", options.size)?;
    Ok(())
}
