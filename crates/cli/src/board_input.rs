//! Where boards come from: an argument, a file or standard input, as text or as a picture.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use anyhow::Result;
use twenty48_coach::import::{self, ImportError, Imported};
use twenty48_game::{Board, Reading, Size, decode_text};
use twenty48_picture as picture;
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

pub struct Found {
    pub board: Board,
    /// What was assumed in reading it.
    pub note: Option<String>,
    /// The rows and columns, from 1, of a picture's cells that were not read with confidence.
    pub unsure: Vec<(usize, usize)>,
}

impl From<Reading> for Found {
    fn from(Reading { board, note, .. }: Reading) -> Self {
        Self { board, note, unsure: Vec::new() }
    }
}

impl Found {
    pub fn doubt(&self) -> Option<String> {
        let places =
            Vec::from_iter(self.unsure.iter().map(|(row, column)| format!("row {row}, column {column}")));
        (!places.is_empty()).then(|| format!("not read with confidence: {}", places.join("; ")))
    }
}

/// For a job that does not show the board, and so must not start from one that may be wrong.
pub fn read_sure_board(argument: &str, size: Option<Size>) -> Result<Board> {
    let found = read_board(argument, size)?;
    match found.doubt() {
        Some(doubt) => {
            Err(bad_input(format!("{argument} seems to show {}, but type it: {doubt}", found.board)))
        }
        None => Ok(found.board),
    }
}

/// It prints what was assumed in reading the board.
pub fn read_board(argument: &str, size: Option<Size>) -> Result<Found> {
    let path = Path::new(argument);
    let as_text = board_in(argument.as_bytes(), size);
    // A mistyped file name should be reported as one, not as a bad board.
    let has_extension = path
        .extension()
        .is_some_and(|extension| extension.as_encoded_bytes().first().is_some_and(u8::is_ascii_alphabetic));
    let is_a_name = has_extension
        || (argument.contains(char::is_alphabetic) && !argument.contains(|c: char| c.is_ascii_digit()));
    let reading = if argument == "-" || path.exists() || (as_text.is_err() && is_a_name) {
        let file = read_file(path)?;
        let found = if picture::is_picture(&file) {
            board_in_picture(&file, size)
        } else {
            board_in(&file, size).map(Found::from)
        };
        found.map_err(|error| format!("{}: {error}", files::name_of(path)))
    } else {
        as_text.map(Found::from)
    };
    let reading = reading.map_err(bad_input)?;
    if let Some(assumed) = &reading.note {
        note(format_args!("note: {assumed}"));
    }
    Ok(reading)
}

/// Only a game or a picture may be long, so the rest is left unread unless it starts as one.
fn read_file(path: &Path) -> Result<Vec<u8>> {
    let mut source = open(path)?;
    let mut file = Vec::new();
    let mut read_more = |count: usize, file: &mut Vec<u8>| {
        source.by_ref().take(count as u64).read_to_end(file).map_err(|error| files::cannot_read(path, error))
    };
    if read_more(GAME_HEAD_BYTES, &mut file)? < GAME_HEAD_BYTES {
        return Ok(file);
    }
    if picture::is_picture(&file) {
        read_more(picture::MAX_FILE_BYTES + 1 - GAME_HEAD_BYTES, &mut file)?;
    } else if !matches!(import::read(&file), Err(ImportError::Unknown | ImportError::Empty)) {
        read_more(import::MAX_BYTES + 1 - GAME_HEAD_BYTES, &mut file)?;
    }
    Ok(file)
}

fn board_in_picture(file: &[u8], size: Option<Size>) -> Result<Found, String> {
    let sighting = picture::decode(file).and_then(picture::read).map_err(|error| error.to_string())?;
    let board = sighting.board;
    let is_oblong = board.size().rows() != board.size().columns();
    let note =
        is_oblong.then(|| format!("read as {}: check that the picture shows the whole board", board.size()));
    match size.filter(|&size| size != board.size()) {
        Some(size) => Err(format!("the picture shows a board of {}, not {size}", board.size())),
        None => Ok(Found { board, note, unsure: sighting.unsure_places().collect() }),
    }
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
