//! The outlines of a font's ASCII characters.

use std::{collections::HashMap, fs, path::Path};

use anyhow::{Context, Result, anyhow, ensure};
use tiny_skia::{PathBuilder, Transform};
use ttf_parser::{Face, OutlineBuilder};

/// Each character's outline and advance, with y down and a digit 1 high.
pub struct Font(HashMap<char, (Option<tiny_skia::Path>, f32)>);

struct Pen(PathBuilder);

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

impl Font {
    fn open(path: &Path) -> Result<Self> {
        let file = wuff::decompress_woff1(&fs::read(path)?).map_err(|_| anyhow!("it is no WOFF file"))?;
        let face = Face::parse(&file, 0)?;
        let eight = face.glyph_index('8').and_then(|glyph| face.glyph_bounding_box(glyph));
        let scale = f32::from(eight.context("it has no 8")?.y_max).recip();
        let letter = |character: char| {
            let glyph = face.glyph_index(character)?;
            let mut pen = Pen(PathBuilder::new());
            face.outline_glyph(glyph, &mut pen);
            let outline =
                pen.0.finish().and_then(|path| path.transform(Transform::from_scale(scale, -scale)));
            Some((character, (outline, f32::from(face.glyph_hor_advance(glyph)?) * scale)))
        };
        Ok(Self((' '..='~').filter_map(letter).collect()))
    }

    /// By family, from files named as Fontsource names them.
    pub fn families(folder: &Path) -> Result<Vec<Vec<Self>>> {
        let entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
        let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        ensure!(!paths.is_empty(), "{} has no fonts", folder.display());
        paths.sort();
        let family =
            |path: &Path| path.to_string_lossy().rsplit_once("-latin-").map(|(name, _)| name.to_owned());
        let open = |path: &Path| Self::open(path).with_context(|| format!("cannot read {}", path.display()));
        let families = paths.chunk_by(|a, b| family(a) == family(b));
        families.map(|weights| weights.iter().map(|path| open(path)).collect()).collect()
    }

    /// The text, centred on the origin, and its width.
    pub fn set(&self, text: &str, spacing: f32) -> Option<(tiny_skia::Path, f32)> {
        let mut line = PathBuilder::new();
        let mut width = 0.0;
        for (outline, advance) in text.chars().filter_map(|character| self.0.get(&character)) {
            if let Some(placed) =
                outline.clone().and_then(|path| path.transform(Transform::from_translate(width, 0.5)))
            {
                line.push_path(&placed);
            }
            width += advance + spacing;
        }
        Some((line.finish()?.transform(Transform::from_translate(-width / 2.0, 0.0))?, width))
    }
}
