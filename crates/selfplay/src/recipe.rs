//! What a run is asked for, and how it trains at each point on its way.

use serde::{Deserialize, Serialize};
use twenty48_game::SpawnOdds;
use twenty48_neural::{Net, Widths};
use twenty48_train::Budget;

/// All that a user chooses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    pub widths: Widths,
    pub spawn: String,
    pub budget: Budget,
    pub seed: u64,
    #[serde(default)]
    pub from: Option<Origin>,
}

/// The network that a run begins with, in place of random weights.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    checksum: u32,
    /// In all the runs that made it.
    pub(crate) moves: u64,
}

impl Origin {
    pub fn of(net: &Net) -> Self {
        let counts = [&net.training["moves"], &net.training["recipe"]["from"]["moves"]];
        let moves = counts.into_iter().filter_map(|count| count.as_u64()).fold(0, u64::saturating_add);
        Self { checksum: net.checksum(), moves }
    }
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            widths: vec![384, 256, 128].try_into().expect("they fit"),
            spawn: SpawnOdds::default().to_string(),
            budget: Budget::Moves(1_800_000_000),
            seed: 0,
            from: None,
        }
    }
}

/// The method's numbers for one step.
pub(crate) struct Plan {
    /// The moves played in a step.
    pub batch: usize,
    pub rate: f32,
    /// The share of the way that the weights' average moves towards them.
    pub follow: f32,
    /// How much of a target comes from further than the next move.
    pub lambda: f32,
    pub horizon: f32,
    /// The risk that each move is charged while the tiles from 1024 up are outside the block.
    pub stray_cost: f32,
    /// The share of episodes that are played carelessly. They teach the boards that people bring, which are soon learnt.
    pub careless_share: f32,
}

impl Plan {
    /// The rate falls to 0 over this last share of a run.
    const COOLING_SHARE: f64 = 0.5;

    pub fn after(own_moves: u64, share_done: f64, from: Option<Origin>) -> Self {
        let moves = own_moves.saturating_add(from.map_or(0, |origin| origin.moves));
        let millions = moves as f32 / 1e6;
        let by_now = |points: &[(f32, f32)]| along(points, millions);
        let cooling = ((1.0 - share_done) / Self::COOLING_SHARE).clamp(0.01, 1.0) as f32;
        Self {
            batch: match moves {
                ..4_000_000 => 4096,
                4_000_000..40_000_000 => 8192,
                40_000_000..200_000_000 => 16384,
                200_000_000.. => 32768,
            },
            // A network learns the risks of its own play, so the noise of a high rate spoils its targets too.
            rate: cooling * by_now(&[(30.0, 3e-3), (300.0, 1.5e-3), (1000.0, 6e-4), (3000.0, 4e-4)]),
            follow: by_now(&[(8.0, 0.1), (100.0, 0.04)]),
            // A young network learns little from its own ratings, and an old one little from luck.
            lambda: by_now(&[(4.0, 0.85), (20.0, 0.65), (70.0, 0.35)]),
            // With a long horizon from the start, every board looks lost.
            horizon: by_now(&[(8.0, 100.0), (40.0, 300.0), (400.0, 400.0)]),
            stray_cost: by_now(&[(50.0, 1e-4), (500.0, 3e-5)]),
            careless_share: if share_done < 0.6 { 0.0 } else { 0.15 },
        }
    }
}

/// A curve through these points, which is straight in the logarithm of `x` and level beyond them.
fn along(points: &[(f32, f32)], x: f32) -> f32 {
    let rise = |&[(from, low), (to, high)]: &[(f32, f32); 2]| {
        (high - low) * (x.clamp(from, to) / from).ln() / (to / from).ln()
    };
    points[0].1 + points.windows(2).filter_map(|pair| pair.try_into().ok()).map(rise).sum::<f32>()
}
