//! N-tuple networks for 4×4. Internal to twenty48: anything here may change in any release.
//!
//! A network rates a board straight after a slide. Each pattern of cells, in its eight rotations and
//! reflections, picks one weight from a table, and the weights are added up. `docs/network.md` has the reasons.

mod cache;
mod cells;
pub mod file;
mod indexer;
pub mod memory;
mod network;
mod outlook;
mod rater;
mod shape;

pub use cache::Cache;
pub use cells::Cells;
pub use indexer::{BLOCK, Indexer, MAX_LOOKUPS};
pub use network::Network;
pub use outlook::Outlook;
pub use rater::Rater;
pub use shape::{Labels, Patterns, Shape, Stages};

/// Why a shape or a file of weights cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}
