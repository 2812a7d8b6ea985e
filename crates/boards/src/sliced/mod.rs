//! The bit-sliced board. One register holds one bit of one cell for up to 512 games, each in its own *lane*. A move
//! is then a few hundred ands, ors and xors for all of them, with no table and no branch.

pub mod bits;
pub mod moves;
mod plane;
pub mod spawner;
