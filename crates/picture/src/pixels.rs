//! A picture's pixels, at its own size and at smaller ones.

use std::array;

use crate::Point;

pub(crate) type Colour = [f32; 3];

/// The largest difference in one channel, from 0 to 255.
pub(crate) fn difference(a: Colour, b: Colour) -> f32 {
    (a[0] - b[0]).abs().max((a[1] - b[1]).abs()).max((a[2] - b[2]).abs())
}

pub struct Picture {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// Rows of red, green, blue and alpha, laid on white. `None` unless they make one or more whole rows.
    pub fn from_rgba(width: usize, bytes: &[u8]) -> Option<Self> {
        let (pixels, []) = bytes.as_chunks::<4>() else { return None };
        let height =
            pixels.len().checked_div(width).filter(|&rows| rows > 0 && rows * width == pixels.len())?;
        let on_white = |&[red, green, blue, alpha]: &[u8; 4]| {
            [red, green, blue].map(|channel| 255 - (u16::from(255 - channel) * u16::from(alpha) / 255) as u8)
        };
        Some(Self { width, height, pixels: pixels.iter().map(on_white).collect() })
    }

    pub(crate) fn row(&self, y: usize) -> &[[u8; 3]] {
        &self.pixels[y * self.width..][..self.width]
    }

    fn halved(&self) -> Self {
        let (width, height) = (self.width / 2, self.height / 2);
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            let pairs = self.row(2 * y).as_chunks::<2>().0.iter().zip(self.row(2 * y + 1).as_chunks::<2>().0);
            pixels.extend(pairs.map(|([a, b], [c, d])| {
                array::from_fn(|channel| {
                    let sum: u16 = [a, b, c, d].iter().map(|pixel| u16::from(pixel[channel])).sum();
                    ((sum + 2) / 4) as u8
                })
            }));
        }
        Self { width, height, pixels }
    }

    /// Between the four nearest pixels. Past an edge, the edge goes on.
    fn colour_at(&self, point: Point) -> Colour {
        let between = |place: f32, length: usize| {
            let place = (place - 0.5).clamp(0.0, (length - 1) as f32);
            let before = place as usize;
            (before, (before + 1).min(length - 1), place - before as f32)
        };
        let (left, right, across) = between(point.x, self.width);
        let (top, bottom, down) = between(point.y, self.height);
        let mix = |a: f32, b: f32, share: f32| a + (b - a) * share;
        array::from_fn(|channel| {
            let along = |row: &[[u8; 3]]| mix(row[left][channel].into(), row[right][channel].into(), across);
            mix(along(self.row(top)), along(self.row(bottom)), down)
        })
    }
}

/// A picture, its half, its quarter, and so on.
pub struct Pyramid(Vec<Picture>);

impl Pyramid {
    pub fn new(picture: Picture) -> Self {
        let next = |last: &Picture| (last.width.min(last.height) >= 16).then(|| last.halved());
        Self(std::iter::successors(Some(picture), next).collect())
    }

    /// Each with the width of its pixels in those of the first.
    pub(crate) fn levels(&self) -> impl Iterator<Item = (f32, &Picture)> {
        self.0.iter().enumerate().map(|(level, picture)| ((1 << level) as f32, picture))
    }

    pub(crate) fn contains(&self, point: Point) -> bool {
        let Picture { width, height, .. } = self.0[0];
        (0.0..width as f32).contains(&point.x) && (0.0..height as f32).contains(&point.y)
    }

    /// For samples that lie `step` apart: each is blurred enough that no thin line falls between two.
    pub(crate) fn sampler(&self, step: f32) -> impl Fn(Point) -> Colour {
        let level = (((step * 1.3) as usize).max(1).ilog2() as usize).min(self.0.len() - 1);
        let shrink = ((1 << level) as f32).recip();
        move |point| self.0[level].colour_at(point * shrink)
    }
}
