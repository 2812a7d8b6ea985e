//! What the terminal game remembers besides its games.

use serde::{Deserialize, Serialize};
use twenty48_coach::Level;
use twenty48_system::settings::{self, Stored};

pub type SettingsFile = settings::SettingsFile<Settings>;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// A built-in theme's name, or a file's path.
    pub theme: String,
    pub animation: bool,
    /// Empty for the strongest.
    pub player: String,
    /// 0 is as fast as it can.
    pub moves_per_second: u32,
    /// Whose chances a hint states, until the board shows a stronger player.
    #[serde(default = "usual_level")]
    pub level: Level,
}

fn usual_level() -> Level {
    Level::Casual
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: "classic".into(),
            animation: true,
            player: String::new(),
            moves_per_second: 8,
            level: usual_level(),
        }
    }
}

impl Stored for Settings {
    const FORMAT: &str = "twenty48-terminal";
    const VERSION: u32 = 1;
}
