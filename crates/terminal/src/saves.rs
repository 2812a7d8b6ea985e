//! Saved games: a record each, to which every move is added as it is made.

use std::{
    cmp::Reverse,
    fs::{self, File},
    io::{self, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

use anyhow::{Context, Result};
use twenty48_coach::import::{ImportError, MAX_BYTES};
use twenty48_game::{Game, Help, Record, Step, decode_text};
use twenty48_system::{failure::is_bad_input, files};

const PREFIX: &str = "twenty48-";

pub struct Saves {
    folder: PathBuf,
    /// How the names of our strays begin: the games that went to the temporary folder when ours could not be
    /// written. A full disk has no room for a note of where they are, so their names must tell.
    stray_prefix: String,
}

/// One game's file, which no other `play` can take while this lives.
pub struct Slot {
    pub path: PathBuf,
    /// Open at its end. `None` until it has been written whole, and after a failure.
    file: Option<File>,
    _lock: files::Lock,
}

impl Saves {
    pub fn in_folder(folder: PathBuf) -> Self {
        let mark = crc32fast::hash(folder.as_os_str().as_encoded_bytes());
        Self { folder, stray_prefix: format!("{PREFIX}{mark:08x}-") }
    }

    /// The path as we spell it, for a file in our folder.
    pub fn own_path(&self, path: &Path) -> Option<PathBuf> {
        let is_ours =
            fs::canonicalize(files::folder_of(path)).ok()? == fs::canonicalize(&self.folder).ok()?;
        is_ours.then_some(self.folder.join(path.file_name()?))
    }

    pub fn newest_first(&self) -> Vec<PathBuf> {
        let mut paths: Vec<_> = games_in(&self.folder).chain(self.strays()).collect();
        paths.sort_by_cached_key(|path| Reverse((last_played(path), path.clone())));
        paths
    }

    pub fn is_stray(&self, path: &Path) -> bool {
        !path.starts_with(&self.folder)
    }

    fn strays(&self) -> Vec<PathBuf> {
        let is_marked = |path: &PathBuf| {
            path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&self.stray_prefix))
        };
        games_in(&std::env::temp_dir()).filter(is_marked).filter(|path| is_this_users(path)).collect()
    }

    /// Moves into our folder the strays that it now has room for, and says whether there were any.
    pub fn bring_back_strays(&self) -> bool {
        let bring_back = |path: PathBuf| {
            let (record, stray) = self.open(&path).ok()?;
            let stray = stray?;
            let played = last_played(&path)?;
            let slot = Slot::create(&self.folder, PREFIX, &record).ok()?;
            // It keeps its place among the games.
            slot.file.iter().for_each(|file| drop(file.set_modified(played)));
            stray.delete();
            Some(())
        };
        self.strays().into_iter().filter_map(bring_back).count() > 0
    }

    /// A last line that a power cut left unfinished is dropped. Any other fault leaves the file as it is.
    pub fn read(path: &Path) -> Result<Record, String> {
        let bytes =
            files::read_input(path, MAX_BYTES, ImportError::TooLarge).map_err(|error| error.to_string())?;
        let text = decode_text(&bytes);
        let finished = &text[..text.rfind('\n').map_or(0, |end| end + 1)];
        text.parse().or_else(|error| {
            finished.parse().map_err(|_| format!("{path:?} is damaged ({error}), and is left as it is"))
        })
    }

    /// A game in a folder that cannot be written comes without a slot, and goes on in a copy.
    pub fn open(&self, path: &Path) -> Result<(Record, Option<Slot>), String> {
        match Slot::claim(path.into()) {
            Err(taken) if is_bad_input(&taken) => Err(taken.to_string()),
            slot => Ok((Self::read(path)?, slot.ok())),
        }
    }

    /// Writes a game anew: in our folder or, with a warning, among the system's temporary files or nowhere.
    pub fn create(&self, record: &Record) -> (Option<Slot>, Option<String>) {
        let cause = match Slot::create(&self.folder, PREFIX, record) {
            Ok(slot) => return (Some(slot), None),
            Err(cause) => cause,
        };
        let stray = Slot::create(&std::env::temp_dir(), &self.stray_prefix, record).ok();
        let fate =
            if stray.is_some() { "Saved only in the temporary folder" } else { "The game is NOT saved" };
        (stray, Some(format!("{fate}: {cause:#}.")))
    }
}

pub fn last_played(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

fn games_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|ending| ending == "2048"))
}

/// On Unix, all users share the temporary folder.
fn is_this_users(path: &Path) -> bool {
    let Ok(about) = path.symlink_metadata() else { return false };
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&about) != rustix::process::geteuid().as_raw() {
        return false;
    }
    about.is_file()
}

impl Slot {
    fn create(folder: &Path, prefix: &str, record: &Record) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| files::cannot_write(folder))?;
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros();
        let mut slot = Self::claim(folder.join(format!("{prefix}{now}.2048")))?;
        slot.write_whole(record)?;
        Ok(slot)
    }

    fn claim(path: PathBuf) -> Result<Self> {
        Ok(Self { _lock: files::lock(&path)?, path, file: None })
    }

    pub fn delete(self) {
        let _ = fs::remove_file(&self.path);
    }

    pub fn write_whole(&mut self, record: &Record) -> Result<()> {
        self.file = None;
        files::replace(&self.path, record.to_string().as_bytes())?;
        let file = self.file.insert(File::options().write(true).open(&self.path)?);
        // The system's own stamp is coarse, and the newest game is the one resumed.
        let _ = file.set_modified(SystemTime::now());
        Ok(())
    }

    /// Adds `moves`, which were made from `before`.
    pub fn append(&mut self, before: &Game, moves: &[(Step, Help)]) -> io::Result<()> {
        self.change(|file| {
            file.seek(SeekFrom::End(0)).and_then(|_| file.write_all(lines(before, moves)?.as_bytes()))
        })
    }

    /// Removes the last move, which was made from `before`.
    pub fn remove_last(&mut self, before: &Game, last: (Step, Help)) -> io::Result<()> {
        self.change(|file| {
            file.set_len(file.metadata()?.len().saturating_sub(lines(before, &[last])?.len() as u64))
        })
    }

    fn change(&mut self, change: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
        // A file that has been deleted would take the move without a word, and lose it.
        let mut file = self.file.take().filter(|_| self.path.exists()).ok_or(io::ErrorKind::NotFound)?;
        change(&mut file)?;
        let _ = file.set_modified(SystemTime::now());
        self.file = Some(file);
        Ok(())
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.file.iter().for_each(|file| drop(file.sync_all()));
    }
}

/// These moves as the lines of a record.
fn lines(before: &Game, moves: &[(Step, Help)]) -> io::Result<String> {
    let mut part = Record::unseeded(*before.rules(), *before.board(), 0).map_err(io::Error::other)?;
    moves.iter().try_for_each(|&(step, help)| part.push(step, help)).map_err(io::Error::other)?;
    Ok(part.to_string().split_once('\n').map(|(_header, lines)| lines.into()).unwrap_or_default())
}
