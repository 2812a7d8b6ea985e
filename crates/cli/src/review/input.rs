//! Finds and reads the games to review.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
};

use anyhow::Result;
use twenty48_coach::import::{self, Imported};
use twenty48_words::counted;

use crate::{failure::bad_input, files, output::note};

const MAX_GAMES: usize = 100_000;
/// A folder of games often holds their reports and pictures too.
const OTHER_EXTENSIONS: [&str; 10] = ["html", "htm", "png", "jpg", "jpeg", "svg", "md", "lock", "ini", "db"];

pub fn game_files(given: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for path in given {
        if !path.is_dir() {
            paths.push(path.clone());
            continue;
        }
        let mut found = files::in_folder(path)?;
        found.retain(|path| may_be_game(path));
        if found.is_empty() {
            return Err(bad_input(format!("the folder {path:?} holds no game")));
        }
        paths.extend(found);
    }
    if paths.len() > MAX_GAMES {
        return Err(bad_input(format!(
            "at most {} are reviewed together",
            counted(MAX_GAMES as u64, "game")
        )));
    }
    Ok(paths)
}

fn may_be_game(path: &Path) -> bool {
    let is_other = |given: &OsStr| OTHER_EXTENSIONS.iter().any(|other| given.eq_ignore_ascii_case(other));
    !path.extension().is_some_and(is_other)
}

pub fn read_game(path: &Path, partial: bool) -> Result<Imported> {
    let name = files::name_of(path);
    let file = files::read_input(path, import::MAX_BYTES, import::ImportError::TooLarge)?;
    let game = import::read(&file).map_err(|error| bad_input(format!("{name}: {error}")))?;
    game.note.iter().for_each(|remark| note(format_args!("note: {name}: {remark}")));
    let moves = game.record.end().moves();
    let before = counted(moves, "move");
    match &game.fault {
        Some(fault) if moves == 0 => return Err(bad_input(format!("{name}: {fault}"))),
        Some(fault) if partial => note(format_args!("note: {name}: {fault}. This is the part before it.")),
        Some(fault) => {
            return Err(bad_input(format!(
                "{name}: {fault}. Add --partial to review the {before} before it"
            )));
        }
        None => {}
    }
    Ok(game)
}
