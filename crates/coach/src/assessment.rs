//! What each move of one board keeps, and what a move loses against the best.

use std::ops::RangeInclusive;

use serde::Serialize;
use ts_rs::TS;
use twenty48_ai::{Decision, MoveValue};
use twenty48_game::{Board, Direction, tile_value};

use crate::{Label, capitalised, exact_percent, percent};

/// To earn a label, an estimated chance must fall by enough for play to confirm it: by a share of the standard deviation
/// of one game's result, kept within this range.
const LEAST_LABELLED_FALL: RangeInclusive<f64> = 0.015..=0.04;
const LEAST_LABELLED_DEVIATIONS: f64 = 0.08;
/// A fall from 4% to 1% is no blunder: a loss is a share of at least this chance.
const LEAST_ESTIMATED_STAKE: f64 = 0.25;
/// With less than this share of a solved game still at stake, little can be thrown away.
const LEAST_EXACT_STAKE: f64 = 0.005;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Measure {
    /// A level's chance of the tile with this rank.
    Estimate(u8),
    /// The same with perfect play.
    Exact(u8),
    /// The exact points to come, those of the move included.
    Points,
}

#[derive(Clone)]
pub(crate) struct Assessment {
    /// Best first. A move that breaks a table's formation is left out, since the table cannot say how bad that is.
    pub moves: Vec<MoveValue>,
    pub measure: Measure,
    least_stake: f64,
}

/// What the best move and another keep.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Figures {
    /// The tile whose chances these are. Without one, they are points to come.
    pub goal: Option<u64>,
    pub best: f64,
    pub played: f64,
    pub is_exact: bool,
}

impl Assessment {
    /// Of equal chances, the earlier stays first.
    pub fn estimated(chances: impl IntoIterator<Item = (Direction, f64)>, goal: u8) -> Self {
        let rated = |(direction, chance): (_, f64)| MoveValue { direction, value: chance.clamp(0.0, 1.0) };
        let mut moves: Vec<_> = chances.into_iter().map(rated).collect();
        moves.sort_by(|a, b| b.value.total_cmp(&a.value));
        Self { moves, measure: Measure::Estimate(goal), least_stake: LEAST_ESTIMATED_STAKE }
    }

    /// `None` unless the decision comes from a table.
    pub fn exact(decision: &Decision, board: &Board) -> Option<Self> {
        let moves =
            decision.moves.iter().filter(|rated| !decision.is_barred(rated.direction)).copied().collect();
        // A board that was set up has no score, so the game is measured by what its tiles took to make.
        let points_made = |&rank: &u8| f64::from(rank.saturating_sub(1)) * tile_value(rank) as f64;
        let (measure, whole_game) = match decision.exact.as_ref()?.goal {
            Some(goal) => (Measure::Exact(goal), 1.0),
            None => (Measure::Points, 1.0 + board.ranks().iter().map(points_made).sum::<f64>()),
        };
        Some(Self { moves, measure, least_stake: LEAST_EXACT_STAKE * whole_game })
    }

    pub fn goal(&self) -> Option<u64> {
        match self.measure {
            Measure::Estimate(goal) | Measure::Exact(goal) => Some(tile_value(goal)),
            Measure::Points => None,
        }
    }

    pub fn is_exact(&self) -> bool {
        !matches!(self.measure, Measure::Estimate(_))
    }

    pub fn best(&self) -> Option<Direction> {
        self.moves.first().map(|best| best.direction)
    }

    /// After the best move.
    pub fn top(&self) -> f64 {
        self.moves.first().map_or(0.0, |best| best.value)
    }

    pub fn value_of(&self, direction: Direction) -> Option<f64> {
        self.moves.iter().find(|rated| rated.direction == direction).map(|rated| rated.value)
    }

    /// The share of `from` that is gone at `to`.
    pub fn loss(&self, from: f64, to: f64) -> f64 {
        ((from - to) / from.max(self.least_stake)).clamp(0.0, 1.0)
    }

    /// The least fall of an estimated chance that earns a label.
    pub fn least_labelled_fall(&self) -> f64 {
        let chance = self.top().min(0.5);
        let fall = LEAST_LABELLED_DEVIATIONS * (chance * (1.0 - chance)).sqrt();
        fall.clamp(*LEAST_LABELLED_FALL.start(), *LEAST_LABELLED_FALL.end())
    }

    /// For a move that keeps `value`.
    pub fn label(&self, value: f64) -> Option<Label> {
        Label::of(self.loss(self.top(), value))
            .filter(|_| self.is_exact() || self.top() - value >= self.least_labelled_fall())
    }

    pub fn figures(&self, played: f64) -> Figures {
        Figures { goal: self.goal(), best: self.top(), played, is_exact: self.is_exact() }
    }
}

impl Figures {
    pub fn show(&self, value: f64) -> String {
        match self.goal {
            None => format!("{value:.1}"),
            Some(_) if self.is_exact => exact_percent(value),
            Some(_) => percent(value),
        }
    }

    /// As in "Left keeps the chance of 2048 at 62%".
    pub(crate) fn keeping(&self, best: Direction) -> String {
        let (best, kept) = (capitalised(best.name()), self.show(self.best));
        match self.goal {
            None => format!("{best} keeps the exact points to come at {kept}"),
            Some(goal) if self.is_exact => format!("{best} keeps the exact chance of {goal} at {kept}"),
            Some(goal) => format!("{best} keeps the chance of {goal} at {kept}"),
        }
    }

    pub(crate) fn contrast(&self, best: Direction, played: Direction) -> String {
        let it = if self.goal.is_some() { "it" } else { "them" };
        format!("{}; {played} drops {it} to {}.", self.keeping(best), self.show(self.played))
    }
}
