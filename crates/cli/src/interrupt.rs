//! Ctrl-C, for the commands that have work to save first.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::{Duration, Instant},
};

/// `timeout` and a closing terminal send their signal twice, which is still one request.
const ECHO: Duration = Duration::from_millis(500);

pub static RAISED: AtomicBool = AtomicBool::new(false);

/// From now on, Ctrl-C or a request to terminate raises the flag, and a second one ends the program.
pub fn catch() -> Result<(), ctrlc::Error> {
    static IS_CAUGHT: AtomicBool = AtomicBool::new(false);
    if IS_CAUGHT.swap(true, Relaxed) {
        return Ok(());
    }
    let mut first = None;
    ctrlc::set_handler(move || {
        RAISED.store(true, Relaxed);
        if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
            std::process::exit(1);
        }
    })
}

/// For work that an impatient second Ctrl-C must not lose: each one only raises the flag.
pub fn catch_every() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(|| RAISED.store(true, Relaxed))
}

pub fn is_raised() -> bool {
    RAISED.load(Relaxed)
}
