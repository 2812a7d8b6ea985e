//! The requests that the page makes, and their replies. Internal to twenty48: the protocol may change in any
//! release. `requests.rs` lists them, and the page's types are generated from that list.
//!
//! No game is held here. Each request carries its position, so a restarted server has lost nothing.
#![cfg_attr(not(feature = "thinker"), expect(dead_code, reason = "the small engine has only the rules"))]

mod boards;
mod bots;
mod coaching;
mod description;
mod engine;
mod error;
mod files;
mod game_record;
mod games;
#[cfg(feature = "reader")]
mod picture;
mod position;
mod practice;
mod requests;
mod solving;
mod steps;
mod thinking;

pub use crate::{
    engine::Engine,
    error::{Error, ErrorKind},
    files::MAX_BULK_BYTES,
};
