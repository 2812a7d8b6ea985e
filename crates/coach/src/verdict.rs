//! What a review finds in one move, with the sentences that every front end shows.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use twenty48_game::{Board, Direction, Game, Step};

use crate::{Accuracy, Figures, Habit, Hazard, Label, Phrase, Reason, assessment::Goal, phrase::say};

pub(crate) struct Move {
    pub before: Game,
    pub step: Step,
    pub after: Game,
}

impl Move {
    pub fn afterstate(&self) -> Board {
        self.before.board().slide(self.step.direction).expect("the move was made").board
    }

    /// Whether it makes one more tile of this rank.
    pub fn makes(&self, rank: u8) -> bool {
        self.afterstate().has_made(rank, self.before.board())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub step: Step,
    /// The board that the move and its new tile made.
    pub(crate) after: Board,
    /// `None` where there is no judge.
    pub trend: Option<Trend>,
    /// `None` also where there was no choice.
    pub figures: Option<Figures>,
    pub fault: Option<Box<Fault>>,
    pub bad_luck: Option<Box<BadLuck>>,
    pub(crate) accuracy: Accuracy,
    pub(crate) is_exact: bool,
    /// Of the board before the move, as are the next two.
    pub(crate) has_choice: bool,
    pub(crate) empty_cells: usize,
    pub(crate) largest_rank: u8,
}

/// One move's part of the graphs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trend {
    pub(crate) goal: Goal,
    /// By this move.
    pub(crate) is_made: bool,
    /// What the best move keeps.
    pub height: f64,
    /// What the move played lost against it, as a number up to 0.
    pub skill: f64,
    /// What the new tile added.
    pub luck: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Blunder,
    Mistake,
    Inaccuracy,
    /// It breaks the formation or risks the game, and no judge gave it a label.
    Risky,
    /// Too small to check by play, but many of them make a habit.
    Slip,
    Luck,
}

/// A board, and what there is to say of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    pub kind: Kind,
    /// Of the move, counted from 1.
    pub number: u64,
    /// The moves that led to the board.
    pub moves_made: u64,
    /// Ranks in reading order.
    pub board: Vec<u8>,
    /// The move played, and the best one.
    #[ts(type = "[Direction, Direction] | null")]
    pub arrows: Option<[Direction; 2]>,
    /// The tiles that the sentences name.
    pub marked: Vec<usize>,
    pub heading: Phrase,
    /// The first says what it cost.
    pub lines: Vec<Phrase>,
    /// The share that it threw away, by which findings are ranked.
    pub loss: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Fault {
    pub finding: Finding,
    /// Whether it is bad enough to interrupt a game for.
    pub is_warning: bool,
    /// The tile whose chances the alternatives' values are. Without one, they are points to come.
    pub goal: Option<u64>,
    pub is_exact: bool,
    /// `None` where no judge covers the move.
    #[serde(skip)]
    pub figures: Option<Figures>,
    /// Best first, so that the board can be tried again.
    pub alternatives: Vec<Alternative>,
    #[serde(skip)]
    pub board: Board,
    #[serde(skip)]
    pub played: Direction,
    #[serde(skip)]
    pub best: Direction,
    #[serde(skip)]
    pub label: Option<Label>,
    #[serde(skip)]
    pub hazard: Option<Hazard>,
    /// What is wrong with the move played.
    pub reason: Reason,
    /// What is right with the best one.
    #[serde(skip)]
    pub merit: Reason,
    #[serde(skip)]
    pub habit: Option<Habit>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Alternative {
    #[ts(type = "Direction")]
    pub direction: Direction,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub value: Option<f64>,
    pub is_right: bool,
}

/// A new tile that was much worse than the usual one.
#[derive(Clone, Debug, PartialEq)]
pub struct BadLuck {
    pub finding: Finding,
    /// With the tile on it.
    pub board: Board,
    pub cell: usize,
    /// Of a new tile this bad or worse.
    pub chance: f64,
}

impl Kind {
    pub const fn name(self) -> &'static str {
        ["blunder", "mistake", "inaccuracy", "risky", "slip", "luck"][self as usize]
    }

    pub fn title(self) -> Phrase {
        say!("kind", kind = self.name())
    }
}

impl From<Label> for Kind {
    fn from(label: Label) -> Self {
        match label {
            Label::Inaccuracy => Self::Inaccuracy,
            Label::Mistake => Self::Mistake,
            Label::Blunder => Self::Blunder,
        }
    }
}

impl Verdict {
    pub(crate) fn is_unjudged(&self) -> bool {
        self.has_choice && self.figures.is_none() && self.accuracy.choices == 0
    }

    /// What a replay says of the move.
    pub fn remark(&self) -> Phrase {
        let way = self.step.direction;
        match (&self.fault, self.figures) {
            (Some(fault), _) => {
                let title = say!("whole-sentence", clause = fault.finding.kind.title());
                fault.finding.lines.iter().cloned().fold(title, Phrase::followed_by)
            }
            (_, Some(figures)) => {
                let (kept, best) = (figures.kept(figures.played), figures.show(figures.best));
                match figures.played < figures.best {
                    false => say!("was-best", way, kept),
                    true if figures.show(figures.played).figure() == best.figure() => {
                        say!("was-good", way, kept)
                    }
                    true => say!("was-worse", way, kept, best),
                }
            }
            _ if !self.has_choice => say!("was-only-move", way),
            _ => say!("was-unjudged", way),
        }
    }
}
