//! The options that commands share.

use anyhow::Result;
use clap::{
    Args,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
};
use twenty48_ai::{InstructionSet, Machine};
use twenty48_coach::{Coach, Level};
use twenty48_game::{Rules, Size, SpawnOdds, parse_tile};

use crate::{failure::bad_input, output::note, table_news};

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RulesOptions {
    /// Rows x columns, each 2 to 8, as 4 or 3x5 [default: that of the board or the weights, or 4]
    #[arg(long)]
    pub size: Option<Size>,
    /// New tiles and their odds in percent [default: 2:90,4:10]
    #[arg(long, value_name = "ODDS")]
    pub spawn: Option<SpawnOdds>,
    /// The tile that wins [default: 2048, or a reachable one]
    #[arg(long, value_name = "TILE", value_parser = parse_tile)]
    pub goal: Option<u8>,
}

impl RulesOptions {
    pub fn is_left_out(&self) -> bool {
        self.size.is_none() && self.goal.is_none() && self.spawn.is_none()
    }

    pub fn rules(&self, size: Size) -> Result<Rules> {
        let rules = Rules::new(size, self.spawn.unwrap_or_default());
        self.goal.map_or(Ok(rules), |goal| rules.with_goal(goal).map_err(bad_input))
    }
}

#[derive(Args)]
pub struct Threads {
    /// Threads to think with [default: one for each core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn count(&self) -> usize {
        self.threads.map_or_else(Machine::cores, usize::from)
    }

    pub fn machine(&self, instructions: InstructionSet) -> Result<Machine> {
        let machine = Machine::native(self.count(), instructions)?.with_cache();
        Ok(Machine { report: table_news::with_progress(), ..machine })
    }
}

pub fn level_names() -> impl TypedValueParser<Value = Level> {
    let names = PossibleValuesParser::new(
        Level::ALL.map(|level| PossibleValue::new(level.name()).help(level.summary())),
    );
    names.try_map(|name| name.parse())
}

pub fn note_unused_level(asked: Option<Level>, coach: &Coach) {
    if let Some(level) = asked.filter(|&level| level != coach.level) {
        note(format_args!(
            "note: --level {level} is not used, as its chances are known only on 4x4 with the usual new tiles"
        ));
    }
}

pub fn within(range: std::ops::RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("give a number from {} to {}", range.start(), range.end()))
    }
}

/// A whole number from 1, written out or as `5e5`, `500k`, `20M` or `3G`.
pub fn parse_count(text: &str) -> Result<u64, &'static str> {
    let text = text.trim().replace('_', "").to_lowercase();
    let text = text.strip_suffix('b').filter(|rest| rest.ends_with(['k', 'm', 'g'])).unwrap_or(&text);
    let units = [('k', 1e3), ('m', 1e6), ('g', 1e9), ('b', 1e9)];
    let (digits, unit) = units
        .iter()
        .find_map(|&(suffix, unit)| Some((text.strip_suffix(suffix)?, unit)))
        .unwrap_or((text, 1.0));
    match digits.parse().map(|number: f64| number * unit) {
        Ok(count @ 1.0..=1e15) if (count - count.round()).abs() < 1e-3 => Ok(count.round() as u64),
        _ => Err("give a whole number from 1 to 1e15, as 500000, 5e5, 500k, 20M or 3G"),
    }
}
