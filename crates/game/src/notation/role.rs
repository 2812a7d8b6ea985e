//! Tells a board's rows from the lines around them.

use super::{
    cell,
    line::{BARS, Line},
};
use crate::Size;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Blank,
    Border,
    /// Strokes that could be a row of empty cells, on a board that marks those in another way.
    DoubtfulBorder,
    /// A title or a caption.
    Words,
    Row,
}

pub(super) fn roles(lines: &[Line], size: Option<Size>) -> Vec<Role> {
    let style = Style::of(lines);
    let mut roles: Vec<_> = lines.iter().map(|line| style.role(line)).collect();
    let rows: Vec<_> = (0..lines.len()).filter(|&index| roles[index] == Role::Row).collect();
    match rows[..] {
        // GNOME 2048 saves the size, the rows and the score.
        [first, ref board @ .., last] if is_size(&lines[first], board, lines) && lines[last].width() == 1 => {
            (roles[first], roles[last]) = (Role::Words, Role::Words);
        }
        // A spreadsheet's blank line under its title, or Markdown's blank header, makes the board one row too tall.
        [first, ref board @ ..]
            if lines[first].cells().all(str::is_empty)
                && board.len() == size.map_or(lines[first].width(), Size::rows)
                && if lines[first].has_bars() {
                    roles[first..].iter().filter(|&&role| role == Role::Border).count() < board.len()
                        && roles[first + 1] == Role::Border
                } else {
                    roles[..first].contains(&Role::Words)
                } =>
        {
            roles[first] = Role::Words;
        }
        _ => {}
    }
    roles
}

fn is_size(line: &Line, board: &[usize], lines: &[Line]) -> bool {
    board.first().is_some_and(|&top| line.rows == [[board.len(), lines[top].width()].map(|n| n.to_string())])
}

/// How the lines that are plainly rows are written. The others are held against it.
struct Style<'a> {
    width: usize,
    has_bars: bool,
    has_tabs: bool,
    empty_marks: Vec<&'a str>,
    /// Exponents may be letters, so their rows are known by their likeness to this one.
    exponents: Option<&'a Line>,
}

impl<'a> Style<'a> {
    fn of(lines: &'a [Line]) -> Self {
        let written = || lines.iter().filter(|line| !line.text.trim().is_empty() && !line.is_strokes());
        let plain = || written().filter(|line| !line.has_words());
        let width = plain().map(Line::width).max().unwrap_or(0);
        let is_digits = |line: &&Line| {
            let length = line.cells().next().map_or(0, str::len);
            line.text.contains(|c: char| c.is_ascii_digit())
                && line.cells().all(|cell| cell.len() == length && cell.chars().all(char::is_alphanumeric))
        };
        let exponents = written().filter(is_digits).max_by_key(|line| line.text.trim().len());
        let is_mark = |cell: &&str| cell::is_empty(cell) || cell::is_weak_mark(cell);
        let mut empty_marks: Vec<_> = plain().flat_map(Line::cells).filter(is_mark).collect();
        empty_marks.sort_unstable();
        empty_marks.dedup();
        Self {
            width,
            has_bars: plain().any(Line::has_bars),
            has_tabs: written().any(|line| line.text.contains('\t')),
            empty_marks,
            exponents: exponents.or_else(|| written().next_back()).filter(|_| width < 2),
        }
    }

    fn role(&self, line: &Line) -> Role {
        // Tabs alone are a spreadsheet's row of empty cells.
        if line.rows.is_empty() || (line.text.trim().is_empty() && !self.has_tabs) {
            Role::Blank
        } else if line.is_strokes() {
            self.role_of_strokes(line)
        } else if line.has_words() && !self.is_shaped_like_a_row(line) {
            Role::Words
        } else {
            Role::Row
        }
    }

    fn role_of_strokes(&self, line: &Line) -> Role {
        // Long strokes between bars are a table's rule, unless the board is known to mark empty cells so.
        let may_be_mark = |run: &str| {
            cell::is_empty(run) && (run.len() <= 2 || !line.has_bars() || self.empty_marks.contains(&run))
        };
        let runs = || line.text.split(|c: char| c.is_whitespace() || c == '/' || BARS.contains(&c));
        let mark = line.cells().next().unwrap_or_default();
        let is_the_mark =
            |cell| self.empty_marks.contains(&cell) || (self.empty_marks.is_empty() && cell == mark);
        if runs().filter(|run| !run.is_empty()).count() < 2
            || !runs().any(|run| !run.is_empty() && may_be_mark(run))
        {
            Role::Border
        } else if line.has_bars() == self.has_bars && line.cells().all(is_the_mark) {
            Role::Row
        } else {
            Role::DoubtfulBorder
        }
    }

    /// A row with a slip, a label or an unknown mark in it must be refused, not skipped.
    fn is_shaped_like_a_row(&self, line: &Line) -> bool {
        if let Some(model) = self.exponents {
            return line.cells().map(str::len).eq(model.cells().map(str::len));
        }
        let is_number = |cell: &&str| cell::is_cell(cell) || cell.starts_with(|c: char| c.is_ascii_digit());
        let (numbers, words): (Vec<_>, Vec<_>) =
            line.cells().filter(|cell| !cell.is_empty()).partition(is_number);
        let tiles = numbers.iter().filter(|cell| cell::is_cell(cell)).count();
        let is_nearly_whole = tiles >= 2 && tiles + 1 >= self.width && words.len() <= self.width;
        // A mark is short or comes again. One longer word beside a number is a title, such as "Score: 16".
        let is_odd_mark = |word: &&str| *word == words[0] && (words.len() > 1 || word.chars().count() <= 3);
        let has_one_odd_mark = numbers.len() + words.len() == self.width && words.iter().all(is_odd_mark);
        let is_as_wide = line.width() == self.width && (has_one_odd_mark || numbers.len() > words.len());
        (line.has_bars() || !self.has_bars) && (is_nearly_whole || is_as_wide)
    }
}
