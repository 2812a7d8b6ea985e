//! Boards that a program has printed as data: JSON, or Python's and NumPy's near-JSON.

use std::ops::Range;

use serde_json::Value;

use super::{
    cell,
    line::{Line, Row},
    near_json::{self, CALL},
    notes::Notes,
};
use crate::{BoardError, text};

/// A whole list or object, with the rows in it.
struct Literal {
    place: Range<usize>,
    rows: Result<Vec<Row>, BoardError>,
    /// The field of an object that holds the rows.
    field: Option<String>,
}

/// `None` unless the text's tiles are all in brackets.
pub(super) fn rows(text: &str, notes: &mut Notes) -> Option<Result<Vec<Row>, BoardError>> {
    let mut literals = literals(text);
    if literals.is_empty() {
        return None;
    }
    // Each literal leaves its line ends, and a mark on its first and last line.
    let (mut around, mut end, mut first_lines) = (String::new(), 0, Vec::new());
    for Literal { place, .. } in &literals {
        around += &text[end..place.start];
        around += &format!("\0{}\0", "\n".repeat(text[place.clone()].matches('\n').count()));
        first_lines.push(1 + text[..place.start].matches('\n').count());
        end = place.end;
    }
    around += &text[end..];
    let mut skipped = Vec::new();
    for (number, written) in (1..).zip(around.split('\n')) {
        let line = Line::new(number, written.replace('\0', " ").trim().trim_matches(','));
        if line.is_strokes() || line.cells().all(str::is_empty) {
            continue;
        } else if are_tiles(&line.rows) {
            return None;
        }
        // Such as `array(` and `dtype=uint8)`.
        let is_code =
            written.contains('\0') && !line.cells().any(|cell| cell::rank(cell).is_ok_and(|rank| rank > 0));
        skipped.extend((!is_code).then_some(line));
    }
    skipped.iter().for_each(|line| notes.skip(line));
    if let Some(field) = literals[0].field.as_deref().filter(|&field| field != "board") {
        notes.add(format!("took the field {} for the board", text::excerpt(field)));
    }

    // Several lists are one board if each is a row, and they are evenly spaced.
    let gap = |index: usize| first_lines[index] - first_lines[index - 1];
    let is_row = |index: usize| literals[index].rows.as_ref().map_or(true, |rows| rows.len() == 1);
    if let Some(second) =
        (1..literals.len()).find(|&index| !is_row(index) || !is_row(0) || gap(index) != gap(1))
    {
        let written = text::lines(&text[literals[second].place.clone()]).next().unwrap_or_default();
        return Some(Err(Line::new(first_lines[second], written).as_second_board()));
    }
    Some(
        literals
            .drain(..)
            .map(|literal| literal.rows)
            .collect::<Result<Vec<_>, _>>()
            .map(|rows| rows.concat()),
    )
}

fn are_tiles(rows: &[Row]) -> bool {
    let cells = || rows.iter().flatten();
    cells().count() > 1 && 2 * cells().filter(|cell| cell::is_cell(cell)).count() > cells().count()
}

/// Those that hold tiles, or that are all there is.
fn literals(text: &str) -> Vec<Literal> {
    let openers: &[char] = if text.contains(['[', '{']) { &['[', '{'] } else { &['('] };
    let (mut literals, mut end) = (Vec::new(), 0);
    while let Some(start) = text[end..].find(openers).map(|offset| end + offset) {
        let parsed = near_json::parse(&text[start..]);
        end = start + parsed.length;
        let written = &text[start..end];
        let field = parsed.value.as_ref().ok().and_then(board_field).map(|(name, _)| name.clone());
        let rows = parsed.value.map_err(BoardError).and_then(|value| rows_in(&value, written));
        let is_wanted = written.trim() == text.trim()
            || rows.as_ref().map_or(written.matches(['[', '{']).count() > 1, |rows| are_tiles(rows));
        if is_wanted {
            let cut = || BoardError("the brackets do not match: is the list cut short?".into());
            let rows = if parsed.is_closed { rows } else { Err(cut()) };
            literals.push(Literal { place: start..end, rows, field });
        }
    }
    literals
}

fn rows_in(value: &Value, written: &str) -> Result<Vec<Row>, BoardError> {
    let fault = |cause: &str| Err(BoardError(cause.into()));
    match unwrapped(value) {
        Value::Object(_) => match board_field(value) {
            Some((_, board)) => rows_in(board, &spelt(board)),
            None => fault("the object has no field called \"board\""),
        },
        Value::Array(items) if items.iter().any(|item| unwrapped(item).is_array()) => {
            let row = |item| match unwrapped(item) {
                Value::Array(cells) if cells.iter().all(|cell| unwrapped(cell).is_array()) => None,
                Value::Array(cells) => Some(cells.iter().map(spelt).collect()),
                cell => Some(vec![spelt(cell)]),
            };
            items
                .iter()
                .map(row)
                .collect::<Option<_>>()
                .map_or(fault("the list holds no rows of tiles: give one board"), Ok)
        }
        Value::Array(cells) if !cells.iter().any(|cell| spelt(cell).contains([' ', ';', '/', '|'])) => {
            Ok(vec![cells.iter().map(spelt).collect()])
        }
        // Rows in a string, or as MATLAB writes them.
        Value::Array(_) => {
            let inner = written.replace(['[', ']', '(', ')', '"', '\'', '\n'], " ");
            Ok(Line::new(1, inner.trim().trim_end_matches(',')).groups())
        }
        // TDL2048 prints its integer in brackets.
        Value::String(digits) if written.starts_with('[') && digits.len() == 16 => {
            Ok(vec![vec![format!("0x{digits}")]])
        }
        text => Ok(Line::new(1, &spelt(text).replace('\n', "/")).groups()),
    }
}

/// The one called `board`, or else the only list.
fn board_field(value: &Value) -> Option<(&String, &Value)> {
    let fields = unwrapped(value).as_object()?;
    let mut lists = fields.iter().filter(|(_, field)| unwrapped(field).is_array());
    fields.get_key_value("board").or(lists.next().filter(|_| lists.next().is_none()))
}

/// A call stands for its first argument, and a list of one for that one.
fn unwrapped(value: &Value) -> &Value {
    match value {
        Value::Object(fields) if fields.contains_key(CALL) => unwrapped(&fields[CALL][0]),
        Value::Array(items) if items.len() == 1 => unwrapped(&items[0]),
        _ => value,
    }
}

fn spelt(value: &Value) -> String {
    let value = unwrapped(value);
    value.as_str().map_or_else(|| value.to_string(), |text| text.trim().into())
}
