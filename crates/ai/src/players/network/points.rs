//! Tells a network's values as points to come.

use twenty48_boards::{Cells, Spawner, set_bits};
use twenty48_game::{SpawnOdds, tile_value};
use twenty48_neural::{Failures, Net, Risk};

use crate::{
    MoveValue,
    arrangement::{LARGE_RANK, stage_of},
};

/// A worse move's value is lower by at least this share, so that it stays lower as a 32-bit float.
pub(super) const LEAST_GAP: f64 = 1e-6;
/// About what the tiles below 512 have scored when a game is lost.
const POINTS_OF_SMALL_TILES: f64 = 2000.0;
/// Risks fade with distance, so even a sure loss leaves a little safety for each move until it.
const SAFETY_WHEN_DOOMED: f64 = 0.02;
/// The ratio of two chances that are this small says little.
const RISK_NOISE: f64 = 0.01;
/// No game comes through more.
const MOST_STAGES: u64 = 256;

/// Replaces each move's value with its points, keeping the moves' order.
///
/// A move is always given more points than one ranked below it. Say that left merges two 1024s now, and the better
/// move, up, puts that off: up will still make the merge, so it must not look 2,048 points worse.
pub(super) fn revalue(moves: &mut [MoveValue], points_of: impl Fn(&MoveValue) -> f64) {
    // The value and the points of the move ranked next below.
    let mut below: Option<(f64, f64)> = None;
    for rated in moves.iter_mut().rev() {
        let points = match below {
            Some((value, points)) if value == rated.value => points,
            Some((_, points)) => points_of(rated).max(points + LEAST_GAP * points.max(1.0)),
            None => points_of(rated),
        };
        below = Some((rated.value, points));
        rated.value = points;
    }
}

/// What a neural network goes on to score, from the share of stages that it fails. A score follows from the last board.
pub(super) struct Prospects {
    failures: Failures,
    /// The points that are never scored for each unit of the tiles' sum, since a new 4 is not made of 2s.
    unearned: f64,
    /// A stage, and the mean score of a whole game that has passed it.
    known: Option<(u64, f64)>,
}

impl Prospects {
    pub fn new(net: &Net) -> Self {
        let unearned = |(rank, parts): (u8, _)| {
            f64::from(rank - 1) * tile_value(rank) as f64 * parts as f64 / SpawnOdds::WHOLE as f64
        };
        let unearned =
            net.odds.tiles().map(unearned).sum::<f64>() / f64::from(Spawner::new(&net.odds).mean_value);
        Self { failures: net.failures, unearned, known: None }
    }

    /// Replaces values, of which `safe` is the highest, with points. The move that looks safest gives the scale, as both
    /// of its risks are known. The others are in proportion.
    pub fn revalue(
        &mut self,
        moves: &mut [MoveValue],
        safe: f64,
        board: &Cells,
        slides: &[Cells; 4],
        risks: &[Risk; 4],
    ) {
        let directions = moves.iter().map(|rated| rated.direction as usize);
        let Some(safest) = directions.min_by(|&a, &b| risks[a].near.total_cmp(&risks[b].near)) else {
            return;
        };
        let hope = |safety: f64| (safety - SAFETY_WHEN_DOOMED).max(0.0);
        let [near, stage] = [risks[safest].near, risks[safest].stage].map(f64::from);
        let passing_by_hope = (1.0 - stage + RISK_NOISE) / (hope(1.0 - near) + RISK_NOISE);
        let if_passed = self.once_passed(board, &slides[safest]);
        revalue(moves, |rated| {
            let own = (slides[rated.direction as usize].points_made() - board.points_made()) as f64;
            own + passing_by_hope * hope(rated.value / safe) * (if_passed - own).max(0.0)
        });
    }

    /// The points to come from `board`, if its game passes the stage that `afterstate` is in.
    fn once_passed(&mut self, board: &Cells, afterstate: &Cells) -> f64 {
        let stage = stage_of(afterstate);
        let known = self.known.filter(|&(known, _)| known == stage);
        let (_, score) =
            *self.known.insert(known.unwrap_or_else(|| (stage, self.mean_score_from(stage + 1))));
        (score - board.points_made() as f64 + self.unearned * board.tile_sum() as f64).max(0.0)
    }

    fn mean_score_from(&self, first: u64) -> f64 {
        let last = first + MOST_STAGES;
        let or_earlier =
            |later: f64, stage| later + self.failures.of(stage) * (self.score_if_lost_in(stage) - later);
        (first..last).rev().fold(self.score_if_lost_in(last), or_earlier)
    }

    fn score_if_lost_in(&self, stage: u64) -> f64 {
        let ranks = set_bits(stage).map(|bit| bit as u8 + LARGE_RANK);
        let scores = ranks.map(|rank| (f64::from(rank - 1) - self.unearned) * tile_value(rank) as f64);
        POINTS_OF_SMALL_TILES + scores.sum::<f64>()
    }
}
