//! An engine that is watched in the page or the terminal.

use std::{
    sync::{Arc, Mutex, PoisonError, atomic::Ordering::Relaxed},
    time::Duration,
};

use twenty48_ai::{Answer, OwnAi, Stop};
use twenty48_game::Board;

use super::{CommandLine, Engine, Errors, Timeout};
use crate::interrupt;

const TIMEOUT: Timeout = Timeout { length: Duration::from_secs(60), option: None };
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

#[cfg(all(test, unix))]
mod tests {
    use twenty48_game::Direction;

    use super::*;

    fn watched(script: &str) -> Arc<Watched> {
        Watched::new(format!("sh -c '{script}'").parse().unwrap(), Errors::Kept)
    }

    fn ask(engine: &Watched, gives_up: bool) -> Result<Direction, String> {
        engine.answer(&"0000 0100 0000 0000".parse().unwrap(), &|| gives_up).map(|answer| answer.direction)
    }

    #[test]
    fn a_program_that_ended_is_started_again() {
        let engine = watched("read board; echo up; read board; exit 3");
        assert_eq!(ask(&engine, false), Ok(Direction::Up));
        assert!(ask(&engine, false).unwrap_err().contains("exit status: 3"));
        assert_eq!(ask(&engine, false), Ok(Direction::Up));
    }

    #[test]
    fn a_late_answer_is_not_taken_for_the_next_board() {
        let folder = tempfile::tempdir().unwrap();
        let signal = folder.path().join("go");
        let wait = format!("until [ -e {} ]; do sleep 0.01; done", signal.display());
        let engine = watched(&format!("read board; {wait}; echo up; read board; echo down"));
        assert!(ask(&engine, true).unwrap_err().contains("no answer"));
        std::fs::write(signal, "").unwrap();
        assert_eq!(ask(&engine, false), Ok(Direction::Down));
    }
}
