//! What a kind of player declares about itself, and the recipe from which one is built.

use std::{sync::Arc, time::Duration};

use serde::Serialize;
use ts_rs::TS;
use twenty48_game::{Rules, Size};
use twenty48_network::Network;

use twenty48_tables::Problem;

use crate::{
    Decision, Machine, Oracle, Pace, Player, Scale, Setting, Settings, SetupError, Stop, Turn, Workers,
};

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
            Sizes::Trained => Network::shipped_size(size).is_some(),
            Sizes::Solvable => size.cells() <= Problem::MAX_SMALL_CELLS,
        }
    }
}

/// A checked [`Choice`](crate::Choice), for one set of rules. It holds everything that decides how a player plays.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub kind: &'static PlayerKind,
    pub rules: Rules,
    pub settings: Settings,
    /// Replaces the budget. It is a cap for one decision, and the mean per move in an arena.
    pub time: Option<Duration>,
    pub network: Option<Arc<Network>>,
    /// What the network's file is called, unless it is the default one.
    pub weights_name: Option<String>,
    /// The tables in which each board is looked up, before the player is asked.
    pub oracle: Option<Oracle>,
    /// The user's tables that guide the network.
    pub full_tables: Vec<Problem>,
    /// For a player that needs tables: the one that plays a board which they do not cover.
    pub fallback: Option<Box<Self>>,
    /// The table for want of which this player is standing in.
    pub awaited: Option<Problem>,
    /// The kind's scale, or [`Scale::Points`] for a network that was trained on other spawn odds, or [`Scale::Rating`] for one
    /// that keeps room.
    pub scale: Scale,
    /// What a user should know before trusting this player.
    pub note: Option<String>,
    /// For callers that share out whole decisions between the threads, so that each search keeps to one.
    pub is_single_threaded: bool,
}

impl Recipe {
    pub fn build(&self, machine: &Machine, stop: Stop) -> Built {
        let workers = if self.is_single_threaded { Workers::default() } else { machine.workers.clone() };
        let player = (self.kind.build)(self, &Machine { workers, ..machine.clone() }, stop)?;
        Ok(match self.oracle.clone() {
            Some(oracle) => Box::new(TablesFirst { oracle, player }),
            None => player,
        })
    }

    /// The player that made a decision.
    pub fn name_of(&self, decision: &Decision) -> &'static str {
        if decision.exact.is_some() { "exact" } else { self.fallback.as_deref().unwrap_or(self).kind.name }
    }

    pub fn scale_of(&self, decision: &Decision) -> Scale {
        decision.scale.unwrap_or(self.scale)
    }

    /// The same player at half its depth or simulations, and with no time limit.
    pub fn with_half_the_budget(&self) -> Self {
        Self { settings: self.settings.with_halved(self.kind.budget), time: None, ..self.clone() }
    }
}

/// Equal recipes play alike.
impl PartialEq for Recipe {
    fn eq(&self, other: &Self) -> bool {
        let key = |recipe: &Self| {
            let network = recipe.network.as_ref().map(Arc::as_ptr);
            (recipe.kind.name, recipe.rules, recipe.time, network, recipe.is_single_threaded)
        };
        key(self) == key(other)
            && self.settings == other.settings
            && self.oracle == other.oracle
            && self.full_tables == other.full_tables
    }
}

struct TablesFirst {
    oracle: Oracle,
    player: Box<dyn Player>,
}

impl Player for TablesFirst {
    fn decide(&mut self, turn: &Turn) -> Decision {
        self.oracle.decide(turn.board, turn.stop).unwrap_or_else(|| self.player.decide(turn))
    }

    fn pace(&self, mean: Duration) -> Pace {
        self.player.pace(mean)
    }
}
