//! What an engine writes to standard error. Its last lines usually say why it ended.

use std::{
    collections::VecDeque,
    io::{BufRead, BufReader, Read},
    process::{ChildStderr, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use crate::output::note;

const KEPT_LINES: usize = 3;
const MAX_LINE_BYTES: u64 = 400;
/// For the pipe to close once the program has ended. A child of its own may hold it open.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq)]
pub enum Errors {
    /// They go straight to ours.
    Shown,
    /// They are passed on to ours, and the last are kept.
    Echoed,
    /// Only the last are kept, since the terminal game owns the screen.
    Kept,
}

impl Errors {
    pub(super) fn stdio(self) -> Stdio {
        if self == Self::Shown { Stdio::inherit() } else { Stdio::piped() }
    }
}

pub(super) struct LastWords(Receiver<VecDeque<String>>);

impl LastWords {
    pub fn follow(pipe: Option<ChildStderr>, errors: Errors) -> Self {
        let (sender, receiver) = mpsc::channel();
        if let Some(mut pipe) = pipe.map(BufReader::new) {
            thread::spawn(move || {
                let (mut lines, mut bytes) = (VecDeque::new(), Vec::new());
                while let Ok(1..) = (&mut pipe).take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes) {
                    let line = String::from_utf8_lossy(&std::mem::take(&mut bytes)).trim_end().to_string();
                    if errors == Errors::Echoed {
                        note(&line);
                    }
                    lines.extend(
                        Some(line.trim().into()).filter(|line: &String| line.contains(char::is_alphanumeric)),
                    );
                    lines.drain(..lines.len().saturating_sub(KEPT_LINES));
                }
                sender.send(lines)
            });
        }
        Self(receiver)
    }

    /// To follow a sentence about its end.
    pub fn quoted(&self) -> String {
        let lines = self.0.recv_timeout(PATIENCE).ok().filter(|lines| !lines.is_empty());
        lines.map(|lines| format!(": {}", Vec::from(lines).join(" | "))).unwrap_or_default()
    }
}
