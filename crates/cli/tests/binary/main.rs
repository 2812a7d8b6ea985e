//! The command line as a user or a script sees it.

mod arena;
mod bench;
mod common;
#[cfg(unix)]
mod engine;
mod hint;
#[cfg(unix)]
mod interruptions;
mod laboratory;
#[cfg(target_os = "linux")]
mod limits;
mod manual;
mod network;
mod neural;
#[cfg(unix)]
mod outside_text;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod picture;
mod platforms;
#[cfg(unix)]
mod play;
mod referee;
mod review;
mod serve;
mod solve;
#[cfg(unix)]
mod terminal;
mod train;
