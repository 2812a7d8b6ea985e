//! A theme, in as many colours as the terminal has.

use std::path::Path;

use anstyle::RgbColor;
use ratatui::style::{Color, Style};
use twenty48_game::decode_text;
use twenty48_system::files;
use twenty48_theme::{BUILT_IN, Colour, MAX_BYTES, Theme};

/// WCAG's least for small text. A terminal's numbers are small, so a theme's own colour gives way below it.
const LEAST_CONTRAST: f64 = 4.5;

fn contrast(text: Colour, background: Colour) -> f64 {
    let linear = |channel: u8| match f64::from(channel) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    };
    let [a, b] = [text, background]
        .map(|Colour([r, g, b])| 0.05 + 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b));
    a.max(b) / a.min(b)
}

/// The nearest of the 240 colours that are the same on every 256-colour terminal, and its number.
fn nearest_of_256(Colour([r, g, b]): Colour) -> (Colour, Color) {
    let number = anstyle_lossy::rgb_to_xterm(RgbColor(r, g, b));
    let RgbColor(r, g, b) = anstyle_lossy::xterm_to_rgb(number, Default::default());
    (Colour([r, g, b]), Color::Indexed(number.0))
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
        match std::env::var("TERM").unwrap_or_default() {
            term if anstyle_query::no_color() || term.starts_with("vt") => Self::None,
            _ if anstyle_query::truecolor() || cfg!(windows) => Self::Full,
            term if term.contains("256") => Self::Indexed,
            _ => Self::Sixteen,
        }
    }

    fn style(self, background: Colour, text: Colour) -> Style {
        let shown = |colour @ Colour([r, g, b])| {
            if self == Self::Full { (colour, Color::Rgb(r, g, b)) } else { nearest_of_256(colour) }
        };
        let (seen, background) = shown(background);
        let texts = [text, Colour([0; 3]), Colour([255; 3])].map(shown);
        let legible = texts.into_iter().find(|&(text, _)| contrast(text, seen) >= LEAST_CONTRAST);
        Style::new().bg(background).fg(legible.unwrap_or(texts[1]).1)
    }
}

pub struct Palette {
    /// A built-in theme's id, or a file's path.
    pub name: String,
    /// Without colours, tiles are drawn as boxes.
    pub has_colours: bool,
    pub board: Style,
    pub cell: Style,
    /// By rank, from 1.
    tiles: Vec<Style>,
}

impl Palette {
    /// A built-in theme, or a file.
    pub fn find(name: &str) -> Result<Self, String> {
        let plain = name.trim().to_lowercase().replace(' ', "-");
        if let Some((id, text)) = BUILT_IN.iter().find(|(id, _)| *id == plain) {
            return Ok(Self::of(id, &Theme::read(text)?));
        }
        let ids = BUILT_IN.map(|(id, _)| id).join(", ");
        let file = files::read_at_most(Path::new(name), MAX_BYTES);
        let file = file.map_err(|error| format!("it is none of {ids}, and no file: {error}"))?;
        Ok(Self::of(name, &Theme::read(&decode_text(&file.ok_or("a theme is at most 64 KiB")?))?))
    }

    pub fn of(name: &str, theme: &Theme) -> Self {
        let depth = Depth::of_this_terminal();
        let plain = |key: &str| depth.style(theme.colors[key], theme.colors[key]);
        let tiles = (1..64).map(|rank| theme.tile(rank)).map(|tile| depth.style(tile.background, tile.text));
        let (board, cell, tiles) = match depth {
            Depth::None => (Style::new(), Style::new(), vec![Style::new()]),
            Depth::Sixteen => (Style::new(), Style::new(), sixteen_colours()),
            _ => (plain("board"), plain("cell"), tiles.collect()),
        };
        Self { name: name.into(), has_colours: depth != Depth::None, board, cell, tiles }
    }

    pub fn tile(&self, rank: u8) -> Style {
        self.tiles[usize::from(rank - 1) % self.tiles.len()]
    }
}

/// Each terminal has its own idea of these, so no theme can be matched. Some make the bright ones grey, so those are avoided.
fn sixteen_colours() -> Vec<Style> {
    use Color::*;
    let backgrounds = [White, Gray, Yellow, Red, Cyan, Blue, Green, Magenta];
    let text = |background| if matches!(background, Red | Blue | Magenta) { White } else { Black };
    backgrounds.map(|background| Style::new().bg(background).fg(text(background))).into()
}
