//! What a network looks at.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use twenty48_boards::Grid;
use twenty48_game::Size;

use crate::{Error, Patterns, patterns::words};

/// Everything about a network but its weights.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    #[serde(default, skip_serializing_if = "is_classic", with = "size_as_text")]
    pub size: Size,
    pub patterns: Patterns,
    pub labels: Labels,
    pub stages: Stages,
}

fn is_classic(size: &Size) -> bool {
    *size == Size::CLASSIC
}

mod size_as_text {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};
    use twenty48_game::Size;

    pub fn serialize<S: Serializer>(size: &Size, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(size)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Size, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(Error::custom)
    }
}

impl Shape {
    const MAX_WEIGHTS: u64 = 1 << 30;

    pub fn check_size(size: Size) -> Result<(), Error> {
        if size.cells() > Grid::MAX_CELLS {
            return Err(Error(format!(
                "a network plays on at most {} cells, and {size} has {}",
                Grid::MAX_CELLS,
                size.cells()
            )));
        }
        Ok(())
    }

    pub fn check(&self) -> Result<(), Error> {
        Self::check_size(self.size)?;
        if self.patterns.0.iter().flatten().any(|&cell| usize::from(cell) >= self.size.cells()) {
            return Err(Error(format!("a pattern has a cell that is not on a {} board", self.size)));
        }
        if !is_classic(&self.size) && self.stages.count() > 1 {
            return Err(Error::new("only a 4x4 network can have stages"));
        }
        let weights = self.patterns.weights() * self.stages.count() as u64;
        if weights > Self::MAX_WEIGHTS {
            return Err(Error(format!(
                "the network would have {weights} weights; the limit is {}",
                Self::MAX_WEIGHTS
            )));
        }
        Ok(())
    }

    /// On a board larger than 4×4 a game is too long to learn from its end. The network then learns to keep room, and its
    /// values are no forecast of the score.
    pub fn is_for_room(&self) -> bool {
        self.size.cells() > Size::CLASSIC.cells()
    }

    /// Over all tables, for a shape that passed [`Self::check`].
    pub fn weights(&self) -> usize {
        self.patterns.weights() as usize * self.stages.count()
    }

    /// The largest rank that the network plays well with. Larger ones are downgraded.
    #[inline]
    pub fn top_rank(&self) -> u8 {
        if self.labels == Labels::Exact && self.stages.0.iter().all(|&start| start < 1 << 15) {
            14
        } else {
            15
        }
    }
}

/// How tiles become the digits of an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Labels {
    /// Each tile is its rank.
    Exact,
    /// Tiles from 256 up are only the largest, the second largest and so on.
    Ordered,
    /// So are those from 512 up, but a 256 is itself: the network then knows when its next large tile will merge.
    Anchored,
}

impl Labels {
    const fn first_ordered(self) -> usize {
        match self {
            Self::Exact => 16,
            Self::Ordered => 8,
            Self::Anchored => 9,
        }
    }

    /// Each rank's digit on a board whose ranks are the bits of `ranks`. If there are more large values than digits, the largest
    /// ones share the last digit.
    #[inline(always)]
    pub(crate) fn digits(self, ranks: u32) -> [u8; 32] {
        let mut digits = std::array::from_fn(|rank| rank.min(15) as u8);
        if self != Self::Exact {
            let mut large = ranks >> self.first_ordered() << self.first_ordered();
            let mut digit = (16 - large.count_ones().min(16) as u8).max(self.first_ordered() as u8);
            while large != 0 {
                digits[large.trailing_zeros() as usize] = digit.min(15);
                (large, digit) = (large & (large - 1), digit + 1);
            }
        }
        digits
    }
}

/// Where each weight set after the first starts, as a sum of different tiles: 24576 is a 16384 and an 8192.
/// Each has its own tables. Options and files call them stages, which are not the stages of a game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<u32>")]
pub struct Stages(pub(crate) Vec<u32>);

impl Stages {
    const MAX_COUNT: usize = 16;

    pub fn count(&self) -> usize {
        self.0.len() + 1
    }

    /// The weight set of a board whose tiles from 256 up are the bits of `large_tiles`.
    pub(crate) fn of(&self, large_tiles: u8) -> usize {
        self.0.partition_point(|&start| start <= u32::from(large_tiles) << 8)
    }
}

impl TryFrom<Vec<u32>> for Stages {
    type Error = Error;

    fn try_from(starts: Vec<u32>) -> Result<Self, Error> {
        let is_start = |start: &u32| (256..1 << 16).contains(start) && start.is_multiple_of(256);
        if starts.len() < Self::MAX_COUNT && starts.iter().all(is_start) && starts.is_sorted_by(|a, b| a < b)
        {
            return Ok(Self(starts));
        }
        Err(Error::new("stages start at up to 15 rising multiples of 256 below 65536, as in 16384,24576"))
    }
}

impl FromStr for Stages {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // TDL2048's users write the first stage's 0 too.
        let starts = words(text).skip_while(|word| ["0", "none"].contains(word));
        starts.map(|word| word.parse().unwrap_or(0)).collect::<Vec<_>>().try_into()
    }
}
