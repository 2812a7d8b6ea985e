//! How the program ends: 0 done, 2 bad input or usage, 1 anything else.

use std::{io, process::ExitCode};

use crate::output::note;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct BadInput(String);

/// An error that the user can put right by changing what they gave.
pub fn bad_input(cause: impl ToString) -> anyhow::Error {
    BadInput(cause.to_string()).into()
}

pub fn is_bad_input(error: &anyhow::Error) -> bool {
    error.is::<BadInput>()
}

pub fn exit_code(result: anyhow::Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    note(format_args!("error: {error:#}"));
    ExitCode::from(if is_bad_input(&error) { 2 } else { 1 })
}
