//! Another program as a player: it is sent a board a line, and answers each with a line that starts with a move.

mod command_line;
mod last_words;
mod process;

use std::{
    sync::{Arc, atomic::Ordering::Relaxed},
    time::Duration,
};

use anyhow::Result;
use twenty48_ai::{Answer, Fault, Guest, OwnAi, Reply, Stop};
use twenty48_game::Board;

use self::process::Process;
pub use self::{command_line::CommandLine, last_words::Errors};
use crate::interrupt;

/// A little less than the page waits. A program that was given up on sooner is kept.
const PATIENCE: Duration = Duration::from_secs(9);

/// The program is started again after each fault, so one that has been mended needs no new server.
pub struct Engine {
    command: CommandLine,
    timeout: Option<Duration>,
    errors: Errors,
    /// Whether an illegal or unreadable answer starts it again too.
    is_watched: bool,
    running: Option<Process>,
}

impl Engine {
    /// For the arena.
    pub fn start(command: &CommandLine, timeout: Duration) -> Result<Self> {
        let running = Some(Process::start(command, Some(timeout), Errors::Shown)?);
        Ok(Self {
            command: command.clone(),
            timeout: Some(timeout),
            errors: Errors::Shown,
            is_watched: false,
            running,
        })
    }

    /// For the page or the terminal. It starts on first use.
    pub fn watched(command: CommandLine, errors: Errors) -> Arc<OwnAi<Self>> {
        OwnAi::new(
            command.text.clone(),
            Self { command, timeout: None, errors, is_watched: true, running: None },
        )
    }

    /// Ends the program before we exit. It has a process group of its own, so one that hangs would run on.
    pub fn close(watched: &OwnAi<Self>) {
        interrupt::RAISED.store(true, Relaxed);
        watched.guest().running = None;
    }

    fn ask(&mut self, board: Board, stop: Stop) -> Result<Reply, String> {
        let start = || Process::start(&self.command, self.timeout, self.errors);
        let mut process =
            self.running.take().map_or_else(start, Ok).map_err(|error| format!("did not start: {error}"))?;
        let reply = process.ask(board, stop);
        let is_legal =
            |reply: &Reply| reply.as_ref().is_ok_and(|answer| board.slide(answer.direction).is_some());
        if process.silence().is_some_and(|silence| silence < PATIENCE)
            || reply.as_ref().is_ok_and(|reply| !self.is_watched || is_legal(reply))
        {
            self.running = Some(process);
        }
        reply
    }
}

impl Guest for Engine {
    fn answer(&mut self, boards: &[Board], stop: Stop, replies: &mut Vec<Reply>) -> Result<(), Fault> {
        Answer::each(boards, replies, |board| self.ask(board, stop))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use twenty48_game::Direction;

    use super::*;

    fn watched(script: &str) -> Arc<OwnAi<Engine>> {
        Engine::watched(format!("sh -c '{script}'").parse().unwrap(), Errors::Kept)
    }

    fn ask(engine: &OwnAi<Engine>, gives_up: bool) -> Result<Direction, String> {
        engine
            .guest()
            .ask("0000 0100 0000 0000".parse().unwrap(), &|| gives_up)?
            .map(|answer| answer.direction)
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
