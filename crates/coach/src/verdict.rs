//! What a review finds in one move. The page gets these types as JSON.

use serde::{Serialize, Serializer};
use ts_rs::TS;
use twenty48_game::{Board, Direction, Game, Step};

use crate::{Accuracy, Figures, Habit, Label, Reason};

pub(crate) struct Move {
    pub before: Game,
    pub step: Step,
    pub after: Game,
}

impl Move {
    pub fn afterstate(&self) -> Board {
        self.before.board().slide(self.step.direction).expect("the move was made").board
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    #[ts(type = "Direction")]
    pub played: Direction,
    #[ts(type = "Direction")]
    pub best: Direction,
    /// For the graph, before the move: the best move's chance, a table's points to come, or else the share of empty cells.
    pub height: f64,
    /// The tile whose chance that is.
    pub goal: Option<u64>,
    /// What the move added to it, against the moves that are usual at the level.
    pub skill: f64,
    /// What the new tile added to it.
    pub luck: f64,
    /// `None` where there was no choice, or no judge.
    pub figures: Option<Figures>,
    pub mistake: Option<Box<Mistake>>,
    /// A move that accuracy charges for, but that has no label.
    pub slip: Option<Box<Mistake>>,
    pub bad_luck: Option<Box<BadLuck>>,
    pub gamble: Option<Box<Gamble>>,
    #[serde(skip)]
    pub(crate) notes: Notes,
}

/// What only the tally needs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Notes {
    /// Whether a table covers the move.
    pub is_exact: bool,
    pub accuracy: Accuracy,
    /// Before the move.
    pub empty_cells: usize,
    /// Ranks, before the move and after it.
    pub largest: [u8; 2],
    pub keeps_corner: bool,
    pub ends_game: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Mistake {
    /// Counted from 1.
    pub number: u64,
    /// Before the move.
    #[serde(serialize_with = "ranks")]
    #[ts(type = "number[]")]
    pub board: Board,
    #[ts(type = "Direction")]
    pub played: Direction,
    #[ts(type = "Direction")]
    pub best: Direction,
    pub loss: f64,
    pub label: Label,
    pub figures: Figures,
    pub headline: String,
    /// What is wrong with the move played.
    pub reason: Reason,
    /// What is right with the best one.
    pub merit: Reason,
    pub habit: Option<Habit>,
    /// Every move that was judged, best first, so that the board can be tried again.
    pub alternatives: Vec<Alternative>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Alternative {
    #[ts(type = "Direction")]
    pub direction: Direction,
    /// In the unit of the mistake's figures.
    pub value: f64,
    /// Whether it would have had no label.
    pub is_right: bool,
}

/// A new tile that was much worse than the usual one.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct BadLuck {
    /// Of the move that it followed.
    pub number: u64,
    /// With the tile on it.
    #[serde(serialize_with = "ranks")]
    #[ts(type = "number[]")]
    pub board: Board,
    /// Where the tile appeared.
    pub cell: usize,
    /// The share that it took, against the mean over all new tiles.
    pub loss: f64,
    /// The chance of a spawn this bad or worse.
    pub chance: f64,
    pub text: String,
}

/// Where there is no judge: a move that was likelier than another to end the game soon.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Gamble {
    pub number: u64,
    /// Before the move.
    #[serde(serialize_with = "ranks")]
    #[ts(type = "number[]")]
    pub board: Board,
    #[ts(type = "Direction")]
    pub played: Direction,
    #[ts(type = "Direction")]
    pub safest: Direction,
    pub risk: f64,
    pub least_risk: f64,
    /// The moves within which the game may end.
    pub risk_moves: u8,
    pub text: String,
}

impl Mistake {
    /// The two reasons, each with its move.
    pub fn explanations(&self) -> [String; 2] {
        [
            format!("Played {}: {}", self.played, self.reason.text),
            format!("Better was {}: {}", self.best, self.merit.text),
        ]
    }
}

impl Gamble {
    pub fn added_risk(&self) -> f64 {
        self.risk - self.least_risk
    }
}

fn ranks<S: Serializer>(board: &Board, serializer: S) -> Result<S::Ok, S::Error> {
    board.ranks().serialize(serializer)
}
