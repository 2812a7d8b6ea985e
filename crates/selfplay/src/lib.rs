//! Trains the neural network by letting it play. Internal to twenty48: anything here may change in any release.
//!
//! `docs/network.md` explains the method.

mod checkpoint;
mod dice;
mod episode;
mod gradient;
mod matrix;
mod model;
mod optimiser;
mod recipe;
mod sample;
mod sparse;
mod starts;
mod tally;
mod trainer;

pub use recipe::{Origin, Recipe};
pub use trainer::Trainer;
