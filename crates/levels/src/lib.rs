//! The four levels of play, and each one's chance of making a tile. Internal to twenty48: anything here may change in any
//! release.
//!
//! Three levels are model players, which share one [`Instinct`] and follow a whim more or less often. Each has a [`Forecast`] of
//! its chances. The fourth is the network, whose values [`BestForecast`] turns into chances. `docs/levels.md` has the
//! reasons.

mod best;
mod file;
mod forecast;
mod instinct;
mod level;
mod model;
mod player;
mod tuples;

pub use best::{BestForecast, Factor, Inputs, Signs};
pub use file::Levels;
pub use forecast::{Forecast, Reading, sigmoid};
pub use instinct::{Instinct, Options};
pub use level::{Level, Style};
pub use model::Model;
pub use tuples::{LOOKUPS, Lookups, Tuples, WEIGHTS};
