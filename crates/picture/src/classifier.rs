//! The convolutional network that says what a glimpse shows, and its file. `twenty48-picture-trainer` makes it.

use std::sync::LazyLock;

use ndarray::{Array1, Array2, ArrayView1};
use safetensors::{Dtype, SafeTensors, tensor::TensorView};

use crate::glimpse::{self, Glimpse};

/// The classes up to this one are ranks, from the empty cell to the tile 1048576.
pub const MAX_RANK: usize = 20;
/// A cell with something else in it.
pub const UNREADABLE: usize = MAX_RANK + 1;
pub const NO_CELL: usize = MAX_RANK + 2;
pub const CLASSES: usize = MAX_RANK + 3;

pub type Odds = [f32; CLASSES];

/// A window that slides over a map of `height` by `width` places, each with `channels` numbers.
#[derive(Clone, Copy)]
pub struct Window {
    height: usize,
    width: usize,
    channels: usize,
    rows: usize,
    columns: usize,
    stride: usize,
    padding: usize,
}

impl Window {
    pub fn inputs(&self) -> usize {
        self.rows * self.columns * self.channels
    }

    pub fn map_length(&self) -> usize {
        self.height * self.width * self.channels
    }

    /// Down and across.
    fn stops(&self) -> (usize, usize) {
        let along = |map: usize, window: usize| (map + 2 * self.padding - window) / self.stride + 1;
        (along(self.height, self.rows), along(self.width, self.columns))
    }

    /// Each stretch of one map that a stop sees: its start in the map, its start in `unfold`'s result, and its length.
    pub fn stretches(&self) -> Vec<(usize, usize, usize)> {
        let (stops_down, stops_across) = self.stops();
        let inside = |stop: usize, window: usize, map: usize| {
            let start = stop * self.stride;
            self.padding.saturating_sub(start)..window.min(map + self.padding - start)
        };
        let mut stretches = Vec::new();
        for stop in 0..stops_down * stops_across {
            let (down, across) = (stop / stops_across, stop % stops_across);
            let columns = inside(across, self.columns, self.width);
            let x = across * self.stride + columns.start - self.padding;
            stretches.extend(inside(down, self.rows, self.height).map(|row| {
                let y = down * self.stride + row - self.padding;
                let place = (stop * self.rows + row) * self.columns + columns.start;
                ((y * self.width + x) * self.channels, place * self.channels, columns.len() * self.channels)
            }));
        }
        stretches
    }

    /// A row for each stop on each of the maps, with what the window sees there.
    pub fn unfold(&self, maps: &[f32]) -> Array2<f32> {
        let stops = self.stops().0 * self.stops().1;
        let count = maps.len() / self.map_length();
        let mut seen = vec![0.0; count * stops * self.inputs()];
        let stretches = self.stretches();
        for (map, seen) in
            maps.chunks_exact(self.map_length()).zip(seen.chunks_exact_mut(stops * self.inputs()))
        {
            for &(from, to, length) in &stretches {
                seen[to..][..length].copy_from_slice(&map[from..][..length]);
            }
        }
        Array2::from_shape_vec((count * stops, self.inputs()), seen).expect("it was made with this length")
    }
}

#[derive(Clone)]
pub struct Layer {
    pub window: Window,
    /// A column for each output.
    pub weights: Array2<f32>,
    pub biases: Array1<f32>,
}

#[derive(Clone)]
pub struct Classifier {
    pub layers: Vec<Layer>,
}

impl Classifier {
    pub fn zeros() -> Self {
        /// The window's side, its stride and the outputs. With no side, it sees the whole map at once.
        const PLAN: [(Option<usize>, usize, usize); 8] = [
            (Some(4), 2, 16),
            (Some(3), 2, 32),
            (Some(3), 1, 32),
            (Some(3), 2, 48),
            (Some(3), 1, 48),
            (Some(3), 2, 96),
            (None, 1, 96),
            (None, 1, CLASSES),
        ];
        let mut map = (glimpse::HEIGHT, glimpse::WIDTH, glimpse::CHANNELS);
        let layer = |(side, stride, outputs): (Option<usize>, usize, usize)| {
            let (height, width, channels) = map;
            let (rows, columns) = side.map_or((height, width), |side| (side, side));
            let window =
                Window { height, width, channels, rows, columns, stride, padding: side.is_some().into() };
            map = (window.stops().0, window.stops().1, outputs);
            Layer {
                window,
                weights: Array2::zeros((window.inputs(), outputs)),
                biases: Array1::zeros(outputs),
            }
        };
        Self { layers: PLAN.into_iter().map(layer).collect() }
    }

    pub fn embedded() -> &'static Self {
        static EMBEDDED: LazyLock<Classifier> = LazyLock::new(|| {
            Classifier::from_bytes(include_bytes!("../embedded.safetensors")).expect("the tests open it")
        });
        &EMBEDDED
    }

    /// For glimpses laid end to end. `keep` is given what each layer saw, which training needs.
    pub fn odds(&self, glimpses: &[f32], mut keep: impl FnMut(Array2<f32>)) -> Vec<Odds> {
        let mut maps = glimpses.to_vec();
        for (index, layer) in self.layers.iter().enumerate() {
            let seen = layer.window.unfold(&maps);
            let floor = if index + 1 < self.layers.len() { 0.0 } else { f32::MIN };
            (maps, _) = seen.dot(&layer.weights).into_raw_vec_and_offset();
            for outputs in maps.chunks_exact_mut(layer.biases.len()) {
                outputs.iter_mut().zip(&layer.biases).for_each(|(sum, bias)| *sum = (*sum + bias).max(floor));
            }
            keep(seen);
        }
        let softmax = |scores: &Odds| {
            let highest = scores.iter().copied().fold(f32::MIN, f32::max);
            normalised(scores.map(|score| (score - highest).exp()))
        };
        maps.as_chunks().0.iter().map(softmax).collect()
    }

    pub fn classify(&self, glimpse: &Glimpse) -> Odds {
        self.odds(&glimpse.values, drop)[0]
    }

    /// Each weight is a byte, with a scale for each output.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut tensors = Vec::new();
        for (index, Layer { weights, biases, .. }) in self.layers.iter().enumerate() {
            let largest =
                |column: ArrayView1<f32>| column.fold(1e-6, |most: f32, weight| most.max(weight.abs()));
            let scales = weights.map_axis(ndarray::Axis(0), largest) / 127.0;
            let bytes = (weights / &scales).iter().map(|steps| steps.round() as i8 as u8).collect();
            tensors.push((format!("{index}.weights"), Dtype::I8, weights.shape().to_vec(), bytes));
            for (name, numbers) in [("scales", &scales), ("biases", biases)] {
                let bytes: Vec<u8> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
                tensors.push((format!("{index}.{name}"), Dtype::F32, vec![numbers.len()], bytes));
            }
        }
        let views = tensors.iter().map(|(name, kind, shape, bytes)| {
            (name, TensorView::new(*kind, shape.clone(), bytes).expect("the bytes have this shape"))
        });
        safetensors::serialize(views, None).expect("the tensors are sound")
    }

    pub fn from_bytes(file: &[u8]) -> Option<Self> {
        let tensors = SafeTensors::deserialize(file).ok()?;
        let mut classifier = Self::zeros();
        for (index, Layer { weights, biases, .. }) in classifier.layers.iter_mut().enumerate() {
            let bytes = |name| Some(tensors.tensor(&format!("{index}.{name}")).ok()?.data());
            let floats = |name| {
                let numbers = bytes(name)?.as_chunks().0.iter().copied().map(f32::from_le_bytes);
                Some(Array1::from_iter(numbers)).filter(|numbers| numbers.len() == weights.ncols())
            };
            let scales = floats("scales")?;
            *biases = floats("biases")?;
            let steps = bytes("weights")?.iter().map(|&byte| f32::from(byte as i8)).collect();
            *weights = Array2::from_shape_vec(weights.dim(), steps).ok()? * scales;
        }
        Some(classifier)
    }
}

pub(crate) fn normalised(odds: Odds) -> Odds {
    let sum: f32 = odds.iter().sum();
    odds.map(|share| share / sum)
}

/// The likeliest class, and its share.
pub fn likeliest(odds: &[f32]) -> (usize, f32) {
    odds.iter().copied().enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}
