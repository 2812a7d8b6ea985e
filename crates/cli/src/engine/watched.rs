//! An engine that is watched in the page or the terminal.

use std::{
    sync::{Arc, Mutex, PoisonError, atomic::Ordering::Relaxed},
    time::Duration,
};

use twenty48_ai::{Answer, OwnAi, Stop};
use twenty48_game::Board;

use super::{CommandLine, Engine, Errors};
use crate::interrupt;

const TIMEOUT: Duration = Duration::from_secs(60);
/// A little less than the page waits. An engine that was given up on sooner is kept.
const PATIENCE: Duration = Duration::from_secs(9);

/// It starts on first use, and again after each fault, so a program that has been mended needs no new server.
pub struct Watched {
    command: CommandLine,
    errors: Errors,
    running: Mutex<Option<Engine>>,
}

impl Watched {
    pub fn new(command: CommandLine, errors: Errors) -> Arc<Self> {
        Arc::new(Self { command, errors, running: Mutex::default() })
    }

    /// Ends the program before we exit. It has a process group of its own, so one that hangs would run on.
    pub fn close(&self) {
        interrupt::RAISED.store(true, Relaxed);
        self.running.lock().unwrap_or_else(PoisonError::into_inner).take();
    }
}

impl OwnAi for Watched {
    fn name(&self) -> &str {
        &self.command.text
    }

    fn answer(&self, board: &Board, stop: Stop) -> Result<Answer, String> {
        let mut running = self.running.lock().unwrap_or_else(PoisonError::into_inner);
        let start = || Engine::start(&self.command, TIMEOUT, self.errors);
        let mut engine =
            running.take().map_or_else(start, Ok).map_err(|error| format!("did not start: {error}"))?;
        let answer = engine.ask(*board, stop);
        if engine.silence().is_some_and(|silence| silence < PATIENCE)
            || answer.as_ref().is_ok_and(|answer| board.slide(answer.direction).is_some())
        {
            *running = Some(engine);
        }
        answer
    }
}
