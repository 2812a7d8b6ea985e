//! A review for scripts.

use std::io::{self, Write};

use serde_json::{Value, json};
use twenty48_coach::json::{GameJson, habit};

use super::{collection::Collection, report::Report};
use crate::output::printable;

pub fn write_game(out: &mut dyn Write, report: &Report, file: Option<&str>) -> io::Result<()> {
    let Report { record, milliseconds, review, coach, ai, evaluation } = report;
    let file = file.map(|file| format!(",\"file\":{}", printable(&json!(file).to_string())));
    GameJson { record, milliseconds, review, coach, ai, evaluation }.write(out, &file.unwrap_or_default())
}

/// One of several games. [`write_ending`] follows the last.
pub fn write_next_game(out: &mut dyn Write, report: &Report, file: &str, is_first: bool) -> io::Result<()> {
    write!(out, "{}", if is_first { "{\"games\":[" } else { "," })?;
    write_game(out, report, Some(file))
}

pub fn write_ending(out: &mut dyn Write, collection: &Collection) -> io::Result<()> {
    write!(out, "],\"accuracy\":{}", json!(collection.accuracy.share().unwrap_or(1.0)))?;
    let habits = collection.habits().into_iter().map(|(lesson, examples)| {
        habit(
            &lesson,
            examples
                .iter()
                .map(|example| json!({ "file": example.file, "move": example.mistake.number }))
                .collect(),
        )
    });
    write!(out, ",\"habits\":{}", printable(&Value::from_iter(habits).to_string()))?;
    writeln!(out, "}}")
}
