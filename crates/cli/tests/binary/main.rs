//! The command line as a user or a script sees it.

mod arena;
mod common;
mod hint;
mod laboratory;
mod network;
mod review;
mod serve;
mod train;
