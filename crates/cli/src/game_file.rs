//! Reads a game from a file or standard input.

use std::{io, path::Path};

use anyhow::Result;
use twenty48_coach::import::{ImportError, MAX_BYTES};

use crate::{failure::bad_input, files};

/// `-` is standard input.
pub fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { format!("{path:?}") }
}

/// A file that is too large is refused unread, and a stream as soon as it has passed the limit.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let is_input = path == Path::new("-");
    let read = if is_input {
        files::take_at_most(io::stdin(), MAX_BYTES)
    } else {
        files::read_at_most(path, MAX_BYTES)
    };
    let bytes = read.map_err(|error| bad_input(format!("cannot read {}: {error}", name_of(path))))?;
    bytes.ok_or_else(|| bad_input(format!("{}: {}", name_of(path), ImportError::TooLarge)))
}
