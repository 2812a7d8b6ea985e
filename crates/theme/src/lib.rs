//! The one reader of theme files, for the page, the terminal, the HTML report and Python. `docs/formats.md` has the
//! format. Internal to twenty48: anything here may change in any release.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use serde_json::Value;
use ts_rs::TS;
use twenty48_game::{Board, tile_value};

macro_rules! built_in {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../../web/themes/", $name, ".json")))),*] };
}
/// Each one's id and file.
pub const BUILT_IN: [(&str, &str); 5] =
    built_in!("classic", "tokyo-night", "dracula", "tortoise", "high-contrast");

pub const MAX_BYTES: usize = 64 << 10;
pub const FORMAT: &str = "twenty48-theme";
const MAX_NAME_LENGTH: usize = 40;
/// Tiles past the last one listed repeat this many of the last colours.
const REPEATING_TILES: usize = 9;

/// Red, green and blue. It is written as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, TS)]
#[ts(type = "string")]
pub struct Colour(pub [u8; 3]);

impl std::fmt::Display for Colour {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}

impl Serialize for Colour {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Tile {
    pub background: Colour,
    pub text: Colour,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    glow: Option<f64>,
}

/// A theme that has been checked. As JSON, it is a theme file again.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Theme {
    format: &'static str,
    version: u32,
    pub name: String,
    pub colors: BTreeMap<String, Colour>,
    veil_opacity: f64,
    /// By value, from 2 up with none missing.
    tiles: BTreeMap<u64, Tile>,
}

impl Theme {
    pub fn classic() -> Self {
        Self::read(BUILT_IN[0].1).expect("the built-in themes are sound")
    }

    /// The error names the field at fault. A field of the page's that is left out is as in Classic.
    pub fn read(text: &str) -> Result<Self, String> {
        let file: Value =
            serde_json::from_str(text).map_err(|error| format!("it is not valid JSON ({error})"))?;
        let classic: Value = serde_json::from_str(BUILT_IN[0].1).expect("the built-in themes are sound");
        let name = file.get("name").map_or(Some("Unnamed"), Value::as_str).unwrap_or_default().trim();
        if file["format"] != FORMAT {
            return Err("it is not a twenty48 theme".into());
        } else if file["version"].as_f64() != Some(1.0) && file["version"] != "1" {
            return Err(format!("its version is {}, and this release reads only version 1", file["version"]));
        } else if !(1..=MAX_NAME_LENGTH).contains(&name.chars().count()) {
            return Err(format!("its name must have 1 to {MAX_NAME_LENGTH} characters"));
        }
        let mut colors = BTreeMap::new();
        for key in
            classic["colors"].as_object().into_iter().flat_map(|all| all.keys()).chain([&"outline".into()])
        {
            let usual = classic["colors"].get(key).filter(|_| key != "glow");
            if let Some(value) = file["colors"].get(key).or(usual) {
                colors.insert(key.clone(), colour(value, &format!("colors.{key}"))?);
            }
        }
        let count = file["tiles"].as_object().map_or(0, |tiles| tiles.len()).clamp(1, Board::MAX_RANK.into());
        let tiles = (1..=count as u8).map(tile_value).map(|value| Ok((value, tile(&file["tiles"], value)?)));
        let tiles = tiles.collect::<Result<_, String>>()?;
        let veil_opacity =
            fraction(file.get("veilOpacity").unwrap_or(&classic["veilOpacity"]), "veilOpacity")?;
        Ok(Self { format: FORMAT, version: 1, name: name.into(), colors, veil_opacity, tiles })
    }

    /// For any rank from 1.
    pub fn tile(&self, rank: u8) -> Tile {
        let (listed, period) = (self.tiles.len() as u8, self.tiles.len().min(REPEATING_TILES) as u8);
        self.tiles[&tile_value(rank - rank.saturating_sub(listed).next_multiple_of(period))]
    }
}

fn tile(tiles: &Value, value: u64) -> Result<Tile, String> {
    let (tile, path) = (&tiles[value.to_string()], |field| format!("tiles.{value}.{field}"));
    let [background, text] = ["background", "text"].map(|field| colour(&tile[field], &path(field)));
    let glow = tile.get("glow").map(|glow| fraction(glow, &path("glow"))).transpose()?;
    Ok(Tile { background: background?, text: text?, glow })
}

fn colour(value: &Value, path: &str) -> Result<Colour, String> {
    let hex = value.as_str().and_then(|text| text.trim().strip_prefix('#'));
    let digits: Option<Vec<_>> = hex.and_then(|hex| hex.chars().map(|digit| digit.to_digit(16)).collect());
    match digits.as_deref() {
        Some(&[r, g, b]) => Ok(Colour([r, g, b].map(|digit| 17 * digit as u8))),
        Some(six @ [_, _, _, _, _, _]) => Ok(Colour([0, 2, 4].map(|at| (16 * six[at] + six[at + 1]) as u8))),
        _ if value.is_null() => Err(format!("{path} is missing")),
        _ => Err(format!("{path} is not a colour like #a1b2c3")),
    }
}

fn fraction(value: &Value, path: &str) -> Result<f64, String> {
    value
        .as_f64()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or(format!("{path} is not a number from 0 to 1"))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The page takes the built-in files as they are, so each must be what this reader would make of it.
    #[test]
    fn a_built_in_theme_reads_as_itself() {
        for (id, text) in BUILT_IN {
            let file: Value = serde_json::from_str(text).unwrap();
            assert_eq!(serde_json::to_value(Theme::read(text).unwrap()).unwrap(), file, "{id}");
        }
    }

    #[test]
    fn a_theme_for_the_terminal_alone_gets_the_rest_from_classic() {
        let theme = Theme::read(
            r##"{"format":"twenty48-theme","version":1,"colors":{"board":"#F00","cell":"#00ff00"},
            "tiles":{"2":{"background":"#111","text":"#222"},"4":{"background":"#333","text":"#444"}}}"##,
        )
        .unwrap();
        assert_eq!(theme.colors["board"], Colour([255, 0, 0]));
        assert_eq!(theme.colors["page"], Theme::classic().colors["page"]);
        assert_eq!([1, 2, 3, 46].map(|rank| theme.tile(rank).background.0[0]), [0x11, 0x33, 0x11, 0x33]);
    }

    #[test]
    fn a_version_in_quotes_is_that_version() {
        let with = |version| Theme::read(&BUILT_IN[0].1.replace(r#""version": 1"#, version));
        assert_eq!(with(r#""version": "1""#), Ok(Theme::classic()));
        assert!(with(r#""version": 2"#).unwrap_err().contains("its version is 2"));
    }

    #[test]
    fn large_tiles_repeat_the_last_nine() {
        let classic = Theme::classic();
        assert_eq!([21, 29, 30].map(|rank| classic.tile(rank)), [12, 20, 12].map(|rank| classic.tile(rank)));
    }
}
