//! What the classifier is shown of one place: its contrasts, which are much the same in any colours.

use crate::{
    Point, Pyramid,
    pixels::{Colour, difference},
};

pub const WIDTH: usize = 64;
pub const HEIGHT: usize = 40;
/// Ink, lightness and hue, each against the tile's own colour, and whether the picture has ended.
pub const CHANNELS: usize = 4;

/// In steps from the centre, so that the gaps around a cell are in view.
const REACH: f32 = 0.58;
/// A difference below this is more likely noise than a number, and is not stretched to full ink.
const FAINTEST_INK: f32 = 14.0;

/// Where a cell may be: its centre, and the steps to its neighbours' centres.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub centre: Point,
    pub right: Point,
    pub down: Point,
}

impl Frame {
    pub fn at(&self, across: f32, down: f32) -> Point {
        self.centre + self.right * across + self.down * down
    }
}

pub struct Glimpse {
    /// By row, column and channel.
    pub values: Vec<f32>,
    pub tile_colour: [f32; 3],
    /// How far the cell's inside strays from that colour, from 0 to 255.
    pub unevenness: f32,
}

/// Samples are closest in the middle, where the digits are. With no `bend` they are even.
fn offset(sample: f32, samples: usize, bend: f32) -> f32 {
    let even = 2.0 * sample / samples as f32 - 1.0;
    REACH * even * (1.0 - bend + bend * even * even)
}

fn quantile(mut numbers: Vec<f32>, share: f32) -> f32 {
    let index = (share * numbers.len() as f32) as usize;
    if numbers.is_empty() { 0.0 } else { *numbers.select_nth_unstable_by(index, f32::total_cmp).1 }
}

struct Sample {
    /// `None` outside the picture.
    colour: Option<Colour>,
    across: f32,
    down: f32,
}

fn samples(pyramid: &Pyramid, frame: Frame) -> Vec<Sample> {
    let across_at = |column: f32| offset(column, WIDTH, 0.25);
    let down_at = |row: f32| offset(row, HEIGHT, 0.5);
    let step_across = across_at(WIDTH as f32 / 2.0 + 1.0) * frame.right.length();
    let mut samples = Vec::with_capacity(WIDTH * HEIGHT);
    for row in (0..HEIGHT).map(|row| row as f32) {
        let step_down = (down_at(row + 1.0) - down_at(row)) * frame.down.length();
        let colour_at = pyramid.sampler(step_across.max(step_down));
        let down = down_at(row + 0.5);
        samples.extend((0..WIDTH).map(|column| {
            let across = across_at(column as f32 + 0.5);
            let point = frame.at(across, down);
            Sample { colour: pyramid.contains(point).then(|| colour_at(point)), across, down }
        }));
    }
    samples
}

impl Glimpse {
    pub fn take(pyramid: &Pyramid, frame: Frame) -> Self {
        let samples = samples(pyramid, frame);
        let within = |across: f32, downs: std::ops::Range<f32>| {
            let inside =
                move |sample: &&Sample| sample.across.abs() < across && downs.contains(&sample.down.abs());
            samples.iter().filter(inside).filter_map(|sample| sample.colour)
        };
        // A bold number may cover most of the middle.
        let tile_colour: Colour = std::array::from_fn(|channel| {
            quantile(within(0.38, 0.1..0.4).map(|colour| colour[channel]).collect(), 0.5)
        });
        let contrasts = within(0.33, 0.0..0.2).map(|colour| difference(colour, tile_colour));
        let full_ink = quantile(contrasts.collect(), 0.985).max(FAINTEST_INK);
        let unevenness =
            quantile(within(0.34, 0.0..0.34).map(|colour| difference(colour, tile_colour)).collect(), 0.98);

        let mut values = Vec::with_capacity(WIDTH * HEIGHT * CHANNELS);
        let lifted = |change: f32| (change.abs() / 128.0).sqrt().copysign(change);
        for sample in &samples {
            values.extend(sample.colour.map_or([0.0, 0.0, 0.0, 1.0], |colour| {
                let [red, green, blue] =
                    std::array::from_fn(|channel| colour[channel] - tile_colour[channel]);
                let lighter = 0.3 * red + 0.59 * green + 0.11 * blue;
                let hue = (red - lighter).abs().max((blue - lighter).abs());
                [(difference(colour, tile_colour) / full_ink).min(1.5), lifted(lighter), lifted(hue), 0.0]
            }));
        }
        Self { values, tile_colour, unevenness }
    }
}
