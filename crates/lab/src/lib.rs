//! The arena, its statistics and the trainer. Internal to twenty48: anything here may change in any release.

mod arena;
mod calibrate;
pub mod chart;
mod greedy;
mod results;
mod shrink;
mod spawner;
mod statistics;
pub mod train;

pub use arena::{Arena, Ending, Observer, Outcome};
pub use results::{Entrant, Results, milliseconds};
pub use shrink::Shrink;
pub use statistics::{Difference, Estimate, Summary};
