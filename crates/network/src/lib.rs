//! N-tuple networks for 4×4. Internal to twenty48: anything here may change in any release.
//!
//! A network rates an afterstate: the board after a slide, before the new tile. Each pattern of cells, in its eight rotations and
//! reflections, picks one weight from a table, and the weights are added up. `docs/network.md` has the reasons.

mod baseline;
mod book;
mod cache;
mod error;
pub mod file;
mod indexer;
pub mod memory;
mod network;
mod rater;
mod shape;

pub use baseline::Baseline;
pub use book::{Book, Chapter};
pub use cache::Cache;
pub use error::Error;
pub use indexer::{Indexer, MAX_LOOKUPS};
pub use network::Network;
pub use rater::Rater;
pub use shape::{BLOCK, Labels, Patterns, Shape, Stages};
