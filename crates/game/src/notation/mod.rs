//! Reads a board in every spelling that docs/command-line.md lists.

mod cells;

use std::str::FromStr;

use crate::{Board, BoardError, Size, parse_tile, text::excerpt};

/// Far above any drawn 8×8 grid.
const MAX_TEXT_BYTES: usize = 64 * 1024;

impl Board {
    /// Reads a board in any common spelling: rows of values (typed, drawn, CSV, or a nested list), one flat
    /// list of values, or a string of base-36 ranks. The last two have no shape of their own: they take
    /// `size` if it is given and are otherwise square.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, BoardError> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(BoardError(format!("a board is at most {} KiB of text", MAX_TEXT_BYTES / 1024)));
        }
        let board = match cells::split(text)?.as_slice() {
            [] => Err(BoardError(
                "there is no board: write one like \"2 2 0 0/0 4 0 0/0 0 0 0/0 0 0 8\"".into(),
            )),
            [row] if row.len() == 1 => from_rank_digits(&row[0], size),
            [row] if is_grouped_digits(row) || size.is_some_and(|size| is_a_group_a_row(row, size)) => {
                from_rank_digits(&row.concat(), size)
            }
            [row] => from_cells(&row.chunks(flat_size(row.len(), size)?.columns()).collect::<Vec<_>>()),
            rows if rows.iter().all(|row| row.len() == 1) && is_grouped_digits(&rows.concat()) => {
                from_rank_digits(&rows.concat().concat(), size)
            }
            rows => from_cells(rows),
        }?;
        match size {
            Some(size) if size != board.size() => {
                Err(BoardError(format!("the board is {}, but the size given is {size}", board.size())))
            }
            _ => Ok(board),
        }
    }

    /// Builds a board from the tiles' values, row by row, with 0 for an empty cell.
    pub fn from_rows(rows: &[impl AsRef<[u64]>]) -> Result<Self, BoardError> {
        from_cells(
            &rows
                .iter()
                .map(|row| row.as_ref().iter().map(u64::to_string).collect())
                .collect::<Vec<Vec<_>>>(),
        )
    }
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        Self::parse(text, None)
    }
}

/// `3340 0000 0000 0000` is ranks, a row to a group; `1024 2048 4096 8192` is the values of a 2×2 board.
fn is_grouped_digits(groups: &[String]) -> bool {
    let is_value = |group: &String| !group.starts_with('0') && parse_tile(group).is_ok();
    let is_row =
        |group: &String| group.len() == groups.len() && group.bytes().all(|b| b.is_ascii_alphanumeric());
    groups.len() > 2 && groups.iter().all(is_row) && !groups.iter().all(is_value)
}

fn is_a_group_a_row(groups: &[String], size: Size) -> bool {
    groups.len() == size.rows() && groups.iter().all(|group| group.len() == size.columns())
}

fn flat_size(cells: usize, size: Option<Size>) -> Result<Size, BoardError> {
    let side = cells.isqrt();
    match size {
        Some(size) if size.cells() == cells => Ok(size),
        Some(size) => Err(BoardError(format!("a {size} board has {} cells, not {cells}", size.cells()))),
        None => Size::new(side, side).ok().filter(|size| size.cells() == cells).ok_or_else(|| {
            BoardError(format!(
                "{cells} cells in one row make no square board from 2x2 to 8x8: a 4x4 board has 16, \
                 and \"/\" splits rows"
            ))
        }),
    }
}

fn from_rank_digits(word: &str, size: Option<Size>) -> Result<Board, BoardError> {
    let after_prefix = word.strip_prefix("0x").or_else(|| word.strip_prefix("0X"));
    // "x" is a digit too, so "0x" is a prefix only where the rest is a whole board.
    let digits = after_prefix.filter(|rest| flat_size(rest.len(), size).is_ok()).unwrap_or(word);
    let not_a_board = |cause| BoardError(format!("{} is not a board of exponents: {cause}", excerpt(word)));
    if after_prefix.is_some_and(|rest| rest != digits) && size.is_none() {
        return Err(not_a_board(format!(
            "it has {} digits after 0x, and a 4x4 board has 16",
            word.len() - 2
        )));
    }
    // Most short words are base-36 digits too: "null" would be a 2×2 board, and "undefined" a 3×3 one.
    if size.is_none() && digits.contains(|c: char| matches!(c, 'i'..='z' | 'I'..='Z')) && digits.len() <= 16 {
        return Err(not_a_board("letters past h count only if the size is given".into()));
    }
    let size = flat_size(digits.chars().count(), size).map_err(|error| not_a_board(error.0))?;
    let rank = |(cell, digit): (usize, char)| {
        let (row, column) = (cell / size.columns() + 1, cell % size.columns() + 1);
        let cause = || format!("row {row}, cell {column}: {digit:?} is not a digit or a letter");
        digit.to_digit(36).map(|rank| rank as u8).ok_or_else(|| not_a_board(cause()))
    };
    Board::from_ranks(size, &digits.chars().enumerate().map(rank).collect::<Result<Vec<_>, _>>()?)
}

fn from_cells(rows: &[impl AsRef<[String]>]) -> Result<Board, BoardError> {
    let columns = rows.first().map_or(0, |row| row.as_ref().len());
    let mut ranks = Vec::new();
    for (row_number, row) in (1..).zip(rows.iter().map(AsRef::as_ref)) {
        for (cell_number, cell) in (1..).zip(row) {
            let named = |error| BoardError(format!("row {row_number}, cell {cell_number}: {error}"));
            ranks.push(parse_cell(cell).map_err(named)?);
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

fn parse_cell(cell: &str) -> Result<u8, BoardError> {
    // NumPy and spreadsheets print whole numbers as "2." or "2.0".
    let whole = match cell.split_once('.') {
        Some((whole, fraction)) if !whole.is_empty() && fraction.bytes().all(|b| b == b'0') => whole,
        _ => cell,
    };
    if cells::is_empty_mark(whole) {
        return Ok(0);
    }
    // NumPy turns to "2.048e+03" once the values lie far apart.
    match whole.parse::<f64>() {
        Ok(0.0) => Ok(0),
        Ok(value) if whole.contains(['e', 'E']) => parse_tile(&value.to_string()),
        _ => parse_tile(whole),
    }
}
