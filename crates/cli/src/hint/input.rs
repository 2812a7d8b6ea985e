//! Where boards come from: an argument, a file or standard input.

use std::{
    fs::File,
    io::{self, BufReader, Bytes, Read},
    path::Path,
};

use anyhow::Result;
use encoding_rs_io::DecodeReaderBytesBuilder;
use twenty48_coach::import::{self, ImportError, Imported};
use twenty48_game::{Board, Size, decode_text};

use crate::{failure::bad_input, game_file, output::note};

/// More than the board reader accepts, even as UTF-16, so that it is the one to state the limit.
const MAX_BYTES: usize = 256 << 10;

fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|error| unreadable(path, &error))?))
}

fn unreadable(path: &Path, error: &io::Error) -> anyhow::Error {
    bad_input(format!("cannot read {path:?}: {error}"))
}

pub fn read_board(argument: &str, size: Option<Size>) -> Result<Board> {
    let path = Path::new(argument);
    let as_text = board_in(argument.as_bytes(), size);
    // A mistyped file name should be reported as one, not as a bad board.
    let has_extension = path
        .extension()
        .is_some_and(|extension| extension.as_encoded_bytes().first().is_some_and(u8::is_ascii_alphabetic));
    let is_a_name = has_extension
        || (argument.contains(char::is_alphabetic) && !argument.contains(|c: char| c.is_ascii_digit()));
    if !(argument == "-" || path.exists() || (as_text.is_err() && is_a_name)) {
        return as_text.map_err(bad_input);
    }
    board_in(&game_file::read(path)?, size)
        .map_err(|error| bad_input(format!("{}: {error}", game_file::name_of(path))))
}

/// A board, or else where a game has got to.
fn board_in(file: &[u8], size: Option<Size>) -> Result<Board, String> {
    let as_board = Board::parse(&decode_text(&file[..file.len().min(MAX_BYTES)]), size);
    // The board reader would take the first list in a game's JSON for the board.
    let may_be_game = as_board.is_err() || file.contains(&b'{');
    match may_be_game.then(|| import::read(file)) {
        Some(Ok(Imported { record, fault: None, note: remark })) => {
            remark.iter().for_each(|remark| note(format_args!("note: {remark}")));
            Board::parse(&record.end().board().to_string(), size).map_err(|error| error.to_string())
        }
        Some(Ok(Imported { fault: Some(fault), .. }) | Err(ImportError::Damaged(fault))) => Err(fault),
        _ => as_board.map_err(|error| error.to_string()),
    }
}

/// Lines as they arrive, in UTF-8 or UTF-16 and with any line ends. An endless line costs bounded memory.
pub struct Lines<'a> {
    path: &'a Path,
    bytes: Bytes<BufReader<Box<dyn Read>>>,
    after_carriage_return: bool,
}

impl<'a> Lines<'a> {
    pub fn open(path: &'a Path) -> Result<Self> {
        let decoded: Box<dyn Read> = Box::new(DecodeReaderBytesBuilder::new().build(open(path)?));
        Ok(Self { path, bytes: BufReader::new(decoded).bytes(), after_carriage_return: false })
    }
}

impl Iterator for Lines<'_> {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut line = Vec::new();
        loop {
            let byte = match self.bytes.next() {
                Some(Ok(byte)) => byte,
                Some(Err(error)) => return Some(Err(unreadable(self.path, &error))),
                None if line.is_empty() => return None,
                None => break,
            };
            match (std::mem::replace(&mut self.after_carriage_return, byte == b'\r'), byte) {
                (true, b'\n') => {}
                (_, b'\n' | b'\r') => break,
                _ if line.len() < MAX_BYTES => line.push(byte),
                _ => {}
            }
        }
        Some(Ok(decode_text(&line).into_owned()))
    }
}
