//! The page's files, built into the binary.

use http::StatusCode;
use rust_embed::Embed;

use crate::{Response, response};

#[derive(Embed)]
#[folder = "../../web"]
struct Page;

pub(crate) fn page_file(path: &str) -> Option<Response> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let kind = mime_guess::from_path(name).first_or_octet_stream();
    let charset = if kind.type_() == mime_guess::mime::TEXT { "; charset=utf-8" } else { "" };
    Some(response(StatusCode::OK, &format!("{kind}{charset}"), Page::get(name)?.data))
}
