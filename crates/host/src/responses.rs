//! Responses, with the headers that all of them carry.

use std::borrow::Cow;

use http::{StatusCode, header};
use twenty48_api::Error;

pub type Response = http::Response<Cow<'static, [u8]>>;

pub const JSON: &str = "application/json";
pub const JAVASCRIPT: &str = "text/javascript; charset=utf-8";

/// An error in the form that the page understands.
pub fn refusal(status: StatusCode, reason: impl ToString) -> Response {
    failure(status, &Error::invalid(reason))
}

pub(crate) fn failure(status: StatusCode, error: &Error) -> Response {
    response(status, JSON, error.to_json().into_bytes())
}

pub fn response(status: StatusCode, content_type: &str, body: impl Into<Cow<'static, [u8]>>) -> Response {
    http::Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, content_type)
        // The page must match the engine, whichever release answers at this address next.
        .header(header::CACHE_CONTROL, "no-cache")
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'")
        .header("cross-origin-resource-policy", "same-origin")
        .body(body.into())
        .expect("the headers are constants")
}
