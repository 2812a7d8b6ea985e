//! The options that commands share.

use std::{num::NonZero, time::Duration};

use anyhow::Result;
use clap::{
    Args,
    builder::{PossibleValue, PossibleValuesParser},
};
use twenty48_ai::{InstructionSet, Machine, PLAYERS, PlayerKind, Recipe};
use twenty48_game::{Rules, Size, SpawnOdds, parse_tile};

use crate::{failure::bad_input, output::note};

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RulesOptions {
    /// Rows x columns, each 2 to 8, as 4 or 3x5
    #[arg(long)]
    pub size: Option<Size>,
    /// New tiles and their odds in percent
    #[arg(long, value_name = "ODDS", default_value_t)]
    spawn: SpawnOdds,
    /// The tile that wins [default: 2048, or a reachable one]
    #[arg(long, value_name = "TILE", value_parser = parse_tile)]
    goal: Option<u8>,
}

impl RulesOptions {
    pub fn rules(&self, size: Size) -> Result<Rules> {
        let rules = Rules::new(size, self.spawn);
        self.goal.map_or(Ok(rules), |goal| rules.with_goal(goal).map_err(bad_input))
    }
}

#[derive(Args)]
#[command(next_help_heading = "AI")]
pub struct PlayerOptions {
    /// The player [default: the strongest]
    #[arg(long, value_name = "NAME", value_parser = player_names())]
    ai: Option<String>,
    /// Monte Carlo games for each legal move
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    simulations: Option<f64>,
    /// The most own moves looked ahead; 1 values each move's result with no spawn
    #[arg(long, value_name = "D", allow_negative_numbers = true)]
    depth: Option<f64>,
    /// Thinking time instead of those two: in hint a cap, in arena the mean per move
    #[arg(long, value_name = "MS", value_parser = parse_time, allow_negative_numbers = true, conflicts_with_all = ["simulations", "depth"])]
    pub time: Option<Duration>,
    /// Any setting that `twenty48 players` lists; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_setting)]
    set: Vec<(String, f64)>,
    #[command(flatten)]
    pub threads: Threads,
}

impl PlayerOptions {
    fn budgets(&self) -> impl Iterator<Item = (&'static str, f64)> {
        [("depth", self.depth), ("simulations", self.simulations)]
            .into_iter()
            .filter_map(|(name, value)| Some((name, value?)))
    }

    /// The player named, or else the strongest that has the settings given.
    pub fn kind(&self) -> Result<&'static PlayerKind> {
        let fits = |kind: &&PlayerKind| {
            self.budgets().all(|(name, _)| kind.has_setting(name))
                && self.set.iter().all(|(name, _)| kind.has_setting(name))
        };
        let kind = match &self.ai {
            Some(name) => PlayerKind::named(name).map_err(bad_input)?,
            None => PLAYERS.iter().find(fits).unwrap_or(&PLAYERS[0]),
        };
        if let Some((name, _)) = self.set.iter().find(|(name, _)| {
            self.time.is_some() && kind.settings.first().is_some_and(|budget| budget.name == name)
        }) {
            return Err(bad_input(format!("--time cannot be used with {name}, which it replaces")));
        }
        // Not an error, so that a script can give every player the same options.
        for (name, _) in self.budgets().filter(|(name, _)| !kind.has_setting(name)) {
            note(format_args!("note: --{name} means nothing to {}", kind.name));
        }
        Ok(kind)
    }

    pub fn recipe(&self, kind: &'static PlayerKind, rules: Rules) -> Result<Recipe> {
        let budgets = self
            .budgets()
            .filter(|(name, _)| kind.has_setting(name))
            .map(|(name, value)| (name.into(), value));
        kind.recipe(rules, &self.set.iter().cloned().chain(budgets).collect::<Vec<_>>()).map_err(bad_input)
    }
}

#[derive(Args)]
pub struct Threads {
    /// Threads to think with [default: one for each core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn machine(&self, instructions: InstructionSet) -> Result<Machine> {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        Ok(Machine::native(self.threads.map_or_else(cores, usize::from), instructions)?)
    }
}

fn player_names() -> PossibleValuesParser {
    PossibleValuesParser::new(PLAYERS.iter().map(|kind| PossibleValue::new(kind.name).help(kind.summary)))
}

fn parse_time(text: &str) -> Result<Duration, &'static str> {
    match text.trim().parse() {
        Ok(milliseconds @ 0.001..=3_600_000.0) => Ok(Duration::from_secs_f64(milliseconds / 1000.0)),
        _ => Err("give a number of milliseconds from 0.001 to 3600000"),
    }
}

fn parse_setting(text: &str) -> Result<(String, f64), &'static str> {
    let parsed =
        text.split_once('=').and_then(|(name, value)| Some((name.trim().into(), value.trim().parse().ok()?)));
    parsed.ok_or("give a name and a number, as in depth=3")
}
