//! Text as people save it, and as error messages quote it.

use std::borrow::Cow;

/// Decodes a text file as editors and shells save it: UTF-8 or UTF-16 by its byte-order mark (which is
/// dropped), otherwise UTF-8, otherwise Latin-1.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
        char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    };
    match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => String::from_utf8_lossy(rest),
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => match std::str::from_utf8(bytes) {
            Ok(text) => text.into(),
            Err(_) => bytes.iter().map(|&byte| char::from(byte)).collect(),
        },
    }
}

/// The lines of a text, whether they end in LF, CRLF or a bare CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'))
}

/// Quotes a user's text, short and with control characters escaped, so that it cannot flood or steer a
/// terminal.
pub(crate) fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 24;
    let shown: String = text.chars().take(MAX_CHARS).collect();
    let ellipsis = if shown.len() < text.len() { "…" } else { "" };
    format!("{shown:?}{ellipsis}")
}
