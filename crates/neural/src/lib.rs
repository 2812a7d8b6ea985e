//! A neural network that rates 4×4 afterstates by their risk. Internal to twenty48: anything here may change in any
//! release. `docs/network.md` has the reasons.

mod aligned;
mod failures;
mod file;
pub mod inputs;
mod layers;
mod listing;
mod net;
mod product;
mod rater;

pub use aligned::Aligned;
pub use failures::Failures;
pub use listing::list_bits;
pub use net::{MAX_ACTIVATION, MAX_WEIGHT, Net, OUTPUTS, Widths};
pub use rater::{Rater, Risk, sigmoid};
