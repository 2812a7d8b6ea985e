//! One run of another program, and the lines that go to it and come from it.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use anyhow::Result;
use twenty48_ai::{Answer, MoveValue, Reply, Stop};
use twenty48_arena::{direction_named, move_in, quoted};
use twenty48_game::Board;

use super::{
    command_line::CommandLine,
    last_words::{Errors, LastWords},
};
use crate::{failure::bad_input, interrupt};

const MAX_LINE_BYTES: u64 = 64 << 10;
const POLL: Duration = Duration::from_millis(5);
/// For a program to end by itself, once its input is closed.
const GRACE: Duration = Duration::from_secs(2);
/// For one answer, in a command that has no `--timeout`.
const USUAL_TIMEOUT: Duration = Duration::from_secs(60);

pub(super) struct Process {
    child: Child,
    /// Dropping it closes the program's input.
    boards: Option<Sender<Board>>,
    /// Each with whether more text came after it.
    answers: Receiver<(Vec<u8>, bool)>,
    /// From `--timeout`.
    timeout: Option<Duration>,
    has_answered: bool,
    /// When it was sent the board whose answer has not been taken yet.
    asked_at: Option<Instant>,
    last_words: LastWords,
}

impl Process {
    pub fn start(line: &CommandLine, timeout: Option<Duration>, errors: Errors) -> Result<Self> {
        let mut command = Command::new(&line.program);
        command.args(&line.arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(errors.stdio());
        // Then Ctrl-C is ours to handle, and whatever the program starts can be ended with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command
            .spawn()
            .map_err(|error| bad_input(format!("cannot start {:?}: {error}", line.program)))?;
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (boards, questions) = mpsc::channel::<Board>();
        let (replies, answers) = mpsc::channel();
        // Pipes have no time-out, so a thread does the waiting.
        thread::spawn(move || -> io::Result<()> {
            let mut output = BufReader::new(output);
            for board in questions {
                input.write_all(format!("{board}\n").as_bytes())?;
                let mut answer = Vec::new();
                let length = (&mut output).take(MAX_LINE_BYTES).read_until(b'\n', &mut answer)?;
                if length == 0 || replies.send((answer, !output.buffer().is_empty())).is_err() {
                    break;
                }
            }
            drop((input, replies));
            // Its last words must not meet a broken pipe.
            io::copy(&mut output, &mut io::sink()).map(drop)
        });
        let last_words = LastWords::follow(child.stderr.take(), errors);
        Ok(Self {
            child,
            boards: Some(boards),
            answers,
            timeout,
            has_answered: false,
            asked_at: None,
            last_words,
        })
    }

    /// Once `stop` is true it gives up, but the program runs on, and its late answer is dropped.
    pub fn ask(&mut self, board: Board, stop: Stop) -> Result<Reply, String> {
        if self.asked_at.is_some() {
            self.take_line(stop)?;
        }
        self.boards.as_ref().map(|boards| boards.send(board));
        let (line, has_more) = self.take_line(stop)?;
        read_answer(&line, has_more)
    }

    /// How long it has owed an answer.
    pub fn silence(&self) -> Option<Duration> {
        self.asked_at.map(|asked_at| asked_at.elapsed())
    }

    /// With whether more text came after it.
    fn take_line(&mut self, stop: Stop) -> Result<(Vec<u8>, bool), String> {
        let asked_at = self.asked_at.take().unwrap_or_else(Instant::now);
        let timeout = self.timeout.unwrap_or(USUAL_TIMEOUT);
        loop {
            match self.answers.recv_timeout(POLL) {
                Ok(line) => {
                    self.has_answered = true;
                    return Ok(line);
                }
                Err(RecvTimeoutError::Timeout) if stop() && asked_at.elapsed() < timeout => {
                    self.asked_at = Some(asked_at);
                    let seconds = asked_at.elapsed().as_secs_f64();
                    return Err(format!("has given no answer in {seconds:.0} s: it must flush each line"));
                }
                Err(RecvTimeoutError::Timeout) if asked_at.elapsed() < timeout && !interrupt::is_raised() => {
                }
                Err(RecvTimeoutError::Timeout) => {
                    let advice = if self.has_answered {
                        ""
                    } else {
                        "; that includes its start, and it must flush each line"
                    };
                    self.kill();
                    let option = if self.timeout.is_some() { " (--timeout)" } else { "" };
                    return Err(format!("gave no answer in {} s{option}{advice}", timeout.as_secs_f64()));
                }
                Err(RecvTimeoutError::Disconnected) => {
                    let ending = self
                        .wait()
                        .map_or("closed its input or output".into(), |status| format!("ended with {status}"));
                    return Err(format!("{ending} before it answered{}", self.last_words.quoted()));
                }
            }
        }
    }

    fn wait(&mut self) -> Option<std::process::ExitStatus> {
        let deadline = Instant::now() + GRACE;
        while Instant::now() < deadline && matches!(self.child.try_wait(), Ok(None)) {
            thread::sleep(POLL);
        }
        self.child.try_wait().ok().flatten()
    }

    fn kill(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
        let _ = self.child.kill();
    }
}

/// An error means that its lines no longer match the boards.
fn read_answer(answer: &[u8], has_more: bool) -> Result<Reply, String> {
    if answer.len() as u64 == MAX_LINE_BYTES {
        return Err("answered with a line of 64 KiB or more".into());
    }
    let answer = String::from_utf8_lossy(answer);
    let answer = answer.trim_start_matches('\u{feff}').trim();
    if has_more {
        return Err(format!(
            "answered {} and then printed more: give one line for each board, and other text on standard error",
            quoted(answer)
        ));
    }
    let values = answer.split_whitespace().filter_map(value_in).collect();
    let said = Vec::from_iter(answer.split_whitespace().filter(|word| value_in(word).is_none())).join(" ");
    Ok(move_in(&said).map(|direction| Answer { direction, values }))
}

/// A word such as `left=0.25`.
fn value_in(word: &str) -> Option<MoveValue> {
    let (name, value) = word.trim_end_matches(',').split_once('=')?;
    Some(MoveValue { direction: direction_named(name)?, value: value.parse().ok()? })
}

impl Drop for Process {
    fn drop(&mut self) {
        self.boards = None;
        self.wait();
        self.kill();
        let _ = self.child.wait();
    }
}
