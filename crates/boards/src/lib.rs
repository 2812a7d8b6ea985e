//! The fast boards, and the threads, bitmaps and mapped files that the solver and the networks share. Internal to
//! twenty48: anything here may change in any release.
//!
//! Each board has the form that suits one job, and property tests compare each with the plain
//! [`Board`](twenty48_game::Board).
//!
//! | Board | Form | Used by |
//! |---|---|---|
//! | [`Packed`] | four bits a cell, in 64 bits | search with row tables |
//! | [`Cells`] | a byte a cell, in one vector register | networks, training and batches |
//! | [`Grid`] | the same for other sizes, up to 32 cells | the same |
//! | [`sliced`] | one bit of many games in each register | Monte Carlo rollouts |

#[cfg(feature = "batch")]
pub mod batch;
mod bitmap;
mod cells;
mod field;
mod grid;
mod instructions;
pub mod mapped;
mod packed;
pub mod sliced;
mod spawner;
mod symmetry;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
mod workers;

pub use bitmap::{bitmap, set_bits};
pub use cells::{Cells, Classic};
pub use field::{Field, VectorBoard, points_to_make};
pub use grid::{Geometry, Grid};
pub use instructions::InstructionSet;
pub use packed::{Packed, slide_row, unpack_row};
pub use spawner::{Spawner, spawns};
pub use symmetry::Symmetry;
pub use workers::Workers;
