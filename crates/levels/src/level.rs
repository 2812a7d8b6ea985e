//! How well somebody plays.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use twenty48_game::{Board, Rules, Size, SpawnOdds};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Novice,
    Casual,
    Strong,
    Best,
}

/// How one model player differs from the others.
#[derive(Clone, Copy)]
pub struct Style {
    /// The share of its moves that it makes without a look.
    pub whims: f32,
    /// It looks a move further rather than leave only this many cells empty.
    pub crowded: usize,
}

impl Level {
    /// Weakest first.
    pub const ALL: [Self; 4] = [Self::Novice, Self::Casual, Self::Strong, Self::Best];
    pub const MODELS: [Self; 3] = [Self::Novice, Self::Casual, Self::Strong];

    /// The chances were learnt, and checked, under these rules only.
    pub fn applies_to(rules: &Rules) -> bool {
        rules.size() == Size::CLASSIC && *rules.odds() == SpawnOdds::default()
    }

    pub const fn name(self) -> &'static str {
        ["novice", "casual", "strong", "best"][self as usize]
    }

    pub const fn summary(self) -> &'static str {
        match self {
            Self::Novice => "A model player that makes 2048 in one game of ten",
            Self::Casual => "A model player that makes 2048 in almost half of its games",
            Self::Strong => "A model player that makes 2048 in nine games of ten",
            Self::Best => "Our strongest AI",
        }
    }

    /// `None` for the level that is no model.
    pub const fn style(self) -> Option<Style> {
        match self {
            Self::Novice => Some(Style { whims: 0.133, crowded: 0 }),
            Self::Casual => Some(Style { whims: 0.049, crowded: 0 }),
            Self::Strong => Some(Style { whims: 0.001, crowded: 1 }),
            Self::Best => None,
        }
    }

    /// The rank of a tile that the level below makes in only a few games of a hundred.
    pub const fn telling_rank(self) -> u8 {
        [0, 11, 12, 13][self as usize]
    }

    /// The weakest level that could well have reached this board.
    pub fn least_for(board: &Board) -> Self {
        Self::ALL.into_iter().rfind(|level| board.max_rank() >= level.telling_rank()).unwrap_or(Self::Novice)
    }

    /// Somebody whose usual score is at least this plays at this level or above.
    pub const fn least_usual_score(self) -> u64 {
        [0, 13_500, 30_000, 150_000][self as usize]
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::ALL.into_iter().find(|level| level.name() == name).ok_or("give novice, casual, strong or best")
    }
}
