//! Standard output and standard error.

use std::{
    fmt::Display,
    io::{self, Write},
};

use twenty48_words::printable;

/// A line on standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn note(message: impl Display) {
    let _ = write_lines(io::stderr().lock(), &message.to_string());
}

/// Lines of text or of JSON on standard output.
pub fn print(text: &str) -> io::Result<()> {
    write_lines(io::stdout().lock(), text)
}

fn write_lines(mut out: impl Write, text: &str) -> io::Result<()> {
    text.split('\n').try_for_each(|line| writeln!(out, "{}", printable(line)))
}
