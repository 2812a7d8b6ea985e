//! A player as a user asks for one. Every front end has its choice checked here.

use std::{ops::RangeInclusive, time::Duration};

use twenty48_game::{Rules, Size, parse_tile, tile_value};
use twenty48_tables::Problem;

use crate::{
    Endgame, Endgames, GUEST, Machine, Missing, Needs, Offer, PLAYERS, PlayerKind, Recipe, Settings,
    SetupError, Sizes, Stop, Weights,
};

/// What a front end wants when a player lacks its network or its table.
#[derive(Clone, Copy)]
pub enum IfMissing<'a> {
    Fail,
    /// The next best player plays, with a note.
    StandIn,
    /// The same, and also for a slow table that is there: an arena's games must not depend on the cache.
    StandInForSlowTables,
    /// The table is made, however long that takes.
    Make(Stop<'a>),
}

enum Unready {
    Refused(SetupError),
    Missing(Missing),
}

impl From<SetupError> for Unready {
    fn from(error: SetupError) -> Self {
        Self::Refused(error)
    }
}

fn missing(cause: String, table: Option<Problem>) -> Unready {
    Unready::Missing(Missing { cause, table })
}

/// The default is the strongest player for the rules, at its default settings.
#[derive(Clone, Debug, Default)]
pub struct Choice {
    /// The player's name. Without one, it is the strongest that can use the settings and weights.
    pub ai: Option<String>,
    pub settings: Vec<(String, f64)>,
    pub time_ms: Option<f64>,
    /// A network other than the default one, and what its file is called.
    pub weights: Option<(String, Weights)>,
}

impl Choice {
    pub const MILLISECONDS: RangeInclusive<f64> = 0.001..=3_600_000.0;

    pub fn of(ai: &str, settings: &[(&str, f64)]) -> Self {
        let settings = settings.iter().map(|&(name, value)| (name.into(), value)).collect();
        Self { ai: Some(ai.into()), settings, ..Self::default() }
    }

    pub fn kind(&self, size: Size) -> Result<&'static PlayerKind, SetupError> {
        if let Some(name) = &self.ai {
            return PlayerKind::named(name);
        }
        // With weights, a size that no network plays is an error rather than a change of player.
        let able = || {
            PLAYERS.iter().filter(|kind| {
                if self.weights.is_some() { kind.needs == Needs::Network } else { kind.plays(size) }
            })
        };
        let fitting = able().find(|kind| self.settings.iter().all(|(name, _)| kind.has_setting(name)));
        // If none has all the settings, the strongest will refuse them by name.
        Ok(fitting.or(able().next()).expect("some players play every size, and one takes weights"))
    }

    /// It makes a table that is quick to make. Anything else that the player lacks is an error.
    pub fn recipe(&self, rules: Rules, machine: &Machine) -> Result<Recipe, SetupError> {
        self.recipe_or(IfMissing::Fail, rules, machine)
    }

    pub fn recipe_or(
        &self,
        if_missing: IfMissing,
        rules: Rules,
        machine: &Machine,
    ) -> Result<Recipe, SetupError> {
        let names_guest = machine.guest.is_some() && self.ai.as_deref() == Some(GUEST.name);
        self.recipe_of(
            if names_guest { &GUEST } else { self.kind(rules.size())? },
            if_missing,
            rules,
            machine,
        )
    }

    /// For a kind of player that need not be one of [`PLAYERS`].
    pub fn recipe_of(
        &self,
        kind: &'static PlayerKind,
        if_missing: IfMissing,
        rules: Rules,
        machine: &Machine,
    ) -> Result<Recipe, SetupError> {
        match self.ready(kind, if_missing, rules, machine) {
            Ok(recipe) => Ok(recipe),
            Err(Unready::Refused(error)) => Err(error),
            Err(Unready::Missing(missing)) if matches!(if_missing, IfMissing::Fail) => {
                Err(SetupError(missing.cause))
            }
            Err(Unready::Missing(missing)) => {
                Ok(Recipe { missing: Some(missing), time: self.time(), ..next_best(kind, rules, machine) })
            }
        }
    }

    fn ready(
        &self,
        kind: &'static PlayerKind,
        if_missing: IfMissing,
        rules: Rules,
        machine: &Machine,
    ) -> Result<Recipe, Unready> {
        let (weights_name, network) = self.weights.clone().unzip();
        let network =
            network.or_else(|| (kind.needs == Needs::Network).then(|| (machine.network)(rules.size()))?);
        let settings = self.settings_of(kind, rules.size(), network.as_ref())?;
        if kind.needs == Needs::Network && network.is_none() {
            return Err(missing("the network could not be loaded".into(), None));
        }
        Ok(Recipe {
            kind,
            rules,
            tables: tables_for(kind, &settings, if_missing, rules, machine)?,
            settings,
            time: self.time(),
            network,
            weights_name,
            fallback: (kind.needs == Needs::Tables).then(|| next_best(kind, rules, machine).into()),
            waits_for_tables: matches!(if_missing, IfMissing::Make(_)),
            missing: None,
            is_single_threaded: false,
        })
    }

    fn time(&self) -> Option<Duration> {
        self.time_ms.map(|milliseconds| Duration::from_secs_f64(milliseconds / 1000.0))
    }

    /// All that can be checked without a network or a table.
    pub fn checked(&self, size: Size) -> Result<(&'static PlayerKind, Settings), SetupError> {
        let kind = self.kind(size)?;
        Ok((kind, self.settings_of(kind, size, self.weights.as_ref().map(|(_, network)| network))?))
    }

    fn settings_of(
        &self,
        kind: &PlayerKind,
        size: Size,
        network: Option<&Weights>,
    ) -> Result<Settings, SetupError> {
        self.check(kind, size, network).map_err(SetupError)?;
        Settings::resolve(kind.name, kind.settings, size, &self.settings)
    }

    fn check(&self, kind: &PlayerKind, size: Size, network: Option<&Weights>) -> Result<(), String> {
        let budget = self.settings.iter().find(|(name, _)| Some(name.as_str()) == kind.budget);
        match (kind.sizes, self.time_ms, budget) {
            (Sizes::Only(only), ..) if only != size => {
                Err(format!("{} plays only on {only}, not on {size}", kind.name))
            }
            (Sizes::Trained, ..) if network.is_some_and(|network| !network.plays(size)) => Err(format!(
                "the weights are for {}, not for {size}: give their size",
                network.map_or(size, Weights::size)
            )),
            (Sizes::Trained, ..) if network.is_none() && !kind.plays(size) => {
                let sizes = Weights::SHIPPED.join(", ");
                Err(format!(
                    "{} plays only on {sizes}, or with weights from `twenty48 train --size`, not on {size}",
                    kind.name
                ))
            }
            (Sizes::Solvable, ..) if !kind.plays(size) && size != Size::CLASSIC => {
                Err(format!("{} plays only on boards of up to nine cells, not on {size}", kind.name))
            }
            _ if self.weights.is_some() && kind.needs != Needs::Network => {
                Err(format!("{} has no use for weights", kind.name))
            }
            (_, Some(time), _) if !Self::MILLISECONDS.contains(&time) => {
                Err("time_ms must be in 0.001 to 3600000".into())
            }
            (_, Some(_), Some((name, _))) => {
                Err(format!("a time limit cannot be used with {name}, which it replaces"))
            }
            _ => Ok(()),
        }
    }
}

/// The tables that a player with these settings plays by, or is guided by.
fn tables_for(
    kind: &PlayerKind,
    settings: &Settings,
    if_missing: IfMissing,
    rules: Rules,
    machine: &Machine,
) -> Result<Vec<Problem>, Unready> {
    let size = rules.size();
    if kind.needs != Needs::Tables {
        let wanted = Endgame::ALL.iter().filter(|_| settings.find("tables") >= Some(2.0));
        let problems = wanted.filter_map(|endgame| endgame.problem(*rules.odds()));
        return Ok(problems.filter(|problem| machine.tables.has(problem)).collect());
    }
    let goal = settings.find("goal").filter(|&tile| tile > 0.0).map(|tile| parse_tile(&tile.to_string()));
    let goal = goal.transpose().map_err(|cause| SetupError(format!("goal: {cause}")))?;
    if size == Size::CLASSIC {
        let mut endgames = Endgames::in_cache(rules.odds(), machine);
        endgames.retain(|problem| goal.is_none() || problem.goal == goal);
        if endgames.is_empty() {
            let tile = goal.map(|goal| format!(" for {}", tile_value(goal))).unwrap_or_default();
            let cause = format!(
                "on 4x4, exact needs an endgame{tile} from `twenty48 solve --formation`, and there is none"
            );
            return Err(SetupError(cause).into());
        }
        return Ok(endgames);
    }
    let problem = Problem::small(size, *rules.odds(), goal).map_err(SetupError::from)?;
    if matches!(if_missing, IfMissing::StandInForSlowTables) && !problem.is_quick() {
        return Err(missing(format!("{size} is slow to solve, and exact was not named"), None));
    }
    match (machine.table_at_once(&problem), if_missing) {
        (Ok(Some(_)), _) => {}
        (_, IfMissing::Make(stop)) => {
            Offer::of(problem, machine)?;
            machine.solve(&problem, stop).map_err(SetupError::from)?;
        }
        (Ok(None), _) => return Err(missing(format!("{size} is not solved yet"), Some(problem))),
        (Err(error), _) => return Err(missing(error.to_string(), Some(problem))),
    }
    Ok(vec![problem])
}

/// The strongest player that is listed after `kind`, and has all that it needs.
fn next_best(kind: &PlayerKind, rules: Rules, machine: &Machine) -> Recipe {
    let weaker = PLAYERS.iter().skip_while(|other| other.name != kind.name).skip(1);
    let mut ready = weaker.filter_map(|other| Choice::of(other.name, &[]).recipe(rules, machine).ok());
    ready.next().expect("some players play every size, and need nothing")
}
