//! Text as people save it, and as error messages quote it.

use std::borrow::Cow;

/// Decodes a text file as editors and shells save it: UTF-8, or UTF-16 with a byte-order mark. The mark is dropped.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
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
