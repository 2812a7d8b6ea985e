//! All that decides what a run of training makes.

use serde::{Deserialize, Serialize};
use twenty48_neural::Widths;

/// A pair of numbers goes from the first to the second in the course of the run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recipe {
    pub widths: Widths,
    pub moves: u64,
    pub seed: u64,
    pub rate: f32,
    pub decay: f32,
    pub momentum: f32,
    pub floor: f32,
    pub batch: usize,
    pub pool: usize,
    pub follow: f32,
    pub lambda: [f32; 2],
    pub horizon: [f32; 2],
    pub invented: [f32; 2],
    pub crowded: u32,
    pub stray_cost: f32,
    pub thrift: f32,
    pub busy: f32, pub heat: f32, pub focus: f32,
    pub stage_weight: f32,
    pub length: usize,
    pub starts: Vec<f32>,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            widths: vec![256, 128, 128].try_into().expect("they fit"),
            moves: 10_000_000,
            seed: 1,
            rate: 2e-3,
            decay: 0.02,
            momentum: 0.9,
            floor: 0.01,
            batch: 8192,
            pool: 8,
            follow: 0.1,
            lambda: [0.6, 0.6],
            horizon: [300.0, 300.0],
            invented: [0.1, 0.1],
            crowded: 5,
            stray_cost: 1e-4,
            thrift: 1e-5, heat: 0.0, busy: 0.12,
            focus: 0.3,
            stage_weight: 0.5,
            length: 128,
            starts: vec![8.0, 1.2, 0.5, 0.5, 1.1, 3.0, 8.0, 10.0],
        }
    }
}
