//! Numbers, boards and messages for people.

use std::{
    fmt::Display,
    io::{self, Write},
};

use twenty48_game::{Board, tile_value};

/// A line on standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Rounded to a whole number, with commas: `1,234,567`.
pub fn grouped(number: f64) -> String {
    indicatif::HumanCount(number.round() as u64).to_string()
}

pub fn counted(count: u64, noun: &str) -> String {
    let noun = match noun.strip_suffix("cy") {
        _ if count == 1 => noun.into(),
        Some(stem) => format!("{stem}cies"),
        None => format!("{noun}s"),
    };
    format!("{} {noun}", indicatif::HumanCount(count))
}

/// A grid that reads back as the same board.
pub fn draw(board: &Board) -> Vec<String> {
    let width = tile_value(board.max_rank()).to_string().len() + 2;
    let cell =
        |&value: &u64| if value == 0 { format!("{:>width$}", ".") } else { format!("{value:>width$}") };
    board.rows().iter().map(|row| row.iter().map(cell).collect()).collect()
}
