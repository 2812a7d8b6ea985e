//! The arena and its statistics. Internal to twenty48: anything here may change in any release.

mod arena;
mod statistics;

pub use arena::{Arena, Ending, Observer, Outcome};
pub use statistics::{Estimate, Summary};
