//! The command that starts an engine.

use std::{
    path::{Path, PathBuf},
    str::FromStr,
};

/// Split into words as a shell would, but run without one.
#[derive(Clone)]
pub struct CommandLine {
    pub text: String,
    /// As it was found, since Windows itself would look only for an `.exe`.
    pub(super) program: PathBuf,
    pub(super) arguments: Vec<String>,
}

impl FromStr for CommandLine {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // On Windows a backslash is part of a path.
        let escaped = if cfg!(windows) { text.replace('\\', r"\\") } else { text.into() };
        let words = shlex::split(&escaped).ok_or("a quote is not closed")?;
        let (name, arguments) = words.split_first().ok_or("it names no program")?;
        // Now, and not once the players before it have played.
        let program = which::which_all(name)
            .into_iter()
            .flatten()
            .find(|path| can_start(path, cfg!(windows)))
            .ok_or("there is no such program, or it may not be run: a script needs its interpreter, as in \"python3 bot.py\"")?;
        Ok(Self { text: text.trim().into(), program, arguments: arguments.into() })
    }
}

/// On Windows a search also finds whatever `PATHEXT` lists, such as `.js`, which only a shell can start.
fn can_start(found: &Path, is_windows: bool) -> bool {
    let is_program = |ending: &std::ffi::OsStr| {
        ["exe", "com", "bat", "cmd"].iter().any(|known| ending.eq_ignore_ascii_case(known))
    };
    !is_windows || found.extension().is_none_or(is_program)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_starts_programs_and_batch_files_but_no_other_script() {
        let startable = |is_windows| {
            ["bot.exe", "bot.CMD", "bot.bat", "bot.js"].map(|name| can_start(Path::new(name), is_windows))
        };
        assert_eq!(startable(true), [true, true, true, false]);
        assert_eq!(startable(false), [true; 4]);
    }

    #[cfg(unix)]
    #[test]
    fn the_file_that_was_found_is_the_one_to_start() {
        let line: CommandLine = "sh -c true".parse().unwrap();
        assert!(line.program.is_absolute() && line.program.ends_with("sh"));
        assert_eq!(line.arguments, ["-c", "true"]);
    }
}
