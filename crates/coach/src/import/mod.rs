//! Reads a game in any format that `docs/coach.md` lists, told apart by content. Every move goes through the rules.

mod andstatus;
mod imported;
mod original;
mod tablebase;
mod verse;

use twenty48_game::{Record, decode_text};

pub use self::imported::{ImportError, Imported, MAX_BYTES};
use self::imported::{damaged, unwrapped};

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
    if let Some(game) = tablebase::read(file) {
        return Ok(game);
    }
    let decoded = decode_text(file);
    let text = unwrapped(&decoded).trim_start();
    match Format::of(text) {
        Some(Format::Record) => {
            let (record, fault) = Record::parse_until_fault(text).map_err(damaged)?;
            Ok(Imported { fault: fault.map(|fault| fault.to_string()), ..Imported::starting_with(record) })
        }
        Some(Format::Andstatus) => andstatus::read(text),
        Some(Format::Original) => original::read(text),
        None if text.is_empty() => Err(ImportError::Empty),
        // The oldest replays have no header.
        Some(Format::Verse) | None => verse::read(&decoded, file),
    }
}

/// What names a format comes within this.
const HEAD_BYTES: usize = 1 << 20;
