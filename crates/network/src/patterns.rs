//! The groups of cells that a network looks at.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use twenty48_boards::{Grid, Symmetry};
use twenty48_game::Size;

use crate::Error;

/// Tables are stored, and left out if unused, in blocks of this many weights.
pub const BLOCK: usize = 4096;

/// Lists of cells, numbered in reading order: 0 to 9, and then a to v.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Patterns(pub(crate) Vec<Vec<u8>>);

impl Patterns {
    pub(crate) const MAX_COUNT: usize = 24;
    const MAX_USUAL_COUNT: usize = 16;
    pub(crate) const MAX_CELLS: usize = 7;

    /// The 6-cell sets are those of Yeh and others (2016) and Matsuzaki (2016), as TDL2048 lists them.
    pub const NAMED: [(&str, &str); 5] = [
        ("5x4", "0123,4567,0145,1256,569a"),
        ("4x5", "01234,45678,01245,45689"),
        ("4x6", "012345,456789,012456,45689a"),
        ("6x6", "012456,456789,012345,234569,01259a,345678"),
        ("8x6", "012456,456789,012345,234569,01259a,345678,134567,01489a"),
    ];

    /// Four-cell parts of the larger patterns. Their few weights are all read often, so they learn sooner, and stand in
    /// for the larger patterns' rare weights.
    const SMALL: &str = "0123,4567,0145";

    /// A table is whole blocks.
    pub(crate) fn table_length(cells: &[u8]) -> usize {
        BLOCK.max(1 << (4 * cells.len()))
    }

    pub fn table_lengths(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|cells| Self::table_length(cells))
    }

    pub(crate) fn weights(&self) -> u64 {
        self.table_lengths().map(|length| length as u64).sum()
    }

    /// As a user writes them. The named sets are for 4×4.
    pub fn read(text: &str, size: Size) -> Result<Self, Error> {
        let (text, small) =
            text.trim().strip_suffix('+').map_or((text.trim(), ""), |text| (text, Self::SMALL));
        let named = Self::NAMED.iter().find(|set| set.0.eq_ignore_ascii_case(text.trim_end_matches("patt")));
        if size != Size::CLASSIC && (named.is_some() || !small.is_empty()) {
            return Err(Error(format!(
                "the named patterns and + are for 4x4: on {size}, list the cells or leave them to the default"
            )));
        }
        Self::of(words(named.map_or(text, |set| set.1)).chain(words(small)), size.cells())
    }

    fn of<'a>(words: impl Iterator<Item = &'a str>, board_cells: usize) -> Result<Self, Error> {
        let patterns: Vec<_> =
            words.map(|word| parse_pattern(word, board_cells)).collect::<Result<_, _>>()?;
        if !(1..=Self::MAX_COUNT).contains(&patterns.len()) {
            return Err(Error(format!(
                "a network has 1 to {} patterns, not {}",
                Self::MAX_COUNT,
                patterns.len()
            )));
        }
        Ok(Self(patterns))
    }

    /// Beside 4×4, each shape in every place that is no rotation or reflection of an earlier one.
    pub fn usual(size: Size) -> Self {
        if size == Size::CLASSIC {
            return "4x6+".parse().expect("it is a named set");
        }
        let shapes =
            if size.cells() <= Size::CLASSIC.cells() { SMALL_BOARD_SHAPES } else { LARGE_BOARD_SHAPES };
        let mut patterns: Vec<Vec<u8>> = Vec::new();
        for cells in shapes.iter().flat_map(|shape| placements(shape, size)) {
            let is_view_of = |known: &Vec<u8>| {
                let has_view = |view: Symmetry| {
                    cells.iter().all(|&cell| known.contains(&(view.source(size, cell.into()) as u8)))
                };
                known.len() == cells.len() && Symmetry::eight_of(size).into_iter().any(has_view)
            };
            if patterns.len() < Self::MAX_USUAL_COUNT && !patterns.iter().any(is_view_of) {
                patterns.push(cells);
            }
        }
        Self(patterns)
    }
}

/// Each is the lengths of its rows, which start in one column.
const SMALL_BOARD_SHAPES: &[&[usize]] = &[&[3, 3], &[4, 2], &[3, 2, 1], &[4], &[2, 2]];
/// A long game meets so many boards that only small tables are filled.
const LARGE_BOARD_SHAPES: &[&[usize]] = &[&[5], &[3, 2], &[2, 2]];

/// As it is and transposed, wherever it fits.
fn placements(shape: &[usize], size: Size) -> impl Iterator<Item = Vec<u8>> {
    let offsets =
        shape.iter().enumerate().flat_map(|(row, &length)| (0..length).map(move |column| (row, column)));
    let corners = [false, true]
        .into_iter()
        .flat_map(move |is_transposed| (0..size.cells()).map(move |corner| (is_transposed, corner)));
    corners.filter_map(move |(is_transposed, corner)| {
        let cell = |(down, across): (usize, usize)| {
            let (down, across) = if is_transposed { (across, down) } else { (down, across) };
            let (row, column) = (corner / size.columns() + down, corner % size.columns() + across);
            (row < size.rows() && column < size.columns()).then_some((row * size.columns() + column) as u8)
        };
        offsets.clone().map(cell).collect()
    })
}

impl FromStr for Patterns {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text, Size::CLASSIC)
    }
}

pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty())
}

fn parse_pattern(word: &str, board_cells: usize) -> Result<Vec<u8>, Error> {
    let cell = |digit: char| Some(digit.to_digit(32).filter(|&cell| (cell as usize) < board_cells)? as u8);
    let Some(cells) = word.chars().map(cell).collect::<Option<Vec<_>>>() else {
        let names = Patterns::NAMED.map(|(name, _)| name).join(", ");
        let last = char::from_digit(board_cells as u32 - 1, 32).unwrap_or('v');
        return Err(Error(format!(
            "{word:?} is neither cells from 0 to {last}, as in 012345, nor one of {names}"
        )));
    };
    if cells.len() > Patterns::MAX_CELLS {
        return Err(Error(format!("the pattern {word} has more than {} cells", Patterns::MAX_CELLS)));
    }
    if (1..cells.len()).any(|place| cells[..place].contains(&cells[place])) {
        return Err(Error(format!("the pattern {word} names a cell twice")));
    }
    Ok(cells)
}

impl fmt::Display for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |cells: &Vec<u8>| {
            cells.iter().filter_map(|&cell| char::from_digit(cell.into(), 32)).collect::<String>()
        };
        f.write_str(&self.0.iter().map(word).collect::<Vec<_>>().join(","))
    }
}

impl TryFrom<String> for Patterns {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        Self::of(words(&text), Grid::MAX_CELLS)
    }
}

impl From<Patterns> for String {
    fn from(patterns: Patterns) -> Self {
        patterns.to_string()
    }
}
