//! Splits a board's text into rows of cells, dropping what is only decoration.

use crate::{BoardError, parse_tile, text::lines};

const BARS: [char; 4] = ['|', '│', '┃', '║'];

pub(super) fn is_empty_mark(cell: &str) -> bool {
    matches!(cell, "" | "." | "-" | "_" | "·" | "–" | "—" | "null" | "None")
}

pub(super) fn split(text: &str) -> Result<Vec<Vec<String>>, BoardError> {
    let text = text.replace(['"', '\'', '“', '”', '‘', '’'], "");
    let mut lines: Vec<&str> = lines(&text).filter(|line| !is_blank(line)).collect();
    drop_caption(&mut lines);
    lines.retain(|line| !is_decoration(line));
    let titles = (0..lines.len().saturating_sub(1))
        .take_while(|&index| is_title(lines[index], &lines[index + 1..]))
        .count();
    lines.drain(..titles);
    if titles > 0
        && lines.len() > 1
        && split_row(lines[0]).iter().all(String::is_empty)
        && lines.len() == split_row(lines[0]).len() + 1
    {
        // A spreadsheet's blank line under the title, which would make a square board one row too tall.
        lines.remove(0);
    }
    let body = lines.join("\n");
    if body.contains(['[', '(']) {
        return split_list(&body);
    }
    let mut rows: Vec<_> = body.split(['\n', '/']).filter(|row| !is_blank(row)).map(split_row).collect();
    // Tabs left on an otherwise blank line, in a board that is not split by tabs, are no row.
    if rows.len() > 1 && !lines.iter().any(|line| line.contains('\t') && !line.trim().is_empty()) {
        rows = body.split(['\n', '/']).filter(|row| !row.trim().is_empty()).map(split_row).collect();
    }
    Ok(rows)
}

/// Words under a drawn grid's closing rule, such as the score.
fn drop_caption(lines: &mut Vec<&str>) {
    let is_caption = |line: &&str| line.trim_start().starts_with(char::is_alphabetic) && !line.contains(BARS);
    if let Some(rule) = lines.iter().rposition(|line| is_decoration(line))
        && lines[..rule].last().is_some_and(|row| row.trim_start().starts_with(BARS))
        && lines[rule + 1..].iter().all(is_caption)
    {
        lines.truncate(rule);
    }
}

/// Tabs alone are a spreadsheet's row of empty cells, so they are not blank.
fn is_blank(line: &str) -> bool {
    line.trim().is_empty() && !line.contains('\t')
}

/// A drawn grid's horizontal rule, or a Markdown fence. `- - - -` is a row of empty cells instead.
fn is_decoration(line: &str) -> bool {
    let is_box = |c: char| ('\u{2500}'..='\u{257f}').contains(&c) && !BARS.contains(&c);
    let is_stroke = |c: char| is_box(c) || BARS.contains(&c) || c.is_whitespace() || "+-=_:".contains(c);
    let has_long_stroke =
        line.contains(is_box) || ["--", "==", "__", "+"].iter().any(|run| line.contains(run));
    line.trim_start().starts_with("```") || (has_long_stroke && line.chars().all(is_stroke))
}

/// A line of words, as opposed to a row with a slip or a label in it, which must be reported.
fn is_title(line: &str, below: &[&str]) -> bool {
    let cells = split_row(line);
    let is_tile = |cell: &&String| is_empty_mark(cell) || *cell == "0" || parse_tile(cell).is_ok();
    let tiles = cells.iter().filter(|cell| !cell.is_empty()).filter(is_tile).count();
    let width = below.last().map_or(0, |row| split_row(row).len());
    let is_nearly_a_row = tiles >= 2 && tiles + 1 >= width;
    let is_worded = |cell: &String| cell.contains(char::is_alphabetic) && !is_empty_mark(cell);
    let is_list = line.contains("[[") || line.contains("([");
    // Exponents, a row to a line.
    let is_exponents = cells.len() == 1 && below.iter().all(|row| row.trim().len() == cells[0].len());
    cells.iter().any(is_worded) && !is_nearly_a_row && !is_list && !is_exponents
}

/// The innermost brackets are the rows, so `array([[2, 0], [0, 4]], dtype=uint8)` needs no special case.
fn split_list(text: &str) -> Result<Vec<Vec<String>>, BoardError> {
    let (open, close) = if text.contains('[') { ('[', ']') } else { ('(', ')') };
    if text.matches(open).count() != text.matches(close).count() {
        return Err(BoardError(format!(
            "the brackets {open} and {close} do not match: is the list cut short?"
        )));
    }
    let rows = text.split(open).skip(1).filter_map(|rest| rest.split_once(close));
    Ok(rows.map(|(row, _)| split_row(row.replace('\n', " ").trim().trim_end_matches(','))).collect())
}

fn split_row(row: &str) -> Vec<String> {
    let mut fields: Vec<&str> = if row.contains(BARS) {
        let row = row.trim();
        // The frame's own bars have no cell outside them.
        row.strip_prefix(BARS).and_then(|inner| inner.strip_suffix(BARS)).unwrap_or(row).split(BARS).collect()
    } else if let Some(separator) = [';', ','].into_iter().find(|&separator| row.contains(separator)) {
        row.split(separator).collect()
    } else if row.contains('\t') && !row.split('\t').any(|field| field.trim().contains(' ')) {
        row.split('\t').collect()
    } else {
        row.split_whitespace().collect()
    };
    for field in &mut fields {
        // macroxue/2048-ai prints the newest tile as "> 2 <".
        *field = field.trim_matches(|c: char| c.is_whitespace() || c == '<' || c == '>');
    }
    // "2 0, 0 4" and "2,0; 0,4" group a flat list's rows with the outer separator.
    let is_group = |field: &&str| field.contains(|c: char| c.is_whitespace() || c == ',');
    if fields.iter().all(is_group) {
        return fields.into_iter().flat_map(split_row).collect();
    }
    fields.into_iter().map(String::from).collect()
}
