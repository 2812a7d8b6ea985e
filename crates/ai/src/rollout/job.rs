//! What a round of rollouts is given, and what it gives back.

use std::ops::AddAssign;

use twenty48_game::{Direction, Slid, SpawnOdds};

use crate::{Machine, Turn, sharing::Noted};

/// The sum over some random games. Whole numbers, so the order of adding cannot matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub points: u128,
    pub moves: u64,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.points += other.points;
        self.moves += other.moves;
    }
}

impl Noted for Tally {
    fn write(&self) -> String {
        format!("{} {}", self.points, self.moves)
    }

    /// The limits keep a sum of made-up notes from overflowing.
    fn read(note: &str) -> Option<Self> {
        let (points, moves) = note.split_once(' ')?;
        Some(Self {
            points: points.parse::<u128>().ok()?.min(1 << 100),
            moves: moves.parse::<u64>().ok()?.min(1 << 40),
        })
    }
}

impl Noted for Vec<Tally> {
    fn write(&self) -> String {
        self.iter().map(|tally| tally.write() + ",").collect()
    }

    fn read(note: &str) -> Option<Self> {
        note.split_terminator(',').map(Tally::read).collect()
    }
}

pub(crate) struct Rollouts<'a> {
    /// Each gets its own games, which start with a spawn on its afterstate.
    pub moves: &'a [(Direction, Slid)],
    pub odds: &'a SpawnOdds,
    /// The most moves in one random game. It is `None` on 4×4, whose kernel plays every game to its end.
    pub horizon: Option<u64>,
    pub machine: &'a Machine,
    pub turn: &'a Turn<'a>,
}
