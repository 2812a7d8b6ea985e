//! The network's chance of making a tile, from its own value of a move.
//!
//! The chance has two factors: that of getting through the stage in hand, by logistic regression on a few signs, and the
//! share of its games that get through each later stage.

use serde::{Deserialize, Serialize};
use twenty48_boards::Cells;
use twenty48_game::tile_value;

use crate::{Model, sigmoid};

const LARGE_RANK: u8 = 9;
const LARGE_TILE: u64 = tile_value(LARGE_RANK);
/// A stage's merges are taken to be done when the tiles add up to this much more than its large ones.
const SPARE_SUM: u64 = 128;
/// Stages with more large tiles than this count as one kind.
const MOST_LARGE_TILES: usize = 7;
/// The share of stages that the network passes at full strength, by their number of large tiles. They are those of
/// "Where the network loses" in `docs/performance.md`, at 1 ms; measuring them takes longer than all the training.
const PASSED: [f32; MOST_LARGE_TILES + 1] = [0.99999, 0.99999, 0.9999, 0.9995, 0.998, 0.974, 0.783, 0.03];

/// The making of one more 512.
#[derive(Clone, Copy)]
pub struct Stage {
    /// The large tiles' sum, over 512.
    pub number: u64,
    /// The number of large tiles or, while two of them are equal, one of two kinds beyond those.
    pub kind: usize,
    /// It is over once the tiles add up to this.
    pub end: u64,
}

impl Stage {
    pub const KINDS: usize = MOST_LARGE_TILES + 3;

    pub fn of(board: &Cells) -> Self {
        let large = || board.0.into_iter().filter(|&rank| rank >= LARGE_RANK);
        let number = large().map(tile_value).sum::<u64>() / LARGE_TILE;
        let kind = match board.distinct_tiles_from(LARGE_RANK) {
            Some(tiles) => MOST_LARGE_TILES.min(tiles as usize),
            None => MOST_LARGE_TILES + 1 + usize::from(large().count() > 4),
        };
        Self { number, kind, end: ((number + 1) * LARGE_TILE).max(board.tile_sum()) + SPARE_SUM }
    }

    /// In the stage with this number, once they are merged.
    pub fn large_tiles(number: u64) -> usize {
        MOST_LARGE_TILES.min(number.count_ones() as usize)
    }
}

/// What the regression sees of an afterstate.
#[derive(Clone, Copy)]
pub struct Signs(pub [f32; Self::COUNT]);

impl Signs {
    pub const COUNT: usize = 9;

    /// `relative` is the network's searched value against that of a typical board. `model` gives a second opinion.
    pub fn new(afterstate: &Cells, relative: f64, model: &Model) -> Self {
        let health = model.forecast.health(&model.tuples.of(afterstate));
        let relative = relative.clamp(1e-4, 3.0) as f32;
        let log = libm::logf(relative);
        let to_go = (Stage::of(afterstate).end - afterstate.tile_sum()) as f32 / LARGE_TILE as f32;
        let room = afterstate.empty_cells().min(5) as f32 / 5.0;
        let health = health.clamp(-12.0, 4.0) / 4.0;
        Self([
            1.0,
            log,
            relative.min(1.0),
            to_go,
            to_go * to_go,
            to_go * relative.min(1.0),
            room,
            health,
            health.max(-0.75),
        ])
    }

    pub fn log_odds(&self, coefficients: &[f32; Self::COUNT]) -> f32 {
        self.0.iter().zip(coefficients).map(|(sign, coefficient)| sign * coefficient).sum()
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct BestForecast {
    /// For each kind of stage.
    pub coefficients: [[f32; Signs::COUNT]; Stage::KINDS],
    /// The share of stages that were passed in the shallower games of training, by their number of large tiles.
    pub passed: [f32; MOST_LARGE_TILES + 1],
}

impl BestForecast {
    /// That of getting through the stage in hand.
    pub fn chance_of_stage(&self, afterstate: &Cells, signs: &Signs) -> f64 {
        let kind = Stage::of(afterstate).kind;
        sigmoid(signs.log_odds(&self.coefficients[kind]) + self.gain_at_full_strength(kind)).into()
    }

    /// In log-odds. Stages with few large tiles are too seldom failed to say.
    fn gain_at_full_strength(&self, kind: usize) -> f32 {
        let log_odds = |chance: f32| libm::logf(chance / (1.0 - chance));
        if (4..MOST_LARGE_TILES).contains(&kind) {
            log_odds(PASSED[kind]) - log_odds(self.passed[kind])
        } else {
            0.0
        }
    }

    /// From the start of the stage with this number. `goal` is a rank.
    pub fn typical_chance(stage: u64, goal: u8) -> f64 {
        /// No game comes through so many, so a vast goal need not be counted up to.
        const MOST_STAGES: usize = 1024;
        let stages = (stage..tile_value(goal) / LARGE_TILE).take(MOST_STAGES);
        stages.map(|number| f64::from(PASSED[Stage::large_tiles(number)])).product()
    }
}
