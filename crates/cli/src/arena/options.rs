use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::{ArgPredicate, PossibleValuesParser, TypedValueParser};
use twenty48_arena::{Arena, OnIllegal, benchmark, proof};

use super::{FieldOptions, GamesOptions};
use crate::{
    failure::bad_input,
    files,
    options::{RulesOptions, within},
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  twenty48 arena --ai monte-carlo --simulations 1000 --games 100
  twenty48 arena --time 0.2 --games 20 --seed 7 --json
  twenty48 arena --size 5 --stop-at 8192 --record games
  twenty48 arena --ai network,expectimax --time 0.01,0.1 --games 50 --chart strength.svg
  twenty48 arena --games 500 --seed 500 --results b.jsonl
  twenty48 arena --ai weighted --engine \"python3 my_bot.py\" --games 100
  twenty48 arena --ai weighted --set space=10,40 --sprt 5
  twenty48 arena --board \"64 32 16 0/2 4 0 0\" --games 1000
  twenty48 arena --level casual --games 1000 --stop-at 2048
  twenty48 arena --benchmark proof --engine \"python3 my_bot.py\" --on-illegal forfeit
  twenty48 arena --merge a.jsonl b.jsonl

Lists after --ai, --level, --depth, --simulations, --time and --set, and several --weights, compare every combination.")]
#[command(mut_arg("games", |games| {
    let games = games.help("Games to play; with --sprt, the most to play [default there: 1000000]");
    games.default_value_if("sprt", ArgPredicate::IsPresent, "1000000")
}))]
pub struct Options {
    #[command(flatten)]
    pub games: GamesOptions,
    /// Of two players, play until the second is clearly better than the first, or clearly not PERCENT better
    #[arg(long, value_name = "PERCENT", value_parser = within(0.01..=1000.0), conflicts_with = "merge")]
    pub sprt: Option<f64>,
    /// Write each game to a file in DIR
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// Add each game's result to FILE as it ends. Games that are there already are not played again
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    /// Play the 100 games of the benchmark classic-100, and leave in DIR all that `twenty48 verify DIR` checks
    #[arg(long, value_name = "DIR")]
    #[arg(conflicts_with_all = ["games", "seed", "board", "record", "max_moves", "stop_at", "results"])]
    #[arg(conflicts_with_all = ["size", "spawn", "goal", "sprt", "merge"])]
    pub benchmark: Option<PathBuf>,
    /// What an engine's illegal or unreadable answer does: end the run, end its game, or ask again, up to ten times
    #[arg(long, value_name = "RULE", default_value = "stop", conflicts_with = "merge")]
    #[arg(value_parser = PossibleValuesParser::new(OnIllegal::NAMES).try_map(|name| OnIllegal::named(&name)))]
    on_illegal: OnIllegal,
    /// Play nothing, and report on all games in these files of results
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["games", "seed", "board", "record", "max_moves", "stop_at", "results", "size", "spawn", "goal"])]
    #[arg(conflicts_with_all = ["ai", "depth", "simulations", "time", "set", "weights", "engine", "level"])]
    pub merge: Vec<PathBuf>,
    /// Draw score against the setting that was swept, or else against time per move, as SVG
    #[arg(long, value_name = "FILE")]
    pub chart: Option<PathBuf>,
    /// Write a row for each game
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub field: FieldOptions,
    #[command(flatten)]
    pub rules: RulesOptions,
}

impl Options {
    pub fn check_files_differ(&self) -> Result<()> {
        let written = [("csv", &self.csv), ("chart", &self.chart), ("results", &self.results())];
        let written = Vec::from_iter(written.iter().filter_map(|(name, path)| Some((*name, path.as_ref()?))));
        for (place, &(name, path)) in written.iter().enumerate() {
            let mut others =
                written[place + 1..].iter().copied().chain(self.merge.iter().map(|path| ("merge", path)));
            if let Some((other, _)) =
                others.find(|(_, other)| files::resolved(other) == files::resolved(path))
            {
                return Err(bad_input(format!("--{name} and --{other} name the same file")));
            }
        }
        Ok(())
    }

    pub fn records(&self) -> Option<&Path> {
        self.benchmark.as_deref().or(self.record.as_deref())
    }

    pub fn results(&self) -> Option<PathBuf> {
        self.benchmark.as_deref().map(proof::results_in).or(self.results.clone())
    }

    pub fn arena(&self) -> Result<Arena> {
        let games = match self.benchmark {
            Some(_) => benchmark::arena(),
            None => self.games.arena(&self.rules, &self.field.player)?,
        };
        Arena { record: self.records().is_some(), on_illegal: self.on_illegal, ..games }.checked()
    }
}
