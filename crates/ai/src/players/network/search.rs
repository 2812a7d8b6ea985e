//! The network's search, on any size of board.

use std::sync::Arc;

use fearless_simd::dispatch;
use twenty48_boards::VectorBoard;
use twenty48_network::{Cache, Network, Rater};

use super::{
    evaluator::{NetworkEvaluator, Node, Searched},
    timing::{self, Effort},
};
use crate::{Decision, InstructionSet, Turn, search::Searcher};

/// A worse move's value is lower by at least this share, so that it stays lower as a 32-bit float.
pub(super) const LEAST_GAP: f64 = 1e-6;

pub(super) struct NetworkSearch {
    pub network: Arc<Network>,
    pub cache: Cache,
    pub instructions: InstructionSet,
    pub searcher: Searcher,
    pub depth: u32,
    pub margin: f64,
}

impl NetworkSearch {
    /// In an arena with a time limit, only the moves that are `among` the wanted ones are searched.
    pub fn run<F: Searched>(
        &mut self,
        field: &F,
        cells: F::Board,
        among: [bool; 4],
        turn: &Turn,
    ) -> Decision {
        let root = Node { cells, tile_sum: cells.tile_sum() as u32, cell_count: field.size().cells() as u8 };
        let rater = Rater::new(&self.network, &self.cache, self.instructions.level(), &cells);
        let mut evaluator = NetworkEvaluator { field, rater, margin: 0.0 };
        self.searcher.forget();
        let glance = self.searcher.run(&evaluator, &root, 1, turn).expect("depth 1 cannot be stopped");
        evaluator.margin = (self.margin * glance.top().max(0.0)) as f32;
        timing::think(
            turn,
            glance,
            Effort { among, depth: self.depth, margin: f64::INFINITY },
            |among, depth| self.searcher.run_among(&evaluator, &root, among, depth, turn),
        )
    }

    /// Replaces each move's value with its own points plus the points expected after it, keeping the moves' order.
    ///
    /// A move is always given more points than one ranked below it. Say that left merges two 1024s now, and the better
    /// move, up, puts that off: up will still make the merge, so it must not look 2,048 points worse.
    pub fn convert_to_points<F: Searched>(
        &self,
        field: &F,
        decision: &mut Decision,
        real: &F::Board,
        seen: &F::Board,
    ) {
        let slides_of = |cells| dispatch!(self.instructions.level(), simd => field.slides(simd, cells)).0;
        let slides = slides_of(real);
        let seen_slides = if seen.ranks() == real.ranks() { slides } else { slides_of(seen) };
        let (made, seen_made) = (real.points_made(), seen.points_made());
        // The value and the points of the move ranked next below.
        let mut below: Option<(f64, f64)> = None;
        for found in decision.moves.iter_mut().rev() {
            let (afterstate, seen_after) =
                (&slides[found.direction as usize], &seen_slides[found.direction as usize]);
            let later =
                self.network.points_after(afterstate, seen_after.points_made() - seen_made, found.value);
            let own = (afterstate.points_made() - made) as f64 + later;
            let points = match below {
                Some((value, points)) if value == found.value => points,
                Some((_, points)) => own.max(points + LEAST_GAP * points.max(1.0)),
                None => own,
            };
            below = Some((found.value, points));
            found.value = points;
        }
    }
}
