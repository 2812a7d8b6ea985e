//! Lists and deletes tables.

use anyhow::Result;
use indicatif::DecimalBytes;
use serde_json::{Value, json};
use twenty48_tables::{Entry, Shelf};
use twenty48_words::{counted, table};

use super::options::Options;
use crate::{failure::bad_input, output::print};

pub fn list(shelf: &Shelf, as_json: bool) -> Result<()> {
    let (entries, folder) = (shelf.list(), shelf.folder().map(|folder| folder.to_string_lossy()));
    if as_json {
        return Ok(print(&json!({ "folder": folder, "tables": json_of(&entries) }).to_string())?);
    }
    let row = |Entry { problem, bytes, is_finished }: &Entry| {
        let state = if *is_finished { "" } else { ", unfinished" };
        vec![problem.name(), DecimalBytes(*bytes).to_string(), format!("{problem}{state}")]
    };
    table(entries.iter().map(row), 1..2).iter().try_for_each(|line| print(line.trim_start()))?;
    Ok(print(&format!("{} in {:?}", total(&entries), folder.unwrap_or_default()))?)
}

pub fn delete(shelf: &Shelf, name: Option<&str>, options: &Options) -> Result<()> {
    let name = match name {
        Some(_) if options.describes_a_table() => {
            return Err(bad_input("give --delete a name or the table's options, not both"));
        }
        Some(name) => name.into(),
        None if options.describes_a_table() => options.question()?.problem.name(),
        None => return Err(bad_input("give --delete a name from --list, or the word all")),
    };
    let mut entries = shelf.list();
    entries.retain(|entry| name == "all" || entry.problem.name() == name.trim_end_matches(".table"));
    if entries.is_empty() && name != "all" {
        return Err(bad_input(format!("there is no table {name:?}: --list shows what there is")));
    }
    entries.iter().try_for_each(|entry| shelf.delete(&entry.problem))?;
    let text = if options.json {
        json!({ "deleted": json_of(&entries) }).to_string()
    } else {
        format!("Deleted {}.", total(&entries))
    };
    Ok(print(&text)?)
}

fn json_of(entries: &[Entry]) -> Value {
    entries.iter().map(|entry| json!({ "name": entry.problem.name(), "bytes": entry.bytes, "finished": entry.is_finished })).collect()
}

fn total(entries: &[Entry]) -> String {
    format!(
        "{} ({})",
        counted(entries.len() as u64, "table"),
        DecimalBytes(entries.iter().map(|entry| entry.bytes).sum())
    )
}
