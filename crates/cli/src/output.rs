//! Numbers and messages for people.

use std::{
    fmt::Display,
    io::{self, Write},
};

/// A line on standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Rounded to a whole number, with commas: `1,234,567`.
pub fn grouped(number: f64) -> String {
    indicatif::HumanCount(number.round() as u64).to_string()
}

pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(count), if count == 1 { "" } else { "s" })
}
