//! Ctrl-C, for the commands that have work to save first.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub static RAISED: AtomicBool = AtomicBool::new(false);

/// From now on, Ctrl-C and a request to terminate only raise the flag.
pub fn catch() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(|| RAISED.store(true, Relaxed))
}

pub fn is_raised() -> bool {
    RAISED.load(Relaxed)
}
