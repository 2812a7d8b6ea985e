//! What a round of rollouts is given, and what it gives back.

use std::ops::AddAssign;

use serde::Deserialize;
use ts_rs::TS;
use twenty48_game::{Direction, Slid, SpawnOdds};

use crate::{Machine, Turn};

/// The sum over some random games. Whole numbers, so the order of adding cannot matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sums {
    pub games: u64,
    pub points: u128,
    pub moves: u64,
}

impl AddAssign for Sums {
    fn add_assign(&mut self, other: Self) {
        self.games = self.games.saturating_add(other.games);
        self.points = self.points.saturating_add(other.points);
        self.moves = self.moves.saturating_add(other.moves);
    }
}

/// One of `count` equal shares of a decision's games.
#[derive(Clone, Copy, Deserialize, TS)]
pub struct Share {
    pub index: usize,
    pub count: usize,
}

impl Share {
    pub(crate) const WHOLE: Self = Self { index: 0, count: 1 };

    pub(super) fn of<T>(self, tasks: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        tasks.skip(self.index).step_by(self.count)
    }
}

pub(crate) struct Rollouts<'a> {
    /// Each gets its own games, which start with a spawn on its afterstate.
    pub moves: &'a [(Direction, Slid)],
    pub odds: &'a SpawnOdds,
    /// The most moves in one random game. It is `None` on 4×4, whose kernel plays every game to its end.
    pub horizon: Option<u64>,
    pub share: Share,
    pub machine: &'a Machine,
    pub turn: &'a Turn<'a>,
}
