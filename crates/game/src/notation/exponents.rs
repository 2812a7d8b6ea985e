//! Boards written as one base-36 digit a cell.

use super::{cell, layout::flat_size, line::Row, notes::Notes};
use crate::{Board, BoardError, Size, text::excerpt, tile_value};

/// The letter h, and the largest tile of a 4×4 game.
const LARGEST_USUAL_RANK: u8 = 17;

/// `None` where the rows hold the tiles' values instead.
pub(super) fn read(rows: &[Row], size: Option<Size>, notes: &mut Notes) -> Option<Result<Board, BoardError>> {
    if rows.len() > 1 && rows.iter().any(|row| row.len() > 1) {
        return None;
    }
    let groups = rows.concat();
    if let [word] = &groups[..] {
        return Some(from_digits(word, size, notes));
    }
    // "3340 0000 0000 0000" is a row to a group, but "1024 2048 4096 8192" is the values of a 2×2 board.
    let values = groups.iter().filter(|group| !group.starts_with('0') && cell::is_cell(group)).count();
    let is_row =
        |group: &String| group.len() == groups[0].len() && group.bytes().all(|b| b.is_ascii_alphanumeric());
    let shape = Size::new(groups.len(), groups.first()?.len()).ok().filter(|_| groups.iter().all(is_row))?;
    let is_square = shape.rows() == shape.columns() && shape.rows() > 2;
    if size != Some(shape) && !(is_square && values < groups.len()) {
        return None;
    }
    if 2 * values >= groups.len() {
        notes.add("read each digit as an exponent, a row to a group".into());
    }
    Some(from_digits(&groups.concat(), size.map(|_| shape), notes))
}

fn from_digits(word: &str, size: Option<Size>, notes: &mut Notes) -> Result<Board, BoardError> {
    let not_a_board = |cause| BoardError(format!("{} is not a board of exponents: {cause}", excerpt(word)));
    let integer = word.strip_prefix("0x").or_else(|| word.strip_prefix("0X"));
    let digits = &integer.map_or(word.into(), |digits| of_integer(digits, size, notes));
    if digits.matches(['f', 'F']).count() > 2 {
        notes.add("read each f as 32768, though a tablebase means a wall by it".into());
    }
    // Most short words are base-36 digits too: "null" would be a 2×2 board, and an "o" may be meant for a 0.
    let unusual =
        |digit: char| Some((digit, digit.to_digit(36)? as u8)).filter(|found| found.1 > LARGEST_USUAL_RANK);
    if let Some((letter, rank)) = digits.chars().find_map(unusual) {
        if size.is_none() && digits.len() <= Size::CLASSIC.cells() {
            return Err(not_a_board("letters past h count only if the size is given".into()));
        }
        notes.add(format!("read the letter {letter} as the tile {}", tile_value(rank)));
    }
    let could_be_values =
        digits.chars().all(|digit| "0248".contains(digit)) && digits.contains(['2', '4', '8']);
    if could_be_values && integer.is_none() {
        notes.add("read each digit as an exponent, so 2 is the tile 4".into());
    }
    let stray = digits.chars().find(|digit| !digit.is_ascii_alphanumeric());
    let shape = flat_size(digits.chars().count(), size).map_err(|error| {
        not_a_board(stray.map_or(error.0, |digit| format!("{digit:?} is not a digit or a letter")))
    })?;
    notes.fold(shape, size);
    let rank = |(cell, digit): (usize, char)| {
        let (row, column) = (cell / shape.columns() + 1, cell % shape.columns() + 1);
        let cause = || format!("row {row}, cell {column}: {digit:?} is not a digit or a letter");
        digit.to_digit(36).map(|rank| rank as u8).ok_or_else(|| not_a_board(cause()))
    };
    Board::from_ranks(shape, &digits.chars().enumerate().map(rank).collect::<Result<Vec<_>, _>>()?)
}

/// An integer is printed without its leading zeros, and does not say which corner comes first.
fn of_integer(digits: &str, size: Option<Size>, notes: &mut Notes) -> String {
    let cells = size.unwrap_or_default().cells();
    if digits.len() < cells {
        notes.add(format!("put zeros in front, to make {cells} digits"));
    }
    let digits = format!("{digits:0>cells$}");
    let turned = String::from_iter(digits.chars().rev());
    notes.add(format!(
        "took the first digit for the top left cell (nneonneo and TDL2048 put that last: give theirs as {turned})"
    ));
    digits
}

/// What to add to the refusal of rows of small numbers, of which several are no tiles.
pub(super) fn advice(rows: &[Row]) -> Option<String> {
    let cells = rows.concat();
    let digit = |cell: &String| {
        let rank = if cell::is_empty(cell) { 0 } else { cell.parse().ok()? };
        char::from_digit(rank, u32::from(LARGEST_USUAL_RANK) + 1)
    };
    let digits: String = cells.iter().map(digit).collect::<Option<_>>()?;
    let size = Size::new(rows.len(), rows.first()?.len()).ok().filter(|size| size.cells() == cells.len())?;
    let with_size =
        if size.rows() == size.columns() { String::new() } else { format!(" with the size {size}") };
    (cells.iter().filter(|cell| !cell::is_cell(cell)).count() > 1)
        .then(|| format!(". These look like exponents: if they are, give them as {digits}{with_size}"))
}
