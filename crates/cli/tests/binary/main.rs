//! The command line as a user or a script sees it.

mod arena;
mod common;
#[cfg(unix)]
mod engine;
mod hint;
mod laboratory;
mod manual;
mod network;
#[cfg(unix)]
mod play;
mod review;
mod serve;
#[cfg(unix)]
mod terminal;
mod train;
