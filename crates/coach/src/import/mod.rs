//! Reads a game in any format that `docs/coach.md` lists, told apart by content. Every move goes through the rules.

mod andstatus;
mod imported;
mod original;
mod verse;

use std::borrow::Cow;

use encoding_rs::{UTF_16BE, UTF_16LE};
use twenty48_game::{Record, decode_text};

use self::imported::damaged;
pub use self::imported::{ImportError, Imported, MAX_BYTES};

#[derive(Clone, Copy)]
enum Format {
    Record,
    Andstatus,
    Original,
    Verse,
}

impl Format {
    /// The format that the start of a text names, if any.
    fn of(text: &str) -> Option<Self> {
        let head = &text[..(0..=text.len().min(HEAD_BYTES)).rfind(|&end| text.is_char_boundary(end))?];
        match head.starts_with(['{', '"', '\'']) {
            true if head.contains("twenty48-record") => Some(Self::Record),
            true if head.contains("\"finalBoard\"") => Some(Self::Andstatus),
            true if head.contains("grid") && head.contains("cells") => Some(Self::Original),
            _ => verse::has_header(head).then_some(Self::Verse),
        }
    }
}

/// Whether a text starts as a game does. It may be damaged, or cut short.
pub fn is_game(text: &str) -> bool {
    let text = text.trim_start_matches('\u{feff}').trim_start();
    let unfenced =
        text.strip_prefix("```").map(|block| block.split_once(['\n', '\r']).map_or(block, |(_, code)| code));
    Format::of(unfenced.unwrap_or(text).trim_start()).is_some()
}

pub fn read(file: &[u8]) -> Result<Imported, ImportError> {
    if file.len() > MAX_BYTES {
        return Err(ImportError::TooLarge);
    }
    let decoded = decode(file);
    // In an old replay a space is a move.
    let untrimmed = fenced(&decoded).unwrap_or(&decoded).trim_start_matches(['\u{feff}', '\r', '\n']);
    let text = untrimmed.trim_start();
    match Format::of(text) {
        Some(Format::Record) => {
            let (record, fault) = Record::parse_until_fault(text).map_err(damaged)?;
            Ok(Imported { fault: fault.map(|fault| fault.to_string()), ..Imported::starting_with(record) })
        }
        Some(Format::Andstatus) => andstatus::read(text),
        Some(Format::Original) => original::read(text),
        None if text.is_empty() => Err(ImportError::Empty),
        // The oldest replays have no header.
        Some(Format::Verse) | None => verse::read(untrimmed),
    }
}

/// What is inside a text that is one Markdown code block, as it is copied from a chat.
fn fenced(text: &str) -> Option<&str> {
    let block = text.trim().strip_prefix("```")?.strip_suffix("```")?;
    Some(block.split_once(['\n', '\r']).map_or(block, |(_language, code)| code))
}

/// What names a format comes within this.
const HEAD_BYTES: usize = 1 << 20;

/// Every format starts with ASCII, so a zero byte there shows UTF-16 that has no byte-order mark.
fn decode(file: &[u8]) -> Cow<'_, str> {
    match file {
        [1..=127, 0, ..] => UTF_16LE.decode(file).0,
        [0, 1..=127, ..] => UTF_16BE.decode(file).0,
        _ => cut_utf8(file).unwrap_or_else(|| decode_text(file)),
    }
}

/// UTF-8 that was cut inside a character would otherwise be taken for Latin-1, and spoilt from its start.
fn cut_utf8(file: &[u8]) -> Option<Cow<'_, str>> {
    let error = std::str::from_utf8(file).err().filter(|error| error.error_len().is_none())?;
    (!file[..error.valid_up_to()].is_ascii()).then(|| String::from_utf8_lossy(file))
}
