use std::fmt;

use crate::{BoardError, Direction, Size, text::excerpt};

/// The number shown on a tile of this rank, or 0 for an empty cell.
///
/// # Panics
///
/// From rank 64, which no board holds.
#[inline]
pub const fn tile_value(rank: u8) -> u64 {
    assert!(rank < 64, "no tile has this rank");
    if rank == 0 { 0 } else { 1 << rank }
}

/// The rank of a tile written as its number: 11 for `"2048"`. An empty cell is not a tile.
pub fn parse_tile(text: &str) -> Result<u8, BoardError> {
    let text = text.trim();
    match text.parse::<u128>() {
        Ok(value) if value > u128::from(tile_value(Board::MAX_RANK)) => {
            Err(BoardError(format!("{} is above the largest tile, 2^{}", excerpt(text), Board::MAX_RANK)))
        }
        Ok(value) if value >= 2 && value.is_power_of_two() => Ok(value.trailing_zeros() as u8),
        _ if text.contains(char::REPLACEMENT_CHARACTER) => Err(BoardError(format!(
            "{} has a character that cannot be read: save it as UTF-8",
            excerpt(text)
        ))),
        _ => Err(BoardError(format!("{} is not a tile: tiles are 2, 4, 8, 16 and so on", excerpt(text)))),
    }
}

/// A board of any size. It is written to be obviously right, and is the oracle for every faster one.
///
/// Cells are numbered in reading order from 0. [`FromStr`](std::str::FromStr) reads every common spelling
/// of a board, and [`Display`](fmt::Display) writes `2 2 4 0/0 0 0 0/0 8 0 0/0 0 0 2`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    ranks: [u8; Size::MAX_CELLS],
}

/// A new tile and where it appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spawn {
    /// The cell, counted in reading order from 0.
    pub cell: usize,
    /// The tile's rank.
    pub rank: u8,
}

/// The result of a legal slide, before any tile spawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slid {
    /// The board after the slide.
    pub board: Board,
    /// The sum of the tiles that merging made.
    pub gained: u64,
}

/// Where one tile goes in a slide. Two journeys that end on the same cell are a merge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Journey {
    /// The cell that the tile leaves.
    pub from: usize,
    /// The cell that it ends on, which may be the same.
    pub to: usize,
}

impl Board {
    /// The largest tile is 2^46, whose making scores less than 2^53, which JavaScript holds exactly.
    /// A new board's tiles add up to less than twice that, so that no slide makes a larger one.
    pub const MAX_RANK: u8 = 46;

    /// A board with no tiles.
    pub const fn empty(size: Size) -> Self {
        Self { size, ranks: [0; Size::MAX_CELLS] }
    }

    /// Builds a board from one rank per cell, in reading order.
    pub fn from_ranks(size: Size, ranks: &[u8]) -> Result<Self, BoardError> {
        if ranks.len() != size.cells() {
            return Err(BoardError(format!(
                "a {size} board has {} cells, not {}",
                size.cells(),
                ranks.len()
            )));
        }
        if let Some(cell) = ranks.iter().position(|&rank| rank > Self::MAX_RANK) {
            let (row, column) = (cell / size.columns() + 1, cell % size.columns() + 1);
            return Err(BoardError(format!(
                "row {row}, cell {column}: 2^{} is above the largest tile, 2^{}",
                ranks[cell],
                Self::MAX_RANK
            )));
        }
        let mut board = Self::empty(size);
        board.ranks[..ranks.len()].copy_from_slice(ranks);
        if board.tile_sum() >= tile_value(Self::MAX_RANK + 1) {
            return Err(BoardError(format!(
                "the tiles could merge past the largest tile, 2^{}",
                Self::MAX_RANK
            )));
        }
        Ok(board)
    }

    /// The board's shape.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// Each cell's rank, in reading order.
    #[inline]
    pub fn ranks(&self) -> &[u8] {
        &self.ranks[..self.size.cells()]
    }

    /// The tiles' values, row by row, with 0 for an empty cell.
    pub fn rows(&self) -> Vec<Vec<u64>> {
        let values = |row: &[u8]| row.iter().copied().map(tile_value).collect();
        self.ranks().chunks(self.size.columns()).map(values).collect()
    }

    /// The rank of the largest tile, or 0 on an empty board.
    #[inline]
    pub fn max_rank(&self) -> u8 {
        self.ranks.into_iter().max().unwrap_or(0)
    }

    /// The sum of the tiles' values, which only spawns change.
    pub fn tile_sum(&self) -> u64 {
        self.ranks().iter().copied().map(tile_value).sum()
    }

    /// The sum of the tiles from this rank up. It grows whenever one more tile of that rank is made.
    pub fn sum_from(&self, least_rank: u8) -> u64 {
        self.ranks().iter().copied().filter(|&rank| rank >= least_rank).map(tile_value).sum()
    }

    /// Whether one more tile of this rank has been made since an earlier board of the same game.
    pub fn has_made(&self, rank: u8, since: &Self) -> bool {
        self.sum_from(rank) > since.sum_from(rank)
    }

    /// The empty cells, in reading order.
    #[inline]
    pub fn empty_cells(&self) -> impl Iterator<Item = usize> + '_ {
        self.ranks().iter().enumerate().filter(|&(_, &rank)| rank == 0).map(|(cell, _)| cell)
    }

    /// This board with one more tile, or `None` if the cell is taken or missing, or the rank is no tile's.
    #[inline]
    pub fn with_spawn(&self, spawn: Spawn) -> Option<Self> {
        let fits = self.ranks().get(spawn.cell) == Some(&0) && (1..=Self::MAX_RANK).contains(&spawn.rank);
        fits.then(|| {
            let mut board = *self;
            board.ranks[spawn.cell] = spawn.rank;
            board
        })
    }

    pub(crate) fn without(mut self, cell: usize) -> Self {
        self.ranks[cell] = 0;
        self
    }

    /// Slides every tile as far as it goes; equal neighbours merge once, nearest the wall first.
    /// `None` means that nothing moves, so the move is illegal.
    pub fn slide(&self, direction: Direction) -> Option<Slid> {
        let slid = self.slide_reporting(direction, |_| {});
        (slid.board != *self).then_some(slid)
    }

    /// Where each tile goes in a slide, for animation.
    pub fn journeys(&self, direction: Direction) -> Vec<Journey> {
        let mut journeys = Vec::new();
        self.slide_reporting(direction, |journey| journeys.push(journey));
        journeys
    }

    /// Each legal move and its result, in the order of [`Direction::ALL`].
    #[inline]
    pub fn legal_moves(&self) -> impl Iterator<Item = (Direction, Slid)> + '_ {
        Direction::ALL.into_iter().filter_map(|direction| Some((direction, self.slide(direction)?)))
    }

    /// Whether no move is legal.
    pub fn is_dead(&self) -> bool {
        self.legal_moves().next().is_none()
    }

    #[inline]
    fn slide_reporting(&self, direction: Direction, mut report: impl FnMut(Journey)) -> Slid {
        let (rows, columns) = (self.size.rows() as isize, self.size.columns() as isize);
        // Each line starts at the wall that the tiles slide towards.
        let (lines, length, first_wall_cell, to_next_line, away_from_wall) = match direction {
            Direction::Left => (rows, columns, 0, columns, 1),
            Direction::Right => (rows, columns, columns - 1, columns, -1),
            Direction::Up => (columns, rows, 0, 1, columns),
            Direction::Down => (columns, rows, (rows - 1) * columns, 1, -columns),
        };
        let mut slid = Slid { board: Self::empty(self.size), gained: 0 };
        for line in 0..lines {
            let cell =
                |place: isize| (first_wall_cell + line * to_next_line + place * away_from_wall) as usize;
            let mut filled = 0;
            let mut mergeable_rank = 0;
            for from in (0..length).map(cell) {
                let rank = self.ranks[from];
                if rank == 0 {
                    continue;
                }
                if rank == mergeable_rank {
                    slid.board.ranks[cell(filled - 1)] = rank + 1;
                    slid.gained += tile_value(rank + 1);
                    mergeable_rank = 0;
                } else {
                    slid.board.ranks[cell(filled)] = rank;
                    filled += 1;
                    mergeable_rank = rank;
                }
                report(Journey { from, to: cell(filled - 1) });
            }
        }
        slid
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row_text = |row: &Vec<u64>| row.iter().map(u64::to_string).collect::<Vec<_>>().join(" ");
        f.write_str(&self.rows().iter().map(row_text).collect::<Vec<_>>().join("/"))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
