//! A player as a user asks for one. Every front end has its choice checked here.

use std::{ops::RangeInclusive, sync::Arc, time::Duration};

use twenty48_game::{Rules, Size, parse_tile, tile_value};
use twenty48_network::Network;

use twenty48_tables::{Problem, Shelf};

use crate::{
    Endgame, GUEST, Machine, Needs, Offer, Oracle, PLAYERS, PlayerKind, Recipe, Scale, Settings, SetupError,
    Sizes, Stop,
};

/// The default is the strongest player for the rules, at its default settings.
#[derive(Clone, Debug, Default)]
pub struct Choice {
    /// The player's name. Without one, it is the strongest that can use the settings and weights.
    pub ai: Option<String>,
    pub settings: Vec<(String, f64)>,
    pub time_ms: Option<f64>,
    /// A network other than the default one, and what its file is called.
    pub weights: Option<(String, Arc<Network>)>,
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

    /// It makes a table that is quick to make. For want of any other, the next best player stands in.
    pub fn recipe(&self, rules: Rules, machine: &Machine) -> Result<Recipe, SetupError> {
        let names_guest = machine.guest.is_some() && self.ai.as_deref() == Some(GUEST.name);
        self.recipe_of(if names_guest { &GUEST } else { self.kind(rules.size())? }, rules, machine)
    }

    /// The same for a kind of player that need not be one of [`PLAYERS`].
    pub fn recipe_of(
        &self,
        kind: &'static PlayerKind,
        rules: Rules,
        machine: &Machine,
    ) -> Result<Recipe, SetupError> {
        let (weights_name, network) = self.weights.clone().unzip();
        let network =
            network.or_else(|| (kind.needs == Needs::Network).then(|| (machine.network)(rules.size()))?);
        let settings = self.settings_of(kind, rules.size(), network.as_deref())?;
        if kind.needs == Needs::Network && network.is_none() {
            let next_best = strongest(|needs| needs == Needs::Nothing, rules, machine)?;
            return Ok(standing_in("the network could not be loaded", next_best));
        }
        let trained = network.as_ref().map(|network| *network.odds()).filter(|odds| odds != rules.odds());
        let note = trained.map(|odds| {
            format!("the network searches with the odds {}, but was trained on {odds}", rules.odds())
        });
        let scale = match &network {
            Some(network) if network.shape().is_for_room() => Scale::Rating,
            _ if trained.is_some() && kind.scale == Scale::PointsToCome => Scale::Points,
            _ => kind.scale,
        };
        let wants_full_tables = settings.find("tables") >= Some(2.0);
        let endgames = Endgame::ALL
            .iter()
            .filter(|_| wants_full_tables)
            .filter_map(|endgame| endgame.problem(*rules.odds()));
        let recipe = Recipe {
            full_tables: endgames.filter(|problem| machine.tables.has(problem)).collect(),
            kind,
            rules,
            settings,
            time: self.time_ms.map(|milliseconds| Duration::from_secs_f64(milliseconds / 1000.0)),
            network,
            weights_name,
            oracle: None,
            fallback: None,
            awaited: None,
            scale,
            note,
            is_single_threaded: false,
        };
        if kind.needs == Needs::Tables { with_tables(recipe, machine) } else { Ok(recipe) }
    }

    /// For a caller that can wait: a player that is named gets its table, even one that is slow to make.
    pub fn recipe_in_time(&self, rules: Rules, machine: &Machine, stop: Stop) -> Result<Recipe, SetupError> {
        let mut recipe = self.recipe(rules, machine)?;
        if let Some(problem) = recipe.awaited.filter(|_| self.ai.is_some()) {
            Offer::of(problem, machine)?;
            machine.solve(&problem, stop)?;
            recipe = self.recipe(rules, machine)?;
        }
        recipe.oracle.iter_mut().for_each(|oracle| oracle.may_wait = self.ai.is_some());
        Ok(recipe)
    }

    /// For the default player in an arena, whose games must not depend on what happens to be in the cache.
    pub fn recipe_for_any_cache(&self, rules: Rules, machine: &Machine) -> Result<Recipe, SetupError> {
        let is_quick =
            Problem::small(rules.size(), *rules.odds(), None).is_ok_and(|problem| problem.is_quick());
        if is_quick || self.kind(rules.size())?.needs != Needs::Tables {
            return self.recipe(rules, machine);
        }
        let recipe = self.recipe(rules, &Machine { tables: Shelf::in_memory().into(), ..machine.clone() })?;
        let cause = format!("{} is slow to solve, and exact was not named", rules.size());
        Ok(if recipe.awaited.is_some() {
            standing_in(&cause, Recipe { awaited: None, ..recipe })
        } else {
            recipe
        })
    }

    /// All that can be checked without a network or a table.
    pub fn checked(&self, size: Size) -> Result<(&'static PlayerKind, Settings), SetupError> {
        let kind = self.kind(size)?;
        Ok((kind, self.settings_of(kind, size, self.weights.as_ref().map(|(_, network)| &**network))?))
    }

    fn settings_of(
        &self,
        kind: &PlayerKind,
        size: Size,
        network: Option<&Network>,
    ) -> Result<Settings, SetupError> {
        self.check(kind, size, network).map_err(SetupError)?;
        Settings::resolve(kind.name, kind.settings, size, &self.settings)
    }

    fn check(&self, kind: &PlayerKind, size: Size, network: Option<&Network>) -> Result<(), String> {
        let budget = self.settings.iter().find(|(name, _)| Some(name.as_str()) == kind.budget);
        match (kind.sizes, self.time_ms, budget) {
            (Sizes::Only(only), ..) if only != size => {
                Err(format!("{} plays only on {only}, not on {size}", kind.name))
            }
            (Sizes::Trained, ..) if network.is_some_and(|network| !network.plays(size)) => Err(format!(
                "the weights are for {}, not for {size}: give their size",
                network.map_or(size, |network| network.shape().size)
            )),
            (Sizes::Trained, ..) if network.is_none() && !kind.plays(size) => {
                let sizes = Network::SHIPPED.join(", ");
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

fn with_tables(recipe: Recipe, machine: &Machine) -> Result<Recipe, SetupError> {
    let (rules, goal) = (recipe.rules, recipe.settings.find("goal").filter(|&tile| tile > 0.0));
    let goal = goal.map(|tile| parse_tile(&tile.to_string())).transpose();
    let goal = goal.map_err(|cause| SetupError(format!("goal: {cause}")))?;
    let oracle = if rules.size() == Size::CLASSIC {
        let mut endgames = Oracle::endgames_in_cache(rules.odds(), machine);
        endgames.retain(|problem| goal.is_none() || problem.goal == goal);
        let oracle = Oracle::new(endgames, machine).ok_or_else(|| {
            let tile = goal.map(|goal| format!(" for {}", tile_value(goal))).unwrap_or_default();
            let name = recipe.kind.name;
            SetupError(format!(
                "on 4x4, {name} needs an endgame{tile} from `twenty48 solve --formation`, and there is none"
            ))
        });
        Some(oracle?)
    } else {
        let problem = Problem::small(rules.size(), *rules.odds(), goal)?;
        let cause = match machine.table_at_once(&problem) {
            Ok(Some(_)) => None,
            Ok(None) => Some(format!("{} is not solved yet", rules.size())),
            Err(error) => Some(error.to_string()),
        };
        if let Some(cause) = cause {
            let next_best = strongest(|needs| needs != Needs::Tables, rules, machine)?;
            return Ok(Recipe {
                awaited: Some(problem),
                time: recipe.time,
                ..standing_in(&cause, next_best)
            });
        }
        Oracle::new(vec![problem], machine)
    };
    let fallback = Box::new(strongest(|needs| needs != Needs::Tables, rules, machine)?);
    let scale =
        if oracle.as_ref().is_some_and(Oracle::gives_chances) { fallback.scale } else { recipe.scale };
    Ok(Recipe { oracle, fallback: Some(fallback), scale, ..recipe })
}

fn standing_in(cause: &str, recipe: Recipe) -> Recipe {
    Recipe { note: Some(format!("{cause}, so {} is standing in", recipe.kind.title)), ..recipe }
}

fn strongest(may_have: fn(Needs) -> bool, rules: Rules, machine: &Machine) -> Result<Recipe, SetupError> {
    let kind = PLAYERS.iter().find(|kind| may_have(kind.needs) && kind.plays(rules.size()));
    Choice::of(kind.expect("some players play every size").name, &[]).recipe(rules, machine)
}
