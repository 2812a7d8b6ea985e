use serde::{Deserialize, Serialize};
use twenty48_game::{Size, SpawnOdds};
use twenty48_network::{Error, Labels, Patterns, Shape, Stages};

/// All that decides what a run of training makes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrainingRecipe {
    #[serde(flatten)]
    pub shape: Shape,
    /// The odds of new tiles, as on the command line.
    pub spawn: String,
    #[serde(flatten)]
    pub budget: Budget,
    /// The share of a board's error that one update removes, until temporal coherence takes over.
    pub rate: f32,
    /// The share of the budget after which each weight sets its own rate, by temporal coherence.
    pub coherence_from: Option<f32>,
    /// How much of a target comes from further than the next move: the λ of TD(λ).
    pub lambda: f32,
    /// What an untrained board is taken to be worth, against 1 for a typical one.
    pub optimism: f32,
    /// The chance that a lost game is taken up again from shortly before its end.
    pub restarts: f32,
    /// The share of new games that begin late, from large tiles in a snake.
    #[serde(default)]
    pub late_starts: f32,
    /// The largest error that one update heeds, in relative value.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_error: Option<f32>,
    /// The share by which a point of the baseline may exceed the one before it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_rise: Option<f32>,
    /// For this many moves at the start, a board is worth less if its large tiles are out of order.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub orderly_moves: u64,
    pub seed: u64,
}

fn is_zero(moves: &u64) -> bool {
    *moves == 0
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Budget {
    Moves(u64),
    /// Of training alone, without checkpoints.
    Minutes(f64),
}

impl Budget {
    pub fn share_used(self, moves: u64, seconds: f64) -> f64 {
        match self {
            Self::Moves(all) => moves as f64 / all as f64,
            Self::Minutes(minutes) => (seconds / 60.0 / minutes).min(1.0),
        }
    }
}

impl TrainingRecipe {
    pub fn usual(size: Size) -> Result<Self, Error> {
        Shape::check_size(size)?;
        let classic = Self {
            shape: Shape {
                size,
                patterns: Patterns::usual(size),
                labels: Labels::Anchored,
                stages: Stages::default(),
            },
            spawn: SpawnOdds::default().to_string(),
            budget: Budget::Moves(3_000_000_000),
            rate: 0.1,
            coherence_from: Some(0.01),
            lambda: 0.5,
            optimism: 1.0,
            restarts: 0.85,
            late_starts: 0.8,
            max_error: Some(2.0),
            max_rise: Some(0.15),
            orderly_moves: 60_000_000,
            seed: 0,
        };
        Ok(match size.cells() {
            _ if size == Size::CLASSIC => classic,
            // Its games reach every tile soon enough, and no rank needs another's digit.
            ..=16 => Self { restarts: 0.5, late_starts: 0.0, orderly_moves: 0, ..classic.with_exact_tiles() },
            _ => Self { restarts: 0.0, orderly_moves: 0, max_rise: None, ..classic },
        })
    }

    /// TD(0) at a fixed rate, as other trainers have it.
    pub fn plain(self) -> Self {
        Self {
            coherence_from: None,
            lambda: 0.0,
            restarts: 0.0,
            late_starts: 0.0,
            max_error: None,
            max_rise: None,
            orderly_moves: 0,
            ..self.with_exact_tiles()
        }
    }

    fn with_exact_tiles(mut self) -> Self {
        self.shape.labels = Labels::Exact;
        self
    }

    /// Plain TD(0), in which each board is corrected as soon as the next is chosen.
    #[inline]
    pub(crate) fn is_one_step(&self) -> bool {
        self.lambda == 0.0 && self.coherence_from.is_none()
    }

    /// What the tables take if every weight is visited.
    pub fn table_bytes(&self) -> u64 {
        self.shape.weights() as u64 * if self.coherence_from.is_some() { 12 } else { 4 }
    }

    /// The most that the finished network takes.
    pub fn network_bytes(&self) -> u64 {
        2 * self.shape.weights() as u64
    }
}
