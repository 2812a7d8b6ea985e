//! The folder that `--record` fills.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use twenty48_game::Record;
use twenty48_system::files;

const MAX_NAME_LENGTH: usize = 64;

pub struct RecordFolder {
    path: PathBuf,
    player: String,
}

impl RecordFolder {
    /// Fails now, before any game is played, if the folder cannot be written.
    pub fn create(path: &Path, player: &str) -> Result<Self> {
        // A guest's name is any text.
        let words =
            player.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty());
        let player = words.collect::<Vec<_>>().join("-").chars().take(MAX_NAME_LENGTH).collect();
        let folder = Self { path: path.into(), player };
        fs::create_dir_all(path)
            .and_then(|()| files::scratch_file(path))
            .with_context(|| folder.complaint())?;
        Ok(folder)
    }

    /// Writes the whole file or none of it. Another game's file is never replaced: this one takes the next name.
    pub fn save(&self, record: &Record) -> Result<()> {
        self.save_text(&record.to_string(), record.start().seed().get()).with_context(|| self.complaint())
    }

    fn save_text(&self, text: &str, seed: u64) -> io::Result<()> {
        let mut file = files::written(&self.path, text.as_bytes())?;
        for copy in 1.. {
            let suffix = if copy == 1 { String::new() } else { format!("-{copy}") };
            let path = self.path.join(format!("{}-seed{seed}{suffix}.2048", self.player));
            match file.persist_noclobber(&path) {
                Ok(_) => break,
                Err(taken) if taken.error.kind() != io::ErrorKind::AlreadyExists => return Err(taken.error),
                Err(_) if fs::read(&path).is_ok_and(|same| same == text.as_bytes()) => break,
                Err(taken) => file = taken.file,
            }
        }
        Ok(())
    }

    fn complaint(&self) -> String {
        format!("cannot write records to {:?}", self.path)
    }
}
