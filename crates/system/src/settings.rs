//! Small, versioned JSON files in the data folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use twenty48_game::decode_text;

use crate::files;

const MAX_BYTES: usize = 64 << 10;

pub fn data_folder() -> Result<PathBuf> {
    Ok(etcetera::choose_base_strategy()
        .context("there is no home folder to save in")?
        .data_dir()
        .join("twenty48"))
}

pub trait Stored: Default + Serialize + DeserializeOwned {
    const FORMAT: &str;
    const VERSION: u32;
}

#[derive(Serialize, Deserialize)]
struct Signed<T> {
    format: String,
    version: u32,
    #[serde(flatten)]
    values: T,
}

#[derive(Default)]
pub struct SettingsFile<T> {
    pub values: T,
    /// `None` if the file could not be read, so that it is not written over.
    path: Option<PathBuf>,
}

impl<T: Stored> SettingsFile<T> {
    pub fn load(path: PathBuf, notices: &mut Vec<String>) -> Self {
        match read(&path) {
            Ok(values) => Self { values, path: Some(path) },
            Err(_) if !path.exists() => Self { values: T::default(), path: Some(path) },
            Err(cause) => {
                notices.push(format!("The settings in {path:?} are left unread and unchanged: {cause}."));
                Self::default()
            }
        }
    }

    pub fn save(&self) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let signed = Signed { format: T::FORMAT.into(), version: T::VERSION, values: &self.values };
        files::replace(path, (serde_json::to_string_pretty(&signed)? + "\n").as_bytes())
    }
}

fn read<T: Stored>(path: &Path) -> Result<T> {
    let bytes = files::read_at_most(path, MAX_BYTES)?.context("it is larger than 64 KiB")?;
    let Signed { format, version, values } =
        serde_json::from_str::<Signed<serde_json::Value>>(&decode_text(&bytes))?;
    ensure!(format == T::FORMAT && version == T::VERSION, "it is not of a version that this release knows");
    Ok(serde_json::from_value(values)?)
}
