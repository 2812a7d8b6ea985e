//! The response to each HTTP request: the page's files, its `api`, bots' moves and tile pictures.
//! Internal to twenty48: anything here may change in any release.

mod bots;
mod files;
mod guard;
mod responses;
mod routes;
#[cfg(feature = "server")]
mod server;
mod tiles;

#[cfg(feature = "server")]
pub use crate::server::serve;
pub use crate::{
    bots::AllowedOrigin,
    files::file_response,
    guard::Audience,
    responses::{Response, json_response, refusal},
    routes::{Host, IDENTITY, IDENTITY_PATH},
    tiles::TileFolder,
};
