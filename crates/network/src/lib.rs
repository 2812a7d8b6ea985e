//! N-tuple networks. Internal to twenty48: anything here may change in any release.
//!
//! A network rates an afterstate: the board after a slide, before the new tile. Each pattern of cells, in its eight rotations and
//! reflections, picks one weight from a table, and the weights are added up. `docs/tuples.md` has the reasons. It rates
//! survival, not points: the score follows from the final board.

mod baseline;
mod book;
mod cache;
mod candidates;
#[cfg(not(target_family = "wasm"))]
mod embedded;
mod error;
pub mod file;
mod indexer;
mod layout;
mod lookup;
pub mod memory;
mod network;
mod patterns;
mod rater;
mod shape;

pub use baseline::Baseline;
pub use book::Book;
pub use cache::Cache;
pub use candidates::Candidates;
pub use error::Error;
pub use indexer::{Indexer, Rated};
pub use layout::{Layout, Places};
pub use network::Network;
pub use patterns::{BLOCK, Patterns};
pub use rater::Rater;
pub use shape::{Labels, Shape, Stages};
