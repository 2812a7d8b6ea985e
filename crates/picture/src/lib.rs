//! Reads a board from a picture. Internal to twenty48: anything here may change in any release.
//!
//! Flat `patches` of colour that line up suggest a `lattice`. The `classifier` takes a `glimpse` of each place on it,
//! and the `survey` picks the rectangle of places that is most like a board.

pub mod classifier;
mod error;
#[cfg(feature = "files")]
mod file;
pub mod glimpse;
mod lattice;
mod patches;
mod pixels;
mod point;
mod sighting;
mod survey;

#[cfg(feature = "files")]
pub use crate::file::{MAX_FILE_BYTES, decode, is_picture};
pub use crate::{
    error::Error,
    pixels::{Picture, Pyramid},
    point::Point,
    sighting::{Sighting, read},
};
