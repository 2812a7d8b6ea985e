//! Reads a board in every spelling that docs/command-line.md lists.
//!
//! No text may become a different board without a word. Only blank lines, borders and a list's code are passed over
//! in silence. Whatever else is skipped or assumed goes into the note, and a damaged row is refused.

mod cell;
mod exponents;
mod layout;
mod line;
mod literal;
mod margins;
mod near_json;
mod notes;
mod role;

use std::str::FromStr;

use self::{line::Row, notes::Notes};
use crate::{Board, BoardError, Size};

/// Far above any drawn 8×8 grid.
const MAX_TEXT_BYTES: usize = 64 * 1024;

/// A board that was read from text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The board.
    pub board: Board,
    /// What was assumed or skipped, such as `read as 3x4 (3 rows of 4)`. Show it to whoever gave the text.
    pub note: Option<String>,
}

impl Board {
    /// Reads a board in any common spelling: rows of values (typed, drawn, CSV, or a nested list), one flat
    /// list of values, or a string of base-36 ranks. The last two have no shape of their own: they take
    /// `size` if it is given and are otherwise square.
    ///
    /// ```
    /// let reading = twenty48_game::Board::read("2 2 4/0 8 0", None)?;
    /// assert_eq!(reading.board.rows(), [[2, 2, 4], [0, 8, 0]]);
    /// assert_eq!(reading.note.as_deref(), Some("read as 2x3 (2 rows of 3)"));
    /// # Ok::<(), twenty48_game::BoardError>(())
    /// ```
    pub fn read(text: &str, size: Option<Size>) -> Result<Reading, BoardError> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(BoardError(format!("a board is at most {} KiB of text", MAX_TEXT_BYTES / 1024)));
        }
        let mut notes = Notes::default();
        let rows = layout::rows(text, size, &mut notes)?;
        let board = match exponents::read(&rows, size, &mut notes) {
            Some(board) => board?,
            None => from_values(rows, size, &mut notes)?,
        };
        let shape = board.size();
        match size {
            Some(size) if size != shape => {
                return Err(BoardError(format!("the board is {shape}, but the size given is {size}")));
            }
            None if shape.rows() != shape.columns() => {
                notes.add(format!("read as {shape} ({} rows of {})", shape.rows(), shape.columns()));
            }
            _ => {}
        }
        Ok(Reading { board, note: notes.text() })
    }

    /// Builds a board from the tiles' values, row by row, with 0 for an empty cell.
    pub fn from_rows(rows: &[impl AsRef<[u64]>]) -> Result<Self, BoardError> {
        let spelled = rows.iter().map(|row| row.as_ref().iter().map(u64::to_string).collect());
        from_cells(&spelled.collect::<Vec<_>>())
    }
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        Ok(Self::read(text, None)?.board)
    }
}

fn from_values(mut rows: Vec<Row>, size: Option<Size>, notes: &mut Notes) -> Result<Board, BoardError> {
    if rows.is_empty() {
        return Err(BoardError(
            "there is no board: write one like \"2 2 0 0/0 4 0 0/0 0 0 0/0 0 0 8\"".into(),
        ));
    }
    if rows.iter().flatten().any(|cell| cell.contains(':')) {
        notes.add("ignored the flag after each colon".into());
    }
    if let [flat] = &rows[..] {
        let shape = layout::flat_size(flat.len(), size)?;
        notes.fold(shape, size);
        rows = flat.chunks(shape.columns()).map(Vec::from).collect();
    }
    from_cells(&rows).map_err(|error| BoardError(error.0 + &exponents::advice(&rows).unwrap_or_default()))
}

fn from_cells(rows: &[Row]) -> Result<Board, BoardError> {
    let columns = rows.first().map_or(0, Vec::len);
    let mut marks = rows.iter().flatten().filter(|cell| cell::is_empty(cell) || cell::is_weak_mark(cell));
    let only_mark = marks.next().filter(|&first| marks.all(|mark| mark == first));
    let mut ranks = Vec::new();
    for (row_number, row) in (1..).zip(rows) {
        for (cell_number, cell) in (1..).zip(row) {
            let named = |error| BoardError(format!("row {row_number}, cell {cell_number}: {error}"));
            ranks.push(if Some(cell) == only_mark { 0 } else { cell::rank(cell).map_err(named)? });
        }
        if row.len() != columns {
            let fault = if row.len() < columns { "missing" } else { "one too many" };
            return Err(BoardError(format!(
                "row {row_number}, cell {} is {fault}: row 1 has {columns} cells and row {row_number} has {}",
                row.len().min(columns) + 1,
                row.len()
            )));
        }
    }
    Board::from_ranks(Size::new(rows.len(), columns).map_err(|error| BoardError(error.0))?, &ranks)
}
