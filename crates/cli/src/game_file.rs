//! Reads a game from a file or standard input.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use anyhow::Result;
use twenty48_coach::import::{ImportError, MAX_BYTES};

use crate::failure::bad_input;

/// `-` is standard input.
pub fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { format!("{path:?}") }
}

/// A file that is too large is refused unread, and a stream as soon as it has passed the limit.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let read = || -> io::Result<Option<Vec<u8>>> {
        let (source, length): (Box<dyn Read>, _) = if path == Path::new("-") {
            (Box::new(io::stdin()), 0)
        } else {
            let file = File::open(path)?;
            let length = file.metadata()?.len();
            (Box::new(file), length)
        };
        if length > MAX_BYTES as u64 {
            return Ok(None);
        }
        let mut bytes = Vec::with_capacity(length as usize);
        source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok((bytes.len() <= MAX_BYTES).then_some(bytes))
    };
    let bytes = read().map_err(|error| bad_input(format!("cannot read {}: {error}", name_of(path))))?;
    bytes.ok_or_else(|| bad_input(format!("{}: {}", name_of(path), ImportError::TooLarge)))
}
