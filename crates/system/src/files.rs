//! Reading within a limit, and writing so that a crash leaves the old one or the new one, never a part.

use std::{
    ffi::OsString,
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use tempfile::{NamedTempFile, TempPath};
pub use twenty48_lock::Lock;

pub use crate::drafts::scratch_file;
use crate::failure::bad_input;

/// `None` for a file that is too large, which is refused unread.
pub fn read_at_most(path: &Path, max_bytes: usize) -> io::Result<Option<Vec<u8>>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > max_bytes as u64 { Ok(None) } else { take_at_most(file, max_bytes) }
}

/// A file that the user named, where `-` is standard input. One that passes the limit is refused as `too_large`.
pub fn read_input(path: &Path, max_bytes: usize, too_large: impl std::fmt::Display) -> Result<Vec<u8>> {
    let read = if path == Path::new("-") {
        take_at_most(io::stdin(), max_bytes)
    } else {
        read_at_most(path, max_bytes)
    };
    let bytes = read.map_err(|error| cannot_read(path, error))?;
    bytes.ok_or_else(|| bad_input(format!("{}: {too_large}", name_of(path))))
}

/// How a message names such a file.
pub fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { format!("{path:?}") }
}

/// `None` as soon as the stream has passed the limit.
fn take_at_most(stream: impl Read, max_bytes: usize) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    stream.take(max_bytes as u64 + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() <= max_bytes).then_some(bytes))
}

/// `path` with `suffix` after its whole name.
pub fn beside(path: &Path, suffix: &str) -> PathBuf {
    OsString::from_iter([path.as_os_str(), suffix.as_ref()]).into()
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A folder's files in the order of their names, without hidden ones or those of its own folders.
pub fn in_folder(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut found: Vec<_> = entries.map_err(|error| cannot_read(folder, error))?;
    let is_hidden =
        |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    found.retain(|path| path.is_file() && !is_hidden(path));
    found.sort();
    Ok(found)
}

/// Writes a file, in place of any that is there.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || io::Result::Ok(written(folder_of(path), contents)?.persist(path)?);
    write().with_context(|| cannot_write(path)).map(drop)
}

/// Writes a file, unless one is there.
pub fn create(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || io::Result::Ok(written(folder_of(path), contents)?.persist_noclobber(path)?);
    write().with_context(|| cannot_write(path)).map(drop)
}

/// Replaces a large file that the caller has locked. The draft has a fixed name, so kills leave at most one.
pub fn replace_with(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
    let replace = || io::Result::Ok(draft_of(path, write)?.persist(path)?);
    replace().with_context(|| cannot_write(path))
}

/// The same, unless a file is there.
pub fn create_with(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
    let create = || io::Result::Ok(draft_of(path, write)?.persist_noclobber(path)?);
    create().with_context(|| cannot_write(path))
}

fn draft_of(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<TempPath> {
    let draft = TempPath::try_from_path(beside(path, ".part"))?;
    let mut file = File::create(&draft)?;
    write(&mut file)?;
    file.sync_all()?;
    Ok(draft)
}

pub fn written(folder: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    let mut file = scratch_file(folder)?;
    file.write_all(contents)?;
    file.as_file().sync_all()?;
    Ok(file)
}

pub fn cannot_read(path: &Path, error: io::Error) -> anyhow::Error {
    bad_input(format!("cannot read {}: {error}", name_of(path)))
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {path:?}")
}

/// Refuses, before any work is done, a path that [`create`] could not write.
pub fn check_free(path: &Path) -> Result<()> {
    if path.is_dir()
        || path.file_name().is_none()
        || path.to_string_lossy().ends_with(std::path::is_separator)
    {
        return Err(bad_input(format!("{path:?} is a folder: name a file")));
    }
    if path.symlink_metadata().is_ok() {
        return Err(bad_input(format!("{path:?} exists, and is never overwritten: choose another name")));
    }
    let folder = folder_of(path);
    if folder.is_file() {
        return Err(bad_input(format!("{folder:?} is not a folder")));
    }
    fs::create_dir_all(folder)
        .and_then(|()| scratch_file(folder))
        .with_context(|| cannot_write(path))
        .map(drop)
}

/// Refuses, before any work is done, a path that [`replace`] could not write, or a file that is not `what` by its start.
pub fn check_replaceable(path: &Path, what: &str, is_that: impl FnOnce(&str) -> bool) -> Result<()> {
    if !path.is_file() {
        return check_free(path);
    }
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(4096).read_to_end(&mut start));
    if read.map_err(|error| cannot_read(path, error))? > 0 && !is_that(&String::from_utf8_lossy(&start)) {
        return Err(bad_input(format!(
            "{path:?} is not {what}, and is never overwritten: choose another name"
        )));
    }
    scratch_file(folder_of(path)).with_context(|| cannot_write(path)).map(drop)
}

/// Keeps other runs from `path`, with a file beside it, until the lock is dropped or this run dies.
pub fn lock(path: &Path) -> Result<Lock> {
    let lock = Lock::try_take(beside(&resolved(path), ".lock")).with_context(|| cannot_write(path))?;
    lock.ok_or_else(|| bad_input(format!("another twenty48 is running, and holds {path:?}")))
}

/// The one name of a file that need not exist yet.
pub fn resolved(path: &Path) -> PathBuf {
    let in_its_folder = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_its_folder).unwrap_or_else(|| path.into())
}
