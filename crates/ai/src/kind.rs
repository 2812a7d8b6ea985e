//! What a kind of player declares about itself, and the recipe from which one is built.

use std::time::Duration;

use serde::Serialize;
use ts_rs::TS;
use twenty48_game::{Rules, Size, SpawnOdds};
use twenty48_tables::Problem;

use crate::{Decision, Machine, Player, Scale, Setting, Settings, SetupError, Stop, Weights, Workers};

pub type Built = Result<Box<dyn Player>, SetupError>;

/// All that the front ends know about an AI.
#[derive(Debug)]
pub struct PlayerKind {
    /// Its id, in flags, JSON and stored settings.
    pub name: &'static str,
    /// Its name as people read it.
    pub title: &'static str,
    pub summary: &'static str,
    pub sizes: Sizes,
    pub scale: Scale,
    pub settings: &'static [Setting],
    /// The name of the setting that says how hard it thinks. A time limit replaces that setting.
    pub budget: Option<&'static str>,
    pub needs: Needs,
    /// A slow build gives up with an error once it is told to stop.
    pub build: fn(&Recipe, &Machine, Stop) -> Built,
}

/// What a kind of player's recipe must come with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Needs {
    Nothing,
    Network,
    Tables,
    Guest,
}

/// The boards that a kind of player can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sizes {
    Any,
    Only(Size),
    /// Those of up to nine cells. If it is named, it also plays 4×4 once an endgame has been solved.
    Solvable,
    /// Those that a network ships for, and any other that it is given weights for.
    Trained,
}

impl PlayerKind {
    pub fn has_setting(&self, name: &str) -> bool {
        self.settings.iter().any(|setting| setting.name == name)
    }

    pub fn plays(&self, size: Size) -> bool {
        match self.sizes {
            Sizes::Any => true,
            Sizes::Only(only) => size == only,
            Sizes::Trained => Weights::shipped_size(size).is_some(),
            Sizes::Solvable => size.cells() <= Problem::MAX_SMALL_CELLS,
        }
    }
}

/// A network or a table that a player cannot do without.
#[derive(Clone, Debug)]
pub struct Missing {
    pub cause: String,
    /// If making it would help.
    pub table: Option<Problem>,
}

/// A checked [`Choice`](crate::Choice), for one set of rules. It holds everything that decides how a player plays.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub kind: &'static PlayerKind,
    pub rules: Rules,
    pub settings: Settings,
    /// Replaces the budget. It is a cap for one decision, and the mean per move in an arena.
    pub time: Option<Duration>,
    pub network: Option<Weights>,
    /// What the network's file is called, unless it is the default one.
    pub weights_name: Option<String>,
    /// Those that it plays by or, for the network, is guided by.
    pub tables: Vec<Problem>,
    /// For a player that needs tables: the one that plays a board which they do not cover.
    pub fallback: Option<Box<Self>>,
    /// Whether a damaged table is made again even if that is slow.
    pub waits_for_tables: bool,
    /// What the player that was asked for lacks, if this one is standing in for it.
    pub missing: Option<Missing>,
    /// For callers that share out whole decisions between the threads, so that each search keeps to one.
    pub is_single_threaded: bool,
}

impl Recipe {
    pub fn build(&self, machine: &Machine, stop: Stop) -> Built {
        let workers = if self.is_single_threaded { Workers::default() } else { machine.workers.clone() };
        (self.kind.build)(self, &Machine { workers, ..machine.clone() }, stop)
    }

    /// The table for want of which this player is standing in.
    pub fn awaited(&self) -> Option<Problem> {
        self.missing.as_ref()?.table
    }

    /// What a user should know before trusting this player.
    pub fn note(&self) -> Option<String> {
        let stand_in =
            |missing: &Missing| format!("{}, so {} is standing in", missing.cause, self.kind.title);
        self.missing.as_ref().map(stand_in).or_else(|| {
            let trained = self.other_odds_of_network()?;
            Some(format!(
                "the network searches with the odds {}, but was trained on {trained}",
                self.rules.odds()
            ))
        })
    }

    fn other_odds_of_network(&self) -> Option<&SpawnOdds> {
        Some(self.network.as_ref()?.odds()).filter(|&odds| odds != self.rules.odds())
    }

    /// The player that made a decision.
    pub fn name_of(&self, decision: &Decision) -> &'static str {
        if decision.exact.is_some() { "exact" } else { self.fallback.as_deref().unwrap_or(self).kind.name }
    }

    pub fn scale_of(&self, decision: &Decision) -> Scale {
        decision.scale.unwrap_or_else(|| match &self.network {
            Some(network) if !network.foresees_points() => Scale::Rating,
            _ if self.other_odds_of_network().is_some() => Scale::Points,
            _ => self.kind.scale,
        })
    }

    /// The same player at half its depth or simulations, and with no time limit.
    pub fn with_half_the_budget(&self) -> Self {
        Self { settings: self.settings.with_halved(self.kind.budget), time: None, ..self.clone() }
    }
}

/// Equal recipes play alike.
impl PartialEq for Recipe {
    fn eq(&self, other: &Self) -> bool {
        let key = |recipe: &Self| (recipe.kind.name, recipe.rules, recipe.time, recipe.is_single_threaded);
        key(self) == key(other)
            && (&self.network, &self.settings, &self.tables)
                == (&other.network, &other.settings, &other.tables)
    }
}
