//! Spells Python's and NumPy's literals as JSON, for a JSON parser to read.

use serde_json::Value;

/// `name(a, b)` becomes an object with this one field, which lists the arguments.
pub(super) const CALL: &str = "()";

const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

pub(super) struct Parsed {
    /// Every number and word is a string.
    pub value: Result<Value, String>,
    /// In bytes of the text.
    pub length: usize,
    /// If not, the text ended first, and the value is what there was of it.
    pub is_closed: bool,
}

/// The literal that the text starts with.
pub(super) fn parse(text: &str) -> Parsed {
    let (mut json, mut closers, mut rest) = (String::new(), Vec::<&str>::new(), text);
    // NumPy leaves commas out, and Python allows a last one, so they are all written afresh.
    let mut follows_value = false;
    while let Some(token) = next_token(&mut rest) {
        let (spelt, closer): (String, _) = match token {
            "]" | ")" | "}" => (closers.pop().unwrap_or("").into(), None),
            "," if follows_value => (String::new(), None),
            "," => ("\"\"".into(), None),
            ":" => (token.into(), None),
            "[" | "(" => ("[".into(), Some("]")),
            "{" => ("{".into(), Some("}")),
            _ if token.ends_with('(') => (format!("{{\"{CALL}\":["), Some("]}")),
            _ => (as_string(token), None),
        };
        if spelt.starts_with(['"', '[', '{']) && json.ends_with(['"', ']', '}']) {
            json.push(',');
        }
        json += &spelt;
        follows_value = closer.is_none() && token != ",";
        closers.extend(closer);
        if closers.is_empty() {
            break;
        }
    }
    let is_closed = closers.is_empty();
    json.extend(closers.into_iter().rev());
    // The parser's line and column are those of the JSON, which the user has not seen.
    let cause = |error: serde_json::Error| {
        format!("the list cannot be read: {}", error.to_string().split(" at line").next().unwrap_or_default())
    };
    Parsed { value: serde_json::from_str(&json).map_err(cause), length: text.len() - rest.len(), is_closed }
}

/// A sign, a string with its quotes, or a word. A call's name comes with its bracket.
fn next_token<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let is_sign = |c: char| "[](){},:".contains(c);
    let text = rest.trim_start();
    let first = text.chars().next()?;
    let length = match QUOTES.iter().find(|(open, _)| *open == first) {
        Some(&(_, close)) => {
            let mut is_escaped = true;
            let end = text.find(|c| {
                !std::mem::replace(&mut is_escaped, false) && {
                    is_escaped = c == '\\';
                    c == close
                }
            });
            end.map_or(text.len(), |end| end + close.len_utf8())
        }
        None if is_sign(first) => 1,
        None => {
            let end = text.find(|c: char| is_sign(c) || c.is_whitespace()).unwrap_or(text.len());
            end + usize::from(first.is_alphabetic() && text[end..].starts_with('('))
        }
    };
    let token;
    (token, *rest) = text.split_at(length);
    Some(token)
}

fn as_string(token: &str) -> String {
    let inner = token.trim_matches(|c| QUOTES.iter().any(|&(open, close)| c == open || c == close));
    serde_json::from_str(&format!("\"{inner}\"")).unwrap_or(Value::from(inner)).to_string()
}
