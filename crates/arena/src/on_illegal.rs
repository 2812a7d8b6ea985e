use serde::{Deserialize, Serialize};

/// What an illegal or unreadable answer does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OnIllegal {
    /// It ends the run.
    #[default]
    Stop,
    /// It ends the game, with the score so far.
    Forfeit,
    /// The same board is shown again.
    Retry,
}

impl OnIllegal {
    pub const NAMES: [&str; 3] = ["stop", "forfeit", "retry"];
    /// A player that always gives the same answer must not be asked for ever.
    const MOST_TRIES: u32 = 10;

    pub fn named(name: &str) -> Result<Self, String> {
        let named = [Self::Stop, Self::Forfeit, Self::Retry].into_iter().find(|rule| rule.name() == name);
        named.ok_or_else(|| format!("{name:?} is not one of {}", Self::NAMES.join(", ")))
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn is_stop(&self) -> bool {
        *self == Self::Stop
    }

    /// The illegal answers to one board that forfeit its game.
    pub(crate) fn tries(self) -> u32 {
        if self == Self::Retry { Self::MOST_TRIES } else { 1 }
    }
}
