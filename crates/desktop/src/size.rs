//! The window's size, kept between launches.

use serde::{Deserialize, Serialize};
use twenty48_system::settings::Stored;

/// In logical pixels. A maximised window keeps the size that it will return to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WindowSize {
    pub width: u32,
    pub height: u32,
    pub maximised: bool,
}

impl Default for WindowSize {
    /// Room for the board at the original's size, with a panel on each side.
    fn default() -> Self {
        Self { width: 1240, height: 900, maximised: false }
    }
}

impl Stored for WindowSize {
    const FORMAT: &str = "twenty48-window";
    const VERSION: u32 = 1;
}

#[cfg(test)]
mod tests {
    use std::fs;

    use twenty48_system::settings::SettingsFile;

    use super::*;

    const FROZEN: &str = include_str!("../tests/data/window-v1.json");

    #[test]
    fn a_file_is_read_or_else_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("window.json");
        let (newer, marked) = (FROZEN.replace(": 1,", ": 2,"), format!("\u{feff}{FROZEN}\r\n"));
        for (text, is_readable) in [(FROZEN, true), (&marked, true), (&newer, false), (&FROZEN[..30], false)]
        {
            fs::write(&path, text).unwrap();
            let mut warnings = Vec::new();
            let file = SettingsFile::<WindowSize>::load(path.clone(), &mut warnings);
            file.save().unwrap();
            let frozen = WindowSize { width: 700, height: 640, maximised: false };
            assert_eq!(
                (file.values, warnings.is_empty()),
                (if is_readable { frozen } else { WindowSize::default() }, is_readable)
            );
            assert_eq!(fs::read_to_string(&path).unwrap(), if is_readable { FROZEN } else { text });
        }
    }
}
