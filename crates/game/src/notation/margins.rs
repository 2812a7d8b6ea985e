//! Rows and columns that stand beside a board, and are no part of it.

use super::{cell, line::Row, notes::Notes};
use crate::Size;

/// pandas numbers the columns, and mostly the rows too. No board has a 1 in it.
pub(super) fn drop_numbers(rows: &mut Vec<Row>, notes: &mut Notes) {
    let [heading, board @ ..] = &mut rows[..] else { return };
    if board.len() < 2 || !is_count(heading.iter().skip_while(|cell| cell.is_empty())) {
        return;
    }
    if is_count(board.iter().filter_map(|row| row.first())) {
        board.iter_mut().for_each(|row| drop(row.drain(..row.len().min(1))));
    }
    rows.remove(0);
    notes.add("skipped the numbers of the columns, and any of the rows".into());
}

fn is_count<'a>(cells: impl Iterator<Item = &'a String>) -> bool {
    let numbers = Vec::from_iter(cells.map(|cell| cell.parse().ok()));
    numbers.len() > 1
        && [0, 1].into_iter().any(|first| (first..).zip(&numbers).all(|(n, own)| *own == Some(n)))
}

/// A separator at the end or start of every row is no cell if the size, or another mark for empty cells, says so.
/// A board that is square with that column keeps it.
pub(super) fn drop_outer_separators(rows: &mut [Row], size: Option<Size>, notes: &mut Notes) {
    let has_other_mark =
        rows.iter().flatten().any(|cell| !cell.is_empty() && !matches!(cell::rank(cell), Ok(1..)));
    for end in ["ends", "starts"] {
        let width = rows[0].len();
        let column = if end == "ends" { width.saturating_sub(1) } else { 0 };
        let is_blank =
            rows.iter().all(|row| row.len() == width && row.get(column).is_some_and(String::is_empty));
        if !is_blank {
            continue;
        }
        if size.map_or(has_other_mark && rows.len() != width, |size| size.columns() < width) {
            rows.iter_mut().for_each(|row| drop(row.remove(column)));
            notes.add(format!("ignored the separator that {end} each row"));
        } else if has_other_mark || rows.iter().flatten().filter(|cell| cell.is_empty()).count() == rows.len()
        {
            notes.add(format!("read the separator that {end} each row as an empty cell"));
        }
    }
}
