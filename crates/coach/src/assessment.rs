//! What each move of one board keeps, and what a move loses against the best.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use twenty48_ai::{Decision, MoveValue};
use twenty48_game::{Board, Direction, tile_value};

use crate::{Label, Phrase, phrase::say};

/// To earn a label, an estimated chance must fall by enough for play to confirm it: by a share of the standard deviation
/// of one game's result, kept within this range.
const LEAST_LABELLED_FALL: RangeInclusive<f64> = 0.015..=0.04;
const LEAST_LABELLED_DEVIATIONS: f64 = 0.08;
/// A quick look that finds this share of the least fall for a label is checked.
const SUSPECT_SHARE: f64 = 0.9;
/// A fall from 4% to 1% is no blunder: a loss is a share of at least this chance.
const LEAST_ESTIMATED_STAKE: f64 = 0.25;
/// With less than this share of a solved game still at stake, little can be thrown away.
const LEAST_EXACT_STAKE: f64 = 0.005;
/// Care still counts at a poor chance, so slips and accuracy take a loss as a share of as little as this.
const LEAST_FINE_STAKE: f64 = 0.03;
/// A smaller loss is mostly the forecast's own error.
const LEAST_FINE_LOSS: f64 = 0.012;

/// What moves are judged by.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Goal {
    /// The chance of making one more tile of this rank.
    Tile(u8),
    /// The points to come, those of the move included.
    Points,
}

impl Goal {
    pub fn rank(self) -> Option<u8> {
        if let Self::Tile(rank) = self { Some(rank) } else { None }
    }

    pub fn tile(self) -> Option<u64> {
        self.rank().map(|rank| tile_value(rank.min(Board::MAX_RANK + 1)))
    }
}

#[derive(Clone)]
pub(crate) struct Assessment {
    /// Best first. A move that the judge cannot speak for is left out, such as one that breaks a table's formation.
    pub moves: Vec<MoveValue>,
    pub goal: Goal,
    pub is_exact: bool,
    least_stake: f64,
    /// A smaller fall is not held against a move.
    margin: f64,
}

/// What the best move and another keep.
#[derive(Clone, Copy, Debug, PartialEq)]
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
        Self {
            moves,
            goal: Goal::Tile(goal),
            is_exact: false,
            least_stake: LEAST_ESTIMATED_STAKE,
            margin: 0.0,
        }
    }

    /// `None` unless the decision comes from a table.
    pub fn exact(decision: &Decision, board: &Board) -> Option<Self> {
        let moves =
            decision.moves.iter().filter(|rated| !decision.is_barred(rated.direction)).copied().collect();
        // A board that was set up has no score, so the game is measured by what its tiles took to make.
        let points_made = |&rank: &u8| f64::from(rank.saturating_sub(1)) * tile_value(rank) as f64;
        let (goal, whole_game) = match decision.exact.as_ref()?.goal {
            Some(goal) => (Goal::Tile(goal), 1.0),
            None => (Goal::Points, 1.0 + board.ranks().iter().map(points_made).sum::<f64>()),
        };
        Some(Self { moves, goal, is_exact: true, least_stake: LEAST_EXACT_STAKE * whole_game, margin: 0.0 })
    }

    /// By the same judge and for the same goal, of a board with no move.
    pub fn lost(&self) -> Self {
        Self { moves: Vec::new(), ..*self }
    }

    pub fn with_margin(self, margin: f64) -> Self {
        Self { margin, ..self }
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

    /// Itself and what the move keeps, if it speaks for that move.
    pub fn judging(&self, direction: Direction) -> Option<(&Self, f64)> {
        Some((self, self.value_of(direction)?))
    }

    /// Whether the move shifts tiles that a table holds.
    pub fn bars(&self, direction: Direction) -> bool {
        self.is_exact && self.value_of(direction).is_none()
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
        let least_fall = if self.is_exact { 0.0 } else { self.margin.max(self.least_labelled_fall()) };
        Label::of(self.loss(self.top(), value)).filter(|_| self.top() - value >= least_fall)
    }

    /// Whether no move leaves enough for a label to tell it from another.
    pub fn is_hopeless(&self) -> bool {
        !self.is_exact && self.top() < *LEAST_LABELLED_FALL.start()
    }

    /// A move that only the judge's margin keeps from a label is not faulted, but nor is it praised.
    pub fn is_sound(&self, value: f64) -> bool {
        !self.is_hopeless() && self.loss(self.top(), value) < Label::Mistake.least_loss()
    }

    /// Whether a closer look might give it a label.
    pub fn is_suspect(&self, value: f64) -> bool {
        self.label(value).is_some() || self.top() - value >= SUSPECT_SHARE * self.least_labelled_fall()
    }

    /// As [`Self::loss`] against the best move, but a poor chance does not shrink it.
    pub fn fine_loss(&self, value: f64) -> f64 {
        if self.is_exact {
            self.loss(self.top(), value)
        } else {
            (self.top() - value) / self.top().max(LEAST_FINE_STAKE)
        }
    }

    pub fn costs_something(&self, value: f64) -> bool {
        self.fine_loss(value) >= LEAST_FINE_LOSS
    }

    /// A judge with a margin cannot tell so small a loss.
    pub fn is_slip(&self, value: f64) -> bool {
        self.margin == 0.0 && self.costs_something(value) && self.label(value).is_none()
    }

    pub fn figures(&self, played: f64) -> Figures {
        Figures { goal: self.goal.tile(), best: self.top(), played, is_exact: self.is_exact }
    }
}

impl Figures {
    pub fn show(&self, value: f64) -> Phrase {
        match self.goal {
            None => Phrase::Points { points: value },
            Some(_) => Phrase::Share { share: value, exact: self.is_exact },
        }
    }

    /// As in "the chance of 2048".
    pub(crate) fn measure(&self) -> Phrase {
        match self.goal {
            None => say!("measure-points"),
            Some(goal) if self.is_exact => say!("measure-exact-chance", goal),
            Some(goal) => say!("measure-chance", goal),
        }
    }

    /// As in "the chance of 2048 at 62%".
    pub(crate) fn kept(&self, value: f64) -> Phrase {
        say!("measure-at", measure = self.measure(), value = self.show(value))
    }

    pub(crate) fn keeping(&self, best: Direction) -> Phrase {
        say!("keeping", way = best, kept = self.kept(self.best))
    }

    fn unit(&self) -> &'static str {
        if self.goal.is_some() { "chance" } else { "points" }
    }

    /// For a hint, which is about the best move.
    pub(crate) fn contrast(&self, best: Direction, other: Direction) -> Phrase {
        let (keeping, value) = (self.keeping(best), self.show(self.played));
        say!("keeping-other-drops", keeping, other, of = self.unit(), value)
    }

    /// For a verdict, which is about the move played.
    pub(crate) fn fall(&self, played: Direction, best: Direction) -> Phrase {
        let [low, high] = [self.played, self.best].map(|value| self.show(value));
        say!("fall", way = played, measure = self.measure(), low, best, of = self.unit(), high)
    }
}
