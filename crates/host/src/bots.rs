//! `GET /move`, as macroxue/2048-ai answers it, and the other sites that may call it.

use std::str::FromStr;

use http::{HeaderMap, HeaderValue, Method, Request, StatusCode, Uri, header};
use twenty48_api::Engine;

use crate::responses::{Response, response, status_of};

pub(crate) const PATH: &str = "/move";
/// The body has no room for what was assumed in reading the board.
const NOTE_HEADER: &str = "twenty48-note";

/// A site as browsers name it in the Origin header, or `*` for every site.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AllowedOrigin(String);

impl FromStr for AllowedOrigin {
    type Err = &'static str;

    /// People paste a page's whole address, of which only the start is sent.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str =
            "give a site such as https://example.org, null for pages opened from a file, or *";
        let text = text.trim().to_ascii_lowercase();
        if text == "*" || text == "null" {
            return Ok(Self(text));
        }
        let address: Uri = text.parse().map_err(|_| EXPECTED)?;
        let (scheme, authority) = address.scheme_str().zip(address.authority()).ok_or(EXPECTED)?;
        if authority.as_str().contains(['*', '@']) {
            return Err(EXPECTED);
        }
        let usual_port = if scheme == "https" { ":443" } else { ":80" };
        Ok(Self(format!("{scheme}://{}", authority.as_str().trim_end_matches(usual_port))))
    }
}

/// The request's origin, if it is one of `allowed`.
pub(crate) fn invited<'a>(headers: &'a HeaderMap, allowed: &[AllowedOrigin]) -> Option<&'a HeaderValue> {
    let is_allowed = |origin: &&HeaderValue| allowed.iter().any(|site| site.0 == "*" || **origin == site.0);
    headers.get(header::ORIGIN).filter(is_allowed)
}

pub(crate) fn respond(
    engine: &Engine,
    allowed: &[AllowedOrigin],
    request: &Request<Vec<u8>>,
    abandoned: &(dyn Fn() -> bool + Sync),
) -> Response {
    let query = request.uri().query().unwrap_or_default().as_bytes();
    let parameter = |name: &str| {
        form_urlencoded::parse(query).find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
    };
    let answer = (request.method() != Method::OPTIONS).then(|| engine.best_move(parameter, abandoned));
    let (status, text, note) = match answer {
        None => (StatusCode::NO_CONTENT, String::new(), None),
        // Clients compare the whole body with one letter, so it has no line end.
        Some(Ok((best, note))) => (StatusCode::OK, best.map_or("g", |best| &best.name()[..1]).into(), note),
        Some(Err(error)) => (status_of(&error), error.message, None),
    };
    let content_type = if status.is_success() { "text/plain" } else { "text/plain; charset=utf-8" };
    let mut response = response(status, content_type, text.into_bytes());
    let headers = response.headers_mut();
    headers.insert(header::VARY, HeaderValue::from_static("origin"));
    if let Some(note) = note {
        let printable = note.replace(|c: char| !c.is_ascii_graphic() && c != ' ', "?");
        headers.insert(NOTE_HEADER, HeaderValue::from_str(&printable).expect("printable ASCII"));
    }
    if let Some(origin) = invited(request.headers(), allowed) {
        headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin.clone());
        headers.insert(header::ACCESS_CONTROL_ALLOW_HEADERS, HeaderValue::from_static("*"));
        headers.insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, HeaderValue::from_static(NOTE_HEADER));
        headers.insert("access-control-allow-private-network", HeaderValue::from_static("true"));
    }
    response
}
