use std::process::ExitCode;

use twenty48_system::output::{note, print};

/// Nobody may be listening to an app that was opened from a menu.
pub fn say(text: &str) -> ExitCode {
    let _ = print(text);
    ExitCode::SUCCESS
}

pub fn complain(text: impl std::fmt::Display) {
    note(format_args!("twenty48-desktop: {text}"));
}
