//! Learns the model players' instinct, and each level's chances. `examples/levels.rs` runs the three steps.

mod best;
mod forecast;
mod instinct;
mod trials;
mod wanderer;

pub use self::{
    best::learn_best,
    forecast::learn_forecast,
    instinct::learn_instinct,
    trials::{Trial, gather_trials},
};
