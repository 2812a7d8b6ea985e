//! Where boards come from: an argument, a file or standard input.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use anyhow::Result;
use twenty48_coach::import::{self, ImportError, Imported};
use twenty48_game::{Board, Reading, Size, decode_text};
use twenty48_system::lines::Lines;

use crate::{failure::bad_input, files, output::note};

/// More than the board reader accepts, even as UTF-16, so that it is the one to state the limit.
const MAX_BYTES: usize = 256 << 10;
/// Enough to tell any game's format, even as UTF-16.
const GAME_HEAD_BYTES: usize = 2 << 20;

fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|error| files::cannot_read(path, error))?))
}

/// It prints what was assumed in reading the board.
pub fn read_board(argument: &str, size: Option<Size>) -> Result<Reading> {
    let path = Path::new(argument);
    let as_text = board_in(argument.as_bytes(), size);
    // A mistyped file name should be reported as one, not as a bad board.
    let has_extension = path
        .extension()
        .is_some_and(|extension| extension.as_encoded_bytes().first().is_some_and(u8::is_ascii_alphabetic));
    let is_a_name = has_extension
        || (argument.contains(char::is_alphabetic) && !argument.contains(|c: char| c.is_ascii_digit()));
    let reading = if argument == "-" || path.exists() || (as_text.is_err() && is_a_name) {
        board_in(&read_file(path)?, size).map_err(|error| format!("{}: {error}", files::name_of(path)))
    } else {
        as_text
    };
    let reading = reading.map_err(bad_input)?;
    if let Some(assumed) = &reading.note {
        note(format_args!("note: {assumed}"));
    }
    Ok(reading)
}

/// Only a game may be long, so the rest is left unread unless the start is a game's.
fn read_file(path: &Path) -> Result<Vec<u8>> {
    let mut source = open(path)?;
    let mut file = Vec::new();
    let mut read_more = |count: usize, file: &mut Vec<u8>| {
        source.by_ref().take(count as u64).read_to_end(file).map_err(|error| files::cannot_read(path, error))
    };
    if read_more(GAME_HEAD_BYTES, &mut file)? == GAME_HEAD_BYTES
        && !matches!(import::read(&file), Err(ImportError::Unknown | ImportError::Empty))
    {
        read_more(import::MAX_BYTES + 1 - GAME_HEAD_BYTES, &mut file)?;
    }
    Ok(file)
}

/// A board, or else where a game has got to.
fn board_in(file: &[u8], size: Option<Size>) -> Result<Reading, String> {
    let text = decode_text(&file[..file.len().min(MAX_BYTES)]);
    let as_board = Board::read(&text, size);
    // The board reader would take a list in a game's JSON for the board.
    let may_be_game = as_board.is_err() || file.contains(&b'{');
    match may_be_game.then(|| import::read(file)) {
        Some(Ok(Imported { record, fault: None, note, .. })) => {
            let board = record.end().board();
            let reading = Board::read(&board.to_string(), size.or(Some(board.size())));
            let mut reading = reading.map_err(|error| error.to_string())?;
            reading.note = note;
            Ok(reading)
        }
        Some(Ok(Imported { fault: Some(fault), .. }) | Err(ImportError::Damaged(fault))) => Err(fault),
        Some(Err(error @ ImportError::TooLarge)) => Err(error.to_string()),
        _ => as_board.map_err(|error| error.to_string()),
    }
}

pub fn lines(path: &Path) -> Result<impl Iterator<Item = Result<String>>> {
    let lines =
        Lines::new(open(path)?, MAX_BYTES).map(|line| line.map_err(|error| files::cannot_read(path, error)));
    Ok(lines.map(|line| Ok(String::from_utf8_lossy(&line?.bytes).into_owned())))
}
