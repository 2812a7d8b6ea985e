//! The page's files, built into the binary.

use std::borrow::Cow;

use http::StatusCode;
use rust_embed::Embed;

use crate::responses::{Response, response};

#[derive(Embed)]
#[folder = "../../web"]
struct Page;

pub(crate) fn page_file(path: &str) -> Option<Response> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    Some(file_response(name, Page::get(name)?.data))
}

pub fn file_response(name: &str, contents: impl Into<Cow<'static, [u8]>>) -> Response {
    let kind = mime_guess::from_path(name).first_or_octet_stream();
    let charset = if kind.type_() == mime_guess::mime::TEXT { "; charset=utf-8" } else { "" };
    response(StatusCode::OK, &format!("{kind}{charset}"), contents)
}
