//! The file that `--results` fills, and those that `--merge` reads.

use std::{
    fs::File,
    io::{Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    sync::Mutex,
};

use anyhow::{Context, Result};
use twenty48_system::{
    failure::bad_input,
    files,
    lines::{Line, Lines},
    output::note,
};

use crate::{Outcome, Report, Results};

const MAX_LINE_BYTES: usize = 64 << 10;

pub struct ResultsFile {
    /// The games that it held when it was opened.
    pub(crate) earlier: Results,
    path: PathBuf,
    file: Mutex<File>,
    _lock: files::Lock,
}

impl ResultsFile {
    /// A file that cannot be read is left as it is.
    pub fn open(path: &Path) -> Result<Self> {
        if path.exists() && !path.is_file() {
            return Err(bad_input(format!("{path:?} is not a plain file, so it cannot hold results")));
        }
        let lock = files::lock(path)?;
        let opened = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let mut file = opened.with_context(|| files::cannot_write(path))?;
        let mut earlier = Results::default();
        let torn_bytes = read(&file, path, &mut earlier)?;
        let (mut first, mut last) = ([0], [b'\n']);
        let length = file.metadata()?.len() - torn_bytes;
        for (place, byte) in
            [(0, &mut first), (length.saturating_sub(1), &mut last)].into_iter().filter(|_| length > 0)
        {
            file.seek(SeekFrom::Start(place)).and_then(|_| file.read_exact(byte))?;
        }
        if first[0] >= 0xfe {
            return Err(bad_input(format!("{path:?} is UTF-16: save it as UTF-8 to add to it")));
        }
        let end_of_last_line = if last == *b"\n" { "" } else { "\n" };
        file.set_len(length)
            .and_then(|()| file.seek(SeekFrom::End(0)))
            .and_then(|_| file.write_all(end_of_last_line.as_bytes()))
            .with_context(|| files::cannot_write(path))?;
        Ok(Self { earlier, path: path.into(), file: Mutex::new(file), _lock: lock })
    }

    /// One write, so a kill leaves the whole line or none of it.
    pub(crate) fn append(&self, line: &str) -> Result<()> {
        let mut file = self.file.lock().expect("no thread panics with the lock");
        let mut write = || {
            let end = file.seek(SeekFrom::End(0))?;
            // A full disk may take part of the line, which the next one would bury.
            file.write_all(line.as_bytes()).inspect_err(|_| drop(file.set_len(end)))
        };
        write().with_context(|| files::cannot_write(&self.path))
    }
}

pub fn merge(paths: &[PathBuf]) -> Result<Vec<Report>> {
    let mut results = Results::default();
    for path in paths {
        read(&File::open(path).map_err(|error| files::cannot_read(path, error))?, path, &mut results)?;
    }
    let report = |(entrant, games): (_, Vec<Outcome>)| {
        let seconds = games.iter().map(|game| game.thinking.as_secs_f64()).sum();
        Report::new(entrant, games, seconds)
    };
    Ok(results.played().map(report).collect())
}

/// Gives the length of a last line that a crash or a full disk cut short, which is skipped.
fn read(file: &File, path: &Path, results: &mut Results) -> Result<u64> {
    for (number, line) in (1u64..).zip(Lines::new(file, MAX_LINE_BYTES)) {
        let Line { bytes: line, is_ended } = line.map_err(|error| files::cannot_read(path, error))?;
        let is_ours = line.starts_with(br#"{"format":"twenty48-results""#) || number > 1;
        let is_cut = || serde_json::from_slice::<serde_json::Value>(&line).is_err_and(|error| error.is_eof());
        if !is_ended && line.len() < MAX_LINE_BYTES && line.starts_with(b"{") && is_ours && is_cut() {
            note(format_args!("note: the last line of {path:?} was cut short, and does not count"));
            return Ok(line.len() as u64);
        }
        results
            .read_line(&String::from_utf8_lossy(&line))
            .map_err(|cause| bad_input(format!("{path:?}, line {number}: {cause}")))?;
    }
    Ok(0)
}
