use std::{fmt, str::FromStr};

use crate::{RulesError, text::excerpt};

/// The shape of a board: 2 to 8 rows by 2 to 8 columns. Written `4` or `3x5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u8,
    columns: u8,
}

impl Size {
    /// The original game's 4×4.
    pub const CLASSIC: Self = Self { rows: 4, columns: 4 };
    /// The fewest rows or columns.
    pub const MIN_SIDE: usize = 2;
    /// The most rows or columns.
    pub const MAX_SIDE: usize = 8;
    /// The cells of the largest board.
    pub const MAX_CELLS: usize = Self::MAX_SIDE * Self::MAX_SIDE;

    /// Checks that both sides are from 2 to 8.
    pub fn new(rows: usize, columns: usize) -> Result<Self, RulesError> {
        let sides = Self::MIN_SIDE..=Self::MAX_SIDE;
        if sides.contains(&rows) && sides.contains(&columns) {
            Ok(Self { rows: rows as u8, columns: columns as u8 })
        } else {
            Err(RulesError(format!("a board has 2 to 8 rows and 2 to 8 columns, not {rows}x{columns}")))
        }
    }

    /// The number of rows.
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The number of columns.
    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    /// The number of cells.
    pub const fn cells(self) -> usize {
        self.rows() * self.columns()
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::CLASSIC
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for Size {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (rows.trim().parse(), columns.trim().parse()) {
            (Ok(rows), Ok(columns)) => Self::new(rows, columns),
            _ => Err(RulesError(format!("{} is not a size: write 4, or 3x5 for 3 rows of 5", excerpt(text)))),
        }
    }
}
