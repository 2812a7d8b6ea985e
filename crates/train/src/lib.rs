//! Trains networks and shrinks them. Internal to twenty48: anything here may change in any release.
//!
//! `docs/tuples.md` explains the method. `examples/tune.rs` tunes the weights of the other players, and
//! `examples/compare.rs` compares neural networks.

mod calibrate;
mod checkpoint;
mod curve;
mod exam;
mod greedy;
mod ground;
mod learner;
pub mod levels;
mod losses;
mod luck;
mod recipe;
mod shrink;
mod snake;
mod symmetries;
mod tables;
mod trainer;
mod weights;

pub use checkpoint::Checkpoint;
pub use curve::{Curve, CurvePoint};
pub use exam::Exam;
pub use luck::Attempt;
pub use recipe::{Budget, TrainingRecipe};
pub use shrink::Shrink;
pub use trainer::Trainer;
pub use weights::{EMBEDDED, open_network, open_network_for, open_neural, read_network};
