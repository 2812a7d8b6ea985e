//! The arena, its statistics and the trainer. Internal to twenty48: anything here may change in any release.

pub mod arena;
pub mod batch;
mod calibrate;
pub mod chart;
mod greedy;
mod shrink;
mod spawner;
mod statistics;
pub mod train;
pub mod weights;

pub use arena::milliseconds;
pub use shrink::Shrink;
pub use statistics::{Difference, Estimate, Summary};
