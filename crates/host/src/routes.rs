//! Which requests are admitted, and what answers each.

use http::{Method, Request, StatusCode, header, request::Parts};
use twenty48_api::Engine;

use crate::{
    AllowedOrigin, Audience, TileFolder, bots, files,
    responses::{JSON, Response, json_response, refusal, response, status_of},
};

/// Tells a second launch that twenty48 holds the port.
pub const IDENTITY_PATH: &str = "/identity";
pub const IDENTITY: &str = concat!("twenty48 ", env!("CARGO_PKG_VERSION"));

/// For every request but the import or export of a whole game.
pub const MAX_REQUEST_BYTES: usize = 256 << 10;

pub struct Host {
    pub engine: Engine,
    pub audience: Audience,
    /// The other sites whose pages may ask for a move.
    pub allowed_origins: Vec<AllowedOrigin>,
    pub tiles: Option<TileFolder>,
}

impl Host {
    /// Judges a request by its head, before any body is read: the most bytes that the body may have, or a refusal.
    pub fn admit(&self, head: &Parts) -> Result<usize, Box<Response>> {
        let is_for_bots = head.uri.path() == bots::PATH;
        let checked = match is_for_bots {
            // Some bots write their request by hand, with no header at all. No browser does.
            true if head.headers.is_empty() => Ok(()),
            true if bots::invited(&head.headers, &self.allowed_origins).is_some() => {
                self.audience.check_host(head).map(drop)
            }
            _ => self.audience.check(head),
        };
        checked.map_err(|reason| refusal(StatusCode::FORBIDDEN, reason))?;
        let (method, max_bytes) = match head.uri.path() {
            "/api" => (Method::POST, MAX_REQUEST_BYTES),
            "/api/bulk" => (Method::POST, twenty48_api::MAX_BULK_BYTES),
            bots::PATH if head.method == Method::OPTIONS => (Method::OPTIONS, 0),
            _ if head.method == Method::HEAD => (Method::HEAD, 0),
            _ => (Method::GET, 0),
        };
        if head.method != method {
            let mut response = refusal(StatusCode::METHOD_NOT_ALLOWED, format!("use {method} here"));
            response
                .headers_mut()
                .insert(header::ALLOW, method.as_str().parse().expect("a method is a header value"));
            return Err(response.into());
        }
        Ok(max_bytes)
    }

    /// Answers a request that was admitted. It may think for seconds, or until `abandoned` is true.
    pub fn respond(&self, request: &Request<Vec<u8>>, abandoned: &(dyn Fn() -> bool + Sync)) -> Response {
        match request.uri().path() {
            "/api" | "/api/bulk" => match self.engine.answer(request.body(), abandoned) {
                Ok(reply) => response(StatusCode::OK, JSON, reply.into_bytes()),
                Err(error) => response(status_of(&error), JSON, error.to_json().into_bytes()),
            },
            bots::PATH => bots::respond(&self.engine, &self.allowed_origins, request, abandoned),
            IDENTITY_PATH => response(StatusCode::OK, "text/plain", IDENTITY.as_bytes()),
            "/tiles" => self.tiles.as_ref().map_or_else(|| json_response(()), TileFolder::listing),
            path => match path.strip_prefix("/tiles/") {
                Some(name) => self.tiles.as_ref().and_then(|folder| folder.picture(name)),
                None => files::page_file(path),
            }
            .unwrap_or_else(|| refusal(StatusCode::NOT_FOUND, "there is no such file")),
        }
    }
}
