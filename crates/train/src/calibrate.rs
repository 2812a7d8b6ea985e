//! Scales a network's values so that they predict the length of the games that it really plays.
//!
//! A weight serves both early and late in a game, so training gets the order of moves right but lets the scale drift.

use fearless_simd::Level;
use twenty48_boards::VectorBoard;
use twenty48_network::{Baseline, file::Draft};

use crate::{
    greedy::{Greedy, best},
    ground::{Ground, on_ground},
};

/// Few games reach the largest sums. There the scale factor is pulled towards the one before, with the weight of this
/// many moves.
const PRIOR_MOVES: f64 = 3000.0;
/// For a network that is handed over. A game's length varies by about half, so fewer would leave the scale to chance.
pub(crate) const ENOUGH_GAMES: usize = 200;

/// Over the moves made near one point of the baseline: what the tiles' sum was expected to grow by, and what it did.
#[derive(Clone, Copy, Default)]
struct Growth {
    expected: f64,
    actual: f64,
}

/// Plays whole games without search for at least so many moves and games, and scales the baseline to how long they
/// lasted. Gives the sum of the tiles at the end of each game. A network that only keeps room is left alone.
pub(crate) fn calibrate(draft: &mut Draft, moves: u64, games: usize, level: Level) -> Vec<f64> {
    if draft.shape.is_for_room() {
        return Vec::new();
    }
    on_ground!(draft.shape.size, ground => calibrate_on(ground, draft, moves, games, level))
}

fn calibrate_on(ground: impl Ground, draft: &mut Draft, moves: u64, games: usize, level: Level) -> Vec<f64> {
    let (mut growths, mut played) = ([Growth::default(); Baseline::POINTS], 0);
    let (mut greedy, mut game) = (Greedy::new(ground, draft, level), Vec::new());
    let mut ends = Vec::new();
    while played < moves || ends.len() < games {
        let mut afterstate = greedy.first_tile();
        while let Some((sum, next)) = best(&greedy.look(&afterstate, |_| {})) {
            afterstate = next;
            game.push((afterstate.tile_sum(), (draft.base + draft.step * sum as f32).max(0.0)));
        }
        played += game.len() as u64 + 1;
        let end = afterstate.tile_sum() as f64 + f64::from(greedy.spawner.mean_value);
        ends.push(end);
        for (tile_sum, relative) in game.drain(..) {
            let point = (tile_sum + u64::from(Baseline::STEP / 2)) / u64::from(Baseline::STEP);
            if let Some(growth) = growths.get_mut(point as usize) {
                growth.expected += f64::from(relative * draft.baseline.at(tile_sum as u32));
                growth.actual += end - tile_sum as f64;
            }
        }
    }
    let total = |part: fn(&Growth) -> f64| growths.iter().map(part).sum::<f64>() + 1.0;
    let mut factor = total(|growth| growth.actual) / total(|growth| growth.expected);
    draft.baseline = draft.baseline.scaled(|point| {
        let prior = PRIOR_MOVES * f64::from(draft.baseline.at(point as u32 * Baseline::STEP));
        factor = (growths[point].actual + prior * factor) / (growths[point].expected + prior);
        factor as f32
    });
    ends
}
