mod expectimax;
mod monte_carlo;
mod random;
mod weighted;

use twenty48_game::Rules;

use crate::{Machine, Player, Setting, Settings, SetupError, Unit};

/// Every player, strongest first. The command line and the page's AI panel are made from this list.
pub static PLAYERS: [PlayerKind; 4] = [expectimax::KIND, monte_carlo::KIND, weighted::KIND, random::KIND];

/// An AI's name and settings, and how to make one.
#[derive(Debug)]
pub struct PlayerKind {
    pub name: &'static str,
    pub summary: &'static str,
    pub unit: Unit,
    /// The first one, if any, sets how hard it thinks.
    pub settings: &'static [Setting],
    build: fn(&Rules, &Settings, &Machine) -> Box<dyn Player>,
}

impl PlayerKind {
    pub fn named(name: &str) -> Result<&'static Self, SetupError> {
        PLAYERS.iter().find(|kind| kind.name == name).ok_or_else(|| {
            let names: Vec<_> = PLAYERS.iter().map(|kind| kind.name).collect();
            SetupError(format!("there is no player {name:?}; there are {}", names.join(", ")))
        })
    }

    pub fn has_setting(&self, name: &str) -> bool {
        self.settings.iter().any(|setting| setting.name == name)
    }

    /// This player for `rules`, with the `chosen` settings in place of their defaults.
    pub fn recipe(&'static self, rules: Rules, chosen: &[(String, f64)]) -> Result<Recipe, SetupError> {
        Ok(Recipe {
            kind: self,
            rules,
            settings: Settings::resolve(self.name, self.settings, rules.size(), chosen)?,
        })
    }
}

/// All that fixes how a player plays. Each thread of an arena builds its own player from one recipe.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub kind: &'static PlayerKind,
    pub rules: Rules,
    pub settings: Settings,
}

impl Recipe {
    pub fn build(&self, machine: &Machine) -> Box<dyn Player> {
        (self.kind.build)(&self.rules, &self.settings, machine)
    }
}

impl PartialEq for Recipe {
    fn eq(&self, other: &Self) -> bool {
        (self.kind.name, self.rules, &self.settings) == (other.kind.name, other.rules, &other.settings)
    }
}
