//! One line of a board's text, split into cells.

use super::cell;
use crate::{BoardError, text::excerpt};

pub(super) const BARS: [char; 4] = ['|', '│', '┃', '║'];

pub(super) type Row = Vec<String>;

pub(super) struct Line {
    /// From 1.
    pub number: usize,
    pub text: String,
    /// More than one where slashes split the line.
    pub rows: Vec<Row>,
}

impl Line {
    pub fn new(number: usize, text: &str) -> Self {
        // A spreadsheet's "n/a" is one cell.
        let slashes = text.match_indices('/').map(|(at, _)| at);
        let splits = |&at: &usize| {
            !text.get(at.wrapping_sub(1)..at + 2).is_some_and(|word| word.eq_ignore_ascii_case("n/a"))
        };
        let mut start = 0;
        let pieces = slashes
            .filter(splits)
            .chain([text.len()])
            .map(|end| &text[std::mem::replace(&mut start, end + 1)..end]);
        let pieces = pieces.filter(|piece| !piece.trim().is_empty() || piece.contains('\t'));
        Self { number, text: text.into(), rows: pieces.map(|piece| split(piece).concat()).collect() }
    }

    /// For a line that is the whole board: `2 0, 0 4` and `2,0; 0,4` are two rows.
    pub fn groups(&self) -> Vec<Row> {
        if self.rows.len() == 1 { split(self.text.trim_matches('/')) } else { self.rows.clone() }
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().flatten().map(String::as_str)
    }

    pub fn width(&self) -> usize {
        self.rows.first().map_or(0, Vec::len)
    }

    pub fn has_bars(&self) -> bool {
        self.text.contains(BARS)
    }

    /// It starts and ends with a bar, which then has no cell outside it.
    pub fn is_framed(&self) -> bool {
        self.text.trim().starts_with(BARS) && self.text.trim().ends_with(BARS)
    }

    pub fn has_words(&self) -> bool {
        self.cells().any(cell::is_word)
    }

    /// Drawn as a grid's horizontal border is, or a Markdown fence. `- - - -` is not.
    pub fn is_strokes(&self) -> bool {
        let is_box = |c: char| ('\u{2500}'..='\u{257f}').contains(&c) && !BARS.contains(&c);
        let is_stroke =
            |c: char| is_box(c) || BARS.contains(&c) || c.is_whitespace() || "+-=_:./\\".contains(c);
        let has_long_stroke = self.text.contains(is_box)
            || ["--", "==", "__", "+", "|-|"].iter().any(|run| self.text.contains(run));
        let is_fence = self.text.trim().strip_prefix("```").is_some_and(|tag| !tag.trim().contains(' '));
        is_fence || (has_long_stroke && self.text.chars().all(is_stroke))
    }

    pub fn as_second_board(&self) -> BoardError {
        BoardError(format!(
            "{} starts a second board: give one board, with no words between its rows",
            self.name()
        ))
    }

    /// As messages name it.
    pub fn name(&self) -> String {
        format!("line {} ({})", self.number, excerpt(self.text.trim()))
    }
}

/// Splits at the outermost separator: into one row of cells, or into groups that have cells of their own.
fn split(row: &str) -> Vec<Row> {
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
    if fields.iter().all(|field| field.contains(|c: char| c.is_whitespace() || c == ',')) {
        return fields.into_iter().map(|group| split(group).concat()).collect();
    }
    vec![fields.into_iter().map(String::from).collect()]
}
