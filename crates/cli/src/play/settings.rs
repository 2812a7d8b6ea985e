//! What the terminal game remembers besides its games.

use std::{fs, io, path::PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use twenty48_game::decode_text;

use crate::files;

const FORMAT: &str = "twenty48-terminal";
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 64 << 10;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    format: String,
    version: u32,
    /// A built-in theme's name, or a file's path.
    pub theme: String,
    pub animation: bool,
    /// Empty for the strongest.
    pub player: String,
    /// 0 is as fast as it can.
    pub moves_per_second: u32,
}

pub struct SettingsFile {
    pub values: Settings,
    /// `None` if the file could not be read, so that it is not written over.
    path: Option<PathBuf>,
}

impl SettingsFile {
    pub fn load(path: PathBuf, notices: &mut Vec<String>) -> Self {
        let usual = Settings {
            format: FORMAT.into(),
            version: VERSION,
            theme: "classic".into(),
            animation: true,
            player: String::new(),
            moves_per_second: 8,
        };
        let read = || -> io::Result<Settings> {
            if path.metadata()?.len() > MAX_BYTES {
                return Err(io::Error::other("it is larger than 64 KiB"));
            }
            let values: Settings = serde_json::from_str(&decode_text(&fs::read(&path)?))?;
            let is_known = values.format == FORMAT && values.version == VERSION;
            is_known
                .then_some(values)
                .ok_or_else(|| io::Error::other("it is not of a version that this release knows"))
        };
        match read() {
            Ok(values) => Self { values, path: Some(path) },
            Err(_) if !path.exists() => Self { values: usual, path: Some(path) },
            Err(cause) => {
                notices.push(format!("The settings in {path:?} are left unread and unchanged: {cause}."));
                Self { values: usual, path: None }
            }
        }
    }

    pub fn save(&self) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        files::replace(path, format!("{:#}\n", serde_json::json!(self.values)).as_bytes())
    }
}
