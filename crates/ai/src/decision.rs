//! A player's answer: a value for each legal move.

use serde::Serialize;
use ts_rs::TS;
use twenty48_game::Direction;
use twenty48_neural::Risk;

/// What a player's values measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// The points that a well-played game goes on to score, those of the move included.
    PointsToCome,
    /// Points too, but no forecast of the real game: those of random play, for example.
    Points,
    /// The chance of making a tile, with perfect play.
    Chance,
    /// A heuristic on which the board as it stands is 0, and a lost game is [`Decision::value_of_losing`].
    Safety,
    /// A rating of its own, on which a lost game is 0.
    Rating,
    /// Only the order of the values means anything, so they cannot say how bad a move is.
    Order,
}

/// A [`Scale`] as JSON names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    Points,
    Chance,
    Heuristic,
}

impl Scale {
    pub fn unit(self) -> Unit {
        match self {
            Self::PointsToCome | Self::Points => Unit::Points,
            Self::Chance => Unit::Chance,
            Self::Safety | Self::Rating | Self::Order => Unit::Heuristic,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct MoveValue {
    #[ts(type = "Direction")]
    pub direction: Direction,
    pub value: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    /// The legal moves, best first. Empty when the game is over.
    pub moves: Vec<MoveValue>,
    /// The value of a lost game. It is 0 on every scale but [`Scale::Safety`].
    pub value_of_losing: f64,
    /// Legal moves made inside rollouts or search.
    pub simulated_moves: u64,
    /// The depth that a search completed.
    pub depth: Option<u32>,
    /// The rollouts played for each move.
    pub simulations: Option<u64>,
    /// The stop signal came before the depth or simulations asked for were done.
    pub cut_short: bool,
    /// In place of the recipe's scale, for a player that has more than one.
    pub scale: Option<Scale>,
    pub exact: Option<Exact>,
    /// An exact table has corrected the order of the player's own values.
    pub is_guided: bool,
    /// What a neural network made of up, right, down and left.
    pub risks: Option<[MoveRisk; 4]>,
    /// Why a guest gave no move.
    pub fault: Option<String>,
}

/// A neural network's view of one move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveRisk {
    pub at_a_glance: Risk,
    /// The near risk again, after the search.
    pub searched: f32,
}

/// Marks values that come from a complete table.
#[derive(Clone, Debug, PartialEq)]
pub struct Exact {
    /// The rank of the tile whose chances they are. Without one, they are expected scores.
    pub goal: Option<u8>,
    /// The moves that break an endgame's formation. The table counts them as failures, and knows no more of them.
    pub barred: Vec<Direction>,
}

impl Decision {
    /// Ranks the legal moves. Ties go to the earlier of up, right, down and left.
    pub fn new(values: impl IntoIterator<Item = (Direction, f64)>, simulated_moves: u64) -> Self {
        let mut moves: Vec<_> =
            values.into_iter().map(|(direction, value)| MoveValue { direction, value }).collect();
        moves.sort_unstable_by(|a, b| b.value.total_cmp(&a.value).then(a.direction.cmp(&b.direction)));
        Self {
            moves,
            value_of_losing: 0.0,
            simulated_moves,
            depth: None,
            simulations: None,
            cut_short: false,
            scale: None,
            exact: None,
            is_guided: false,
            risks: None,
            fault: None,
        }
    }

    /// The rank of the tile, if the values are its exact chances.
    pub fn goal(&self) -> Option<u8> {
        self.exact.as_ref()?.goal
    }

    pub fn is_barred(&self, direction: Direction) -> bool {
        self.exact.as_ref().is_some_and(|exact| exact.barred.contains(&direction))
    }

    pub fn value_of(&self, direction: Direction) -> Option<f64> {
        self.moves.iter().find(|rated| rated.direction == direction).map(|rated| rated.value)
    }

    /// The best move's value, or 0 when the game is over.
    pub fn top(&self) -> f64 {
        self.moves.first().map_or(0.0, |best| best.value)
    }

    pub fn best(&self) -> Option<Direction> {
        self.moves.first().map(|best| best.direction)
    }
}
