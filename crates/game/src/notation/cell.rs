//! How one cell is spelled.

use crate::{Board, BoardError, parse_tile, tile_value};

/// A zero, nothing, or a mark that can mean nothing else.
pub(super) fn is_empty(cell: &str) -> bool {
    cell.chars().all(|c| "._-·–—".contains(c))
        || matches!(cell, "null" | "None")
        || cell.parse::<f64>() == Ok(0.0)
}

/// A mark that may be a typing error too. It is an empty cell only on a board that has no other mark for one.
pub(super) fn is_weak_mark(cell: &str) -> bool {
    matches!(cell, "x" | "X" | "×" | "*")
}

pub(super) fn is_cell(text: &str) -> bool {
    is_weak_mark(text) || rank(text).is_ok()
}

pub(super) fn is_word(text: &str) -> bool {
    text.contains(|c: char| c.is_alphabetic() || c == '[') && !is_cell(text)
}

pub(super) fn rank(cell: &str) -> Result<u8, BoardError> {
    // Some programs print whether each tile has merged, as in "256:0".
    let cell = cell.strip_suffix(":0").or(cell.strip_suffix(":1")).unwrap_or(cell);
    if is_empty(cell) {
        return Ok(0);
    }
    if let Some(rank) = abbreviated(cell) {
        return Ok(rank);
    }
    // NumPy and spreadsheets print "2.", "2.0" or "2.048e+03".
    match cell.parse::<f64>() {
        Ok(value) if cell.contains(['.', 'e', 'E']) => {
            parse_tile(&value.to_string()).or_else(|_| parse_tile(cell))
        }
        _ => parse_tile(cell),
    }
}

/// 32768 is `32K` or `33K`, and 65536 is `64K`, `65K` or `66K`.
fn abbreviated(cell: &str) -> Option<u8> {
    let (count, power) = match cell.strip_suffix(['k', 'K']) {
        Some(count) => (count, 1),
        None => (cell.strip_suffix('M')?, 2),
    };
    let count = u64::from(count.parse::<u16>().ok().filter(|&count| count > 0)?);
    let (binary, decimal) = (1024u64.pow(power), 1000u64.pow(power));
    (10 * power as u8..=Board::MAX_RANK).find(|&rank| {
        let value = tile_value(rank);
        [value / binary, value / decimal, (value + decimal / 2) / decimal].contains(&count)
    })
}

/// Turns `1,024` into `1024`. No tile's last three digits are a tile, so these cannot be two cells.
pub(super) fn join_thousands(text: &str) -> String {
    let mut joined = String::new();
    let mut rest = text;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let (before, number) = rest.split_at(start);
        let (digits, after) = grouped_tile(number).unwrap_or_else(|| {
            let (digits, after) = split_digits(number);
            (digits.into(), after)
        });
        joined.extend([before, &digits]);
        rest = after;
    }
    joined + rest
}

/// The tile with grouped digits that the text starts with, and what follows it.
fn grouped_tile(text: &str) -> Option<(String, &str)> {
    let (first, mut rest) = split_digits(text);
    let mut digits = (first.len() <= 3 && !first.starts_with('0')).then(|| first.to_string())?;
    // The largest tile has five groups.
    for _ in 1..5 {
        let group;
        (group, rest) = split_digits(rest.strip_prefix([',', '.', '\'', '’', '\u{a0}', '\u{202f}'])?);
        digits += Some(group).filter(|group| group.len() == 3)?;
        if parse_tile(&digits).is_ok() && !rest.starts_with(char::is_alphabetic) {
            return Some((digits, rest));
        }
    }
    None
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
}
