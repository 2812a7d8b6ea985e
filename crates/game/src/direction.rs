use std::fmt;

use serde::{Deserialize, Serialize};

/// One of the four moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// Towards the top row.
    Up,
    /// Towards the last column.
    Right,
    /// Towards the bottom row.
    Down,
    /// Towards the first column.
    Left,
}

impl Direction {
    /// Every direction, clockwise from up. `direction as usize` indexes this list.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The lower-case English name.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Right => "right",
            Self::Down => "down",
            Self::Left => "left",
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
