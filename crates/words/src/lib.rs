//! Numbers, boards and tables as people read them. Internal to twenty48: anything here may change in any release.

use std::borrow::Cow;

use comfy_table::{CellAlignment, Table, presets::NOTHING};
use twenty48_game::{Board, tile_value};

/// A share as people read it. Nothing that can happen is shown as 0%, and nothing uncertain as 100%.
pub fn percent(share: f64) -> String {
    match share * 100.0 {
        ..=0.0 => "0%".into(),
        ..0.1 => "under 0.1%".into(),
        small @ ..9.95 => format!("{small:.1}%"),
        99.999_999.. => "100%".into(),
        large => format!("{:.0}%", large.min(99.0)),
    }
}

/// An exact chance, with more digits.
pub fn exact_percent(chance: f64) -> String {
    match chance * 100.0 {
        ..=0.0 => "0%".into(),
        ..0.01 => "under 0.01%".into(),
        100.0.. => "100%".into(),
        middle => format!("{:.2}%", middle.min(99.99)),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// One line that a terminal shows instead of obeying, and that XML can hold. Names and fields from files may hold
/// any character. The escapes are JSON's, so a line of JSON keeps its meaning.
pub fn printable(line: &str) -> Cow<'_, str> {
    let must_escape = |c: char| match c {
        '\t' => false,
        // These break or reorder the text after them.
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => true,
        // XML forbids these.
        '\u{fffe}' | '\u{ffff}' => true,
        _ => c.is_control(),
    };
    if !line.contains(must_escape) {
        return line.into();
    }
    let shown = |c: char| if must_escape(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    line.chars().map(shown).collect()
}

/// Joins lines, each of which stays one line whatever it holds.
pub fn printable_lines(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| printable(&line).into_owned()).collect::<Vec<_>>().join("\n")
}

/// A grid that reads back as the same board.
pub fn draw(board: &Board) -> Vec<String> {
    let width = tile_value(board.max_rank()).to_string().len() + 2;
    let cell =
        |&value: &u64| if value == 0 { format!("{:>width$}", ".") } else { format!("{value:>width$}") };
    board.rows().iter().map(|row| row.iter().map(cell).collect()).collect()
}

/// The lines of a table, which are indented by two. The `figures` columns are aligned to the right.
pub fn table(rows: impl IntoIterator<Item = Vec<String>>, figures: std::ops::Range<usize>) -> Vec<String> {
    let mut table = Table::new();
    table.load_preset(NOTHING).add_rows(rows);
    for (place, column) in table.column_iter_mut().enumerate() {
        column.set_padding((2, 0));
        if figures.contains(&place) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.lines().map(|line| line.trim_end().into()).collect()
}

/// Rounded to a whole number, with commas.
pub fn rounded(number: f64) -> String {
    grouped(number.round() as u64)
}

/// With commas between the thousands.
pub fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

pub fn counted(count: u64, noun: &str) -> String {
    let number = grouped(count);
    match noun.strip_suffix("cy") {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) => format!("{number} {stem}cies"),
        None => format!("{number} {noun}s"),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_share_is_never_rounded_to_a_certainty() {
        let shown = [0.0, 1e-6, 0.0234, 0.0996, 0.9991, 1.0].map(super::percent);
        assert_eq!(shown, ["0%", "under 0.1%", "2.3%", "10%", "99%", "100%"]);
        let exact = [0.0, 1e-6, 0.81183, 0.999_999, 1.0].map(super::exact_percent);
        assert_eq!(exact, ["0%", "under 0.01%", "81.18%", "99.99%", "100%"]);
    }
}
