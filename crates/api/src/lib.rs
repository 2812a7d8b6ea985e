//! The requests that the page makes, and their replies. Internal to twenty48: the protocol may change in any
//! release. `requests.rs` lists them, and the page's types are generated from that list.
//!
//! No game is held here. Each request carries its position, so a restarted server has lost nothing.

#[cfg(feature = "coach")]
mod bots;
#[cfg(feature = "coach")]
mod coaching;
mod engine;
mod error;
mod files;
mod game_record;
mod games;
mod position;
#[cfg(feature = "coach")]
mod practice;
mod requests;
#[cfg(feature = "coach")]
mod solving;
mod steps;
mod thinking;

pub use crate::{
    engine::Engine,
    error::{Error, ErrorKind},
    files::MAX_BULK_BYTES,
};
