//! A finished network, ready to play.

use std::{fmt, sync::OnceLock};

use twenty48_boards::VectorBoard;
use twenty48_game::SpawnOdds;

use crate::{Baseline, Book, Indexer, Shape, memory::Bytes};

pub struct Network {
    pub(crate) shape: Shape,
    pub(crate) odds: SpawnOdds,
    pub(crate) indexer: Indexer,
    pub(crate) bytes: Bytes,
    /// For each block of weights, its place in `bytes`. It is empty if `bytes` are just the weights, as floats.
    pub(crate) directory: Vec<u32>,
    pub(crate) kind: Kind,
    pub(crate) book: Book,
    pub(crate) recipe: serde_json::Value,
    pub(crate) checksum: OnceLock<u32>,
}

pub(crate) enum Kind {
    /// Ours: 16-bit weights that give a multiple of the baseline.
    Relative { base: f32, step: f32, baseline: Baseline },
    /// TDL2048's: 32-bit floats that give the points still to come.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "the static site loads only our files"))]
    Points {
        /// Without them, a weight is read eight times over.
        has_symmetries: bool,
    },
}

impl Kind {
    /// How far a game has got, in the unit of the values.
    #[inline(always)]
    pub(crate) fn reached(&self, board: &impl VectorBoard) -> u64 {
        if matches!(self, Self::Points { .. }) { board.points_made() } else { board.tile_sum() }
    }

    /// What a game is expected to gain after an afterstate whose weights add up to `sum`.
    #[inline(always)]
    pub(crate) fn to_come(&self, sum: f32, tile_sum: u32) -> f32 {
        match self {
            Self::Relative { base, step, baseline } => above_zero(base + step * sum) * baseline.at(tile_sum),
            Self::Points { .. } => sum,
        }
    }
}

/// Keeps a relative value positive, without changing any order. A ruined board's weights can add up to less than 0,
/// yet it must still rate above a lost game.
#[inline(always)]
fn above_zero(relative: f32) -> f32 {
    const KNEE: f32 = 0.02;
    if relative >= KNEE { relative } else { KNEE * KNEE / (2.0 * KNEE - relative) }
}

impl Network {
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The odds that it was trained with.
    pub fn odds(&self) -> &SpawnOdds {
        &self.odds
    }

    /// It holds only for the network's own odds. Most files have an empty one.
    pub fn book(&self) -> &Book {
        &self.book
    }

    /// Tells one set of weights from another.
    pub fn checksum(&self) -> u32 {
        *self.checksum.get_or_init(|| {
            // TDL2048's files do not say where their weight sets start.
            let mut hasher = crc32fast::Hasher::new();
            hasher.update(&self.bytes);
            self.shape.stages.0.iter().for_each(|start| hasher.update(&start.to_le_bytes()));
            hasher.finalize()
        })
    }

    /// Converts a [`Rater`](crate::Rater)'s value into the points expected after the afterstate `now`. The rater may
    /// have seen a downgraded board, and `seen_gain` is what the slide scored there.
    pub fn points_after(&self, now: &impl VectorBoard, seen_gain: u64, value: f64) -> f64 {
        if matches!(self.kind, Kind::Points { .. }) {
            return (value - seen_gain as f64).max(0.0);
        }
        // What a game has typically scored when it ends with tiles that add up to `sum`.
        let typical = |sum: f64| sum * (libm::log2(sum + 8.0) - 2.8);
        let (sum, value) = (now.tile_sum() as f64, value.max(0.0));
        // Merges that are overdue, or came early, even out if the game goes on for long enough.
        let overdue = (typical(sum) - now.points_made() as f64) * (value * 4.0 / sum.max(256.0)).min(1.0);
        (typical(sum + value) - typical(sum) + overdue).max(0.0)
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").field("shape", &self.shape).finish_non_exhaustive()
    }
}
