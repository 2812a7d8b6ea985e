//! Responses, with the headers that all of them carry.

use std::borrow::Cow;

use http::{StatusCode, header};
use twenty48_api::{Error, ErrorKind};

pub type Response = http::Response<Cow<'static, [u8]>>;

pub(crate) const JSON: &str = "application/json";

/// An error in the form that the page understands.
pub fn refusal(status: StatusCode, reason: impl ToString) -> Response {
    response(status, JSON, Error::invalid(reason).to_json().into_bytes())
}

pub(crate) fn status_of(error: &Error) -> StatusCode {
    if error.kind == ErrorKind::Busy { StatusCode::SERVICE_UNAVAILABLE } else { StatusCode::BAD_REQUEST }
}

pub fn json_response(value: impl Into<serde_json::Value>) -> Response {
    response(StatusCode::OK, JSON, value.into().to_string().into_bytes())
}

pub(crate) fn response(
    status: StatusCode,
    content_type: &str,
    body: impl Into<Cow<'static, [u8]>>,
) -> Response {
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
