//! Text as people save it, and as error messages quote it.

use std::borrow::Cow;

/// Decodes a text file as editors and shells save it: UTF-8, or UTF-16 with a byte-order mark. The mark is dropped.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The lines of a text, whether they end in LF, CRLF or a bare CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text.trim_start_matches('\u{feff}');
    // A record's lines are so short that this is quicker than `str::lines`.
    std::iter::from_fn(move || {
        let end = rest.bytes().position(|byte| byte == b'\n' || byte == b'\r').unwrap_or(rest.len());
        let (line, after) = Some(rest).filter(|rest| !rest.is_empty())?.split_at(end);
        rest = after.strip_prefix("\r\n").or(after.get(1..)).unwrap_or_default();
        Some(line)
    })
}

/// Quotes a user's text, short and with control characters escaped, so that it cannot flood or steer a
/// terminal.
pub(crate) fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 24;
    let shown: String = text.chars().take(MAX_CHARS).collect();
    let ellipsis = if shown.len() < text.len() { "…" } else { "" };
    format!("{shown:?}{ellipsis}")
}
