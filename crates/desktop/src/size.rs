//! The window's size, kept between launches.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use twenty48_game::decode_text;

use crate::files::write_whole;

const FORMAT: &str = "twenty48-window";
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 64 << 10;

/// In logical pixels. A maximised window keeps the size that it will return to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WindowSize {
    pub width: u32,
    pub height: u32,
    pub maximised: bool,
}

/// Room for the board at the original's size, with a panel on each side.
const USUAL: WindowSize = WindowSize { width: 1240, height: 900, maximised: false };

#[derive(Serialize, Deserialize)]
struct Stored {
    format: String,
    version: u32,
    #[serde(flatten)]
    size: WindowSize,
}

pub struct SizeFile {
    pub size: WindowSize,
    /// `None` if the file could not be read, so that it is not written over.
    path: Option<PathBuf>,
}

impl SizeFile {
    pub fn load(path: Option<PathBuf>, warnings: &mut Vec<String>) -> Self {
        match path.as_deref().filter(|path| path.exists()).map(|path| (path, read(path))) {
            None => Self { size: USUAL, path },
            Some((_, Ok(size))) => Self { size, path },
            Some((path, Err(cause))) => {
                warnings.push(format!(
                    "The window's size is not kept until you mend or delete {path:?}: {cause}."
                ));
                Self { size: USUAL, path: None }
            }
        }
    }

    pub fn save(&self) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let text =
            serde_json::to_string(&Stored { format: FORMAT.into(), version: VERSION, size: self.size })?;
        write_whole(path, format!("{text}\n").as_bytes())
    }
}

fn read(path: &Path) -> Result<WindowSize> {
    ensure!(path.metadata()?.len() <= MAX_BYTES, "it is larger than 64 KiB");
    let stored: Stored = serde_json::from_str(&decode_text(&fs::read(path)?))?;
    ensure!(
        stored.format == FORMAT && stored.version == VERSION,
        "it is not of a version that this release knows"
    );
    Ok(stored.size)
}

#[cfg(test)]
mod tests {
    use super::*;

    const FROZEN: &str = include_str!("../tests/data/window-v1.json");

    #[test]
    fn a_file_is_read_or_else_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("window.json");
        let (newer, marked) = (FROZEN.replace(":1,", ":2,"), format!("\u{feff}{FROZEN}\r\n"));
        for (text, is_readable) in [(FROZEN, true), (&marked, true), (&newer, false), (&FROZEN[..30], false)]
        {
            fs::write(&path, text).unwrap();
            let mut warnings = Vec::new();
            let file = SizeFile::load(Some(path.clone()), &mut warnings);
            file.save().unwrap();
            let frozen = WindowSize { width: 700, height: 640, maximised: false };
            assert_eq!(
                (file.size, warnings.is_empty()),
                (if is_readable { frozen } else { USUAL }, is_readable)
            );
            assert_eq!(fs::read_to_string(&path).unwrap(), if is_readable { FROZEN } else { text });
        }
    }
}
