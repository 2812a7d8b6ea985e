//! The page's theme files, in as many colours as the terminal has.

use std::{collections::HashMap, fs::File, io::Read};

use ratatui::style::{Color, Style};
use serde::Deserialize;
use twenty48_game::{decode_text, tile_value};

macro_rules! built_in {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../../../web/themes/", $name, ".json")))),*] };
}
pub const BUILT_IN: [(&str, &str); 5] =
    built_in!("classic", "tokyo-night", "dracula", "tortoise", "high-contrast");

const MAX_BYTES: u64 = 64 << 10;
const REPEATING_TILES: usize = 9;
/// WCAG's least for small text. A terminal's numbers are small, so a theme's own colour gives way below it.
const LEAST_CONTRAST: f64 = 4.5;

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
struct Rgb([u8; 3]);

impl TryFrom<String> for Rgb {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits: Option<Vec<_>> = text
            .trim()
            .strip_prefix('#')
            .and_then(|hex| hex.chars().map(|digit| digit.to_digit(16)).collect());
        match digits.as_deref() {
            Some(&[r, g, b]) => Ok(Self([r, g, b].map(|digit| 17 * digit as u8))),
            Some(six @ [_, _, _, _, _, _]) => {
                Ok(Self([0, 2, 4].map(|at| (16 * six[at] + six[at + 1]) as u8)))
            }
            _ => Err("a colour is not #rrggbb or #rgb"),
        }
    }
}

impl Rgb {
    fn contrast(self, other: Self) -> f64 {
        let linear = |channel: u8| match f64::from(channel) / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            light => ((light + 0.055) / 1.055).powf(2.4),
        };
        let [a, b] = [self, other]
            .map(|Self([r, g, b])| 0.05 + 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b));
        a.max(b) / a.min(b)
    }

    /// The nearest of the 240 colours that are the same on every 256-colour terminal, and its number.
    fn nearest_of_256(self) -> (Self, Color) {
        let colour = |number: u8| match number {
            232.. => Self([8 + 10 * (number - 232); 3]),
            _ => Self(
                [36, 6, 1].map(|place| [0, 95, 135, 175, 215, 255][usize::from((number - 16) / place % 6)]),
            ),
        };
        let distance = |&number: &u8| -> u32 {
            colour(number).0.into_iter().zip(self.0).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
        };
        let number = (16..=255).min_by_key(distance).unwrap_or(16);
        (colour(number), Color::Indexed(number))
    }
}

#[derive(Deserialize)]
struct ThemeFile {
    format: String,
    version: u32,
    colors: Colours,
    tiles: HashMap<String, Tile>,
}

#[derive(Deserialize)]
struct Colours {
    board: Rgb,
    cell: Rgb,
}

#[derive(Deserialize)]
struct Tile {
    background: Rgb,
    text: Rgb,
}

#[derive(Clone, Copy, PartialEq)]
enum Depth {
    None,
    Sixteen,
    Indexed,
    Full,
}

impl Depth {
    fn of_this_terminal() -> Self {
        let variable = |name| std::env::var(name).unwrap_or_default();
        match variable("TERM") {
            term if !variable("NO_COLOR").is_empty() || term.starts_with("vt") => Self::None,
            _ if ["truecolor", "24bit"].contains(&variable("COLORTERM").as_str()) || cfg!(windows) => {
                Self::Full
            }
            term if term.contains("256") => Self::Indexed,
            _ => Self::Sixteen,
        }
    }

    fn style(self, background: Rgb, text: Rgb) -> Style {
        let shown = |colour @ Rgb([r, g, b])| {
            if self == Self::Full { (colour, Color::Rgb(r, g, b)) } else { colour.nearest_of_256() }
        };
        let (seen, background) = shown(background);
        let texts = [text, Rgb([0; 3]), Rgb([255; 3])].map(shown);
        let legible = texts.into_iter().find(|(text, _)| text.contrast(seen) >= LEAST_CONTRAST);
        Style::new().bg(background).fg(legible.unwrap_or(texts[1]).1)
    }
}

pub struct Theme {
    pub name: String,
    /// Without colours, tiles are drawn as boxes.
    pub has_colours: bool,
    pub board: Style,
    pub cell: Style,
    tiles: Vec<Style>,
}

impl Theme {
    pub fn usual() -> Self {
        Self::find(BUILT_IN[0].0).expect("the built-in themes are sound")
    }

    /// A built-in theme, or a file.
    pub fn find(name: &str) -> Result<Self, String> {
        let plain = name.trim().to_lowercase().replace(' ', "-");
        if let Some((name, text)) = BUILT_IN.iter().find(|(known, _)| *known == plain) {
            return Self::parse(name, text);
        }
        let mut bytes = Vec::new();
        File::open(name).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes)).map_err(
            |error| {
                format!("it is none of {}, and no file: {error}", BUILT_IN.map(|(name, _)| name).join(", "))
            },
        )?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err("a theme is at most 64 KiB".into());
        }
        Self::parse(name, &decode_text(&bytes))
    }

    fn parse(name: &str, text: &str) -> Result<Self, String> {
        let file: ThemeFile =
            serde_json::from_str(text).map_err(|error| format!("it is not a twenty48 theme: {error}"))?;
        let tiles: Vec<_> = (1..64).map_while(|rank| file.tiles.get(&tile_value(rank).to_string())).collect();
        if file.format != "twenty48-theme" || file.version != 1 {
            return Err("it is not version 1 of a twenty48 theme".into());
        }
        if tiles.len() < file.tiles.len().max(1) {
            return Err(format!("it has no tile {}", 2u128 << tiles.len()));
        }
        let (depth, Colours { board, cell }) = (Depth::of_this_terminal(), &file.colors);
        let (board, cell, tiles) = match depth {
            Depth::None => (Style::new(), Style::new(), vec![Style::new()]),
            Depth::Sixteen => (Style::new(), Style::new(), sixteen_colours()),
            _ => {
                let tiles = tiles.iter().map(|tile| depth.style(tile.background, tile.text));
                (depth.style(*board, *board), depth.style(*cell, *cell), tiles.collect())
            }
        };
        Ok(Self { name: name.into(), has_colours: depth != Depth::None, board, cell, tiles })
    }

    /// Tiles past the last repeat the largest few.
    pub fn tile(&self, rank: u8) -> Style {
        let (index, period) = (usize::from(rank) - 1, self.tiles.len().min(REPEATING_TILES));
        let first_repeating = self.tiles.len() - period;
        self.tiles[index.checked_sub(first_repeating).map_or(index, |past| first_repeating + past % period)]
    }
}

/// Each terminal has its own idea of these, so no theme can be matched. Some make the bright ones grey, so those are avoided.
fn sixteen_colours() -> Vec<Style> {
    use Color::*;
    let pairs = [
        (White, Black),
        (Gray, Black),
        (Yellow, Black),
        (Red, White),
        (Cyan, Black),
        (Blue, White),
        (Green, Black),
        (Magenta, White),
    ];
    pairs.map(|(background, text)| Style::new().bg(background).fg(text)).into()
}
