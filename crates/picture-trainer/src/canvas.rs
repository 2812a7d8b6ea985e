//! Shapes, text and colours, in units of one row of cells.

use tiny_skia::{
    Color, FillRule, GradientStop, LinearGradient, Paint, Path, PathBuilder, Pixmap, Shader, SpreadMode,
    Stroke, Transform,
};
use twenty48_picture::Point;

use crate::{dice::Dice, font::Font};

/// Red, green and blue, from 0 to 1.
#[derive(Clone, Copy)]
pub struct Colour(pub [f32; 3]);

impl Colour {
    pub const BLACK: Self = Self([0.0; 3]);
    pub const WHITE: Self = Self([1.0; 3]);

    pub fn hex(code: u32) -> Self {
        Self([16, 8, 0].map(|shift| (code >> shift & 255) as f32 / 255.0))
    }

    /// As often pale, dark or grey as bright.
    pub fn random(dice: &mut Dice) -> Self {
        let bright = Self([(); 3].map(|()| dice.0.f32()));
        let towards = *dice.pick(&[Self::BLACK, Self::WHITE, Self([bright.0[0]; 3]), bright]);
        bright.mixed(towards, dice.between(0.4, 1.0))
    }

    /// One whose lightness differs by `least` or more.
    pub fn against(self, least: f32, dice: &mut Dice) -> Self {
        loop {
            let other = Self::random(dice);
            if (other.lightness() - self.lightness()).abs() >= least {
                return other;
            }
        }
    }

    /// Lighter or darker by `step`, whichever there is room for.
    pub fn shaded(self, step: f32, dice: &mut Dice) -> Self {
        let is_lighter = self.lightness() < step || (self.lightness() < 1.0 - step && dice.happens(0.5));
        Self(self.0.map(|channel| (channel + if is_lighter { step } else { -step }).clamp(0.0, 1.0)))
    }

    pub fn mixed(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| self.0[channel] + (other.0[channel] - self.0[channel]) * share))
    }

    pub fn lightness(self) -> f32 {
        0.3 * self.0[0] + 0.59 * self.0[1] + 0.11 * self.0[2]
    }

    fn with_alpha(self, alpha: f32) -> Color {
        let [red, green, blue] = self.0.map(|channel| channel.clamp(0.0, 1.0));
        Color::from_rgba(red, green, blue, alpha).unwrap_or(Color::BLACK)
    }

    pub fn solid(self) -> Shader<'static> {
        self.thin(1.0)
    }

    pub fn thin(self, alpha: f32) -> Shader<'static> {
        Shader::SolidColor(self.with_alpha(alpha))
    }

    pub fn fading(self, from: Point, other: Self, to: Point) -> Shader<'static> {
        let stops =
            vec![GradientStop::new(0.0, self.with_alpha(1.0)), GradientStop::new(1.0, other.with_alpha(1.0))];
        let [from, to] = [from, to].map(|point| tiny_skia::Point::from_xy(point.x, point.y));
        LinearGradient::new(from, to, stops, SpreadMode::Pad, Transform::identity()).unwrap_or(self.solid())
    }
}

pub fn rounded_box(centre: Point, width: f32, height: f32, radius: f32) -> Option<Path> {
    let radius = radius.min(width / 2.0).min(height / 2.0);
    let mut path = PathBuilder::new();
    // Each corner's direction from the centre, and the way that the outline runs into it.
    for (x, y, into) in
        [(1.0, -1.0, (1.0, 0.0)), (1.0, 1.0, (0.0, 1.0)), (-1.0, 1.0, (-1.0, 0.0)), (-1.0, -1.0, (0.0, -1.0))]
    {
        let corner = centre + Point::new(x * width, y * height) * 0.5;
        let before = |share: f32| corner - Point::new(into.0, into.1) * (radius * share);
        let after = |share: f32| corner + Point::new(-into.1, into.0) * (radius * share);
        let [start, first, second, end] = [before(1.0), before(0.448), after(0.448), after(1.0)];
        if path.is_empty() {
            path.move_to(start.x, start.y)
        } else {
            path.line_to(start.x, start.y)
        }
        path.cubic_to(first.x, first.y, second.x, second.y, end.x, end.y);
    }
    path.close();
    path.finish()
}

/// How an app sets its text.
#[derive(Clone, Copy)]
pub struct Lettering<'a> {
    pub font: &'a Font,
    pub spacing: f32,
    pub stretch: f32,
    pub slant: f32,
}

impl Lettering<'_> {
    pub fn width(&self, text: &str, height: f32) -> f32 {
        self.font.set(text, self.spacing).map_or(0.0, |(_, width)| width * height * self.stretch)
    }

    pub fn set(&self, text: &str, centre: Point, height: f32) -> Option<Path> {
        let place =
            Transform::from_row(height * self.stretch, 0.0, -height * self.slant, height, centre.x, centre.y);
        self.font.set(text, self.spacing)?.0.transform(place)
    }
}

pub struct Canvas {
    pub pixmap: Pixmap,
    pub to_pixels: Transform,
    pub is_smooth: bool,
}

impl Canvas {
    fn paint(&self, shader: Shader<'static>) -> Paint<'static> {
        Paint { shader, anti_alias: self.is_smooth, ..Paint::default() }
    }

    pub fn fill(&mut self, shape: &Option<Path>, shader: Shader<'static>) {
        if let Some(shape) = shape {
            self.pixmap.fill_path(shape, &self.paint(shader), FillRule::Winding, self.to_pixels, None);
        }
    }

    pub fn outline(&mut self, shape: &Option<Path>, width: f32, shader: Shader<'static>) {
        if let Some(shape) = shape.as_ref().filter(|_| width > 0.0) {
            let stroke = Stroke { width, line_join: tiny_skia::LineJoin::Round, ..Stroke::default() };
            self.pixmap.stroke_path(shape, &self.paint(shader), &stroke, self.to_pixels, None);
        }
    }

    pub fn pixel_of(&self, point: Point) -> Point {
        let mut point = tiny_skia::Point::from_xy(point.x, point.y);
        self.to_pixels.map_point(&mut point);
        Point::new(point.x, point.y)
    }
}
