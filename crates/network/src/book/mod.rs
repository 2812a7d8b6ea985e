//! The moves that exact tables allow, on the boards of a few endgames where they matter most.
//!
//! Entries are in the order of their keys, and each holds only the step from the key before it. That takes about eleven
//! bits. `docs/formats.md` has the format.

mod bits;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use twenty48_boards::{Cells, Symmetry};
use twenty48_game::{Direction, Size};

use self::bits::Reader;
use crate::Error;

/// A look-up reads at most one page.
const PAGE_ENTRIES: usize = 128;
/// A key is its chapter's number, and then this many bits for the free cells.
const BOARD_BITS: u32 = 48;
const MAX_CHAPTERS: usize = 64;

/// One endgame: the tiles from the goal up all differ and stand in the formation, and one more goal is to be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Chapter {
    /// A bit for each large tile's cell, in reading order from the lowest.
    pub formation: u16,
    /// A rank.
    pub goal: u8,
}

impl Chapter {
    /// The free cells as one number, and the view in which they were read: the least, if several show the formation.
    /// The last cell is the highest digit. Boards that differ only near the large tiles are then neighbours, and they
    /// often have the same move.
    fn read(self, board: &Cells) -> Option<(u64, Symmetry)> {
        if board.distinct_tiles_from(self.goal)? != self.formation.count_ones() {
            return None;
        }
        let read = |view: Symmetry| {
            let number = (0..16).rev().try_fold(0, |number, cell| {
                let rank = board.0[view.source(Size::CLASSIC, cell)];
                match (self.formation >> cell & 1 == 1, rank >= self.goal) {
                    (true, true) => Some(number),
                    (false, false) => Some(number * u64::from(self.goal) + u64::from(rank)),
                    _ => None,
                }
            });
            Some((number?, view))
        };
        Symmetry::ALL.into_iter().filter_map(read).min_by_key(|&(number, _)| number)
    }

    fn fits_a_key(self) -> bool {
        let boards = u64::from(self.goal).checked_pow(self.formation.count_zeros());
        boards.is_some_and(|boards| boards <= 1 << BOARD_BITS)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Book {
    /// In the order in which they are tried.
    pub(crate) chapters: Vec<Chapter>,
    /// Each page's first key.
    pub(crate) keys: Vec<u64>,
    /// Where each page starts in `entries`, in bits.
    pub(crate) pages: Vec<u32>,
    pub(crate) entries: Vec<u8>,
}

impl Book {
    pub(crate) fn checked(self) -> Result<Self, Error> {
        let is_sound = self.chapters.len() <= MAX_CHAPTERS
            && self.chapters.iter().all(|chapter| chapter.fits_a_key())
            && self.keys.len() == self.pages.len();
        if is_sound { Ok(self) } else { Err(Error::new("the parts of its book do not fit together")) }
    }

    /// What it adds to a file.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.keys[..]) + size_of_val(&self.pages[..]) + self.entries.len()
    }

    /// Which of up, right, down and left are allowed. Only the first chapter that fits the board is read.
    pub fn moves(&self, board: &Cells) -> Option<[bool; 4]> {
        let fitting = |(chapter, place): (&Chapter, u64)| Some((place, chapter.read(board)?));
        let (place, (number, view)) = self.chapters.iter().zip(0..).find_map(fitting)?;
        let (moves, mut allowed) = (self.find(place << BOARD_BITS | number)?, [false; 4]);
        for seen in Direction::ALL {
            allowed[view.direction(seen) as usize] = moves >> seen as u8 & 1 == 1;
        }
        Some(allowed)
    }

    fn find(&self, wanted: u64) -> Option<u64> {
        let page = self.keys.partition_point(|&first| first <= wanted).checked_sub(1)?;
        let mut reader = Reader { bytes: &self.entries, place: self.pages[page] as usize };
        let (mut distance, mut moves) = (wanted.checked_sub(self.keys[page])?, reader.read(4));
        for _ in 1..PAGE_ENTRIES {
            if distance == 0 {
                break;
            }
            distance = distance.checked_sub(reader.read_gamma()?)?;
            if reader.read(1) == 1 {
                moves = reader.read(4);
            }
        }
        (distance == 0).then_some(moves)
    }
}
