//! The network's search, on any size of board.

use std::sync::Arc;

use fearless_simd::dispatch;
use twenty48_boards::VectorBoard;
use twenty48_network::{Cache, Network, Rater};

use super::{
    evaluator::{NetworkEvaluator, Node, Searched},
    points::revalue,
    timing::{self, Breadth, Effort},
};
use crate::{Decision, InstructionSet, Turn, search::Searcher};

const LEAST_DOUBT: f64 = 3e-4;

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
            Effort { among, depth: self.depth, least_doubt: LEAST_DOUBT, breadth: Breadth::Even },
            |among, depth| self.searcher.run_among(&evaluator, &root, among, depth, turn),
        )
    }

    /// Replaces each move's value with its own points plus the points expected after it.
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
        revalue(&mut decision.moves, |rated| {
            let (afterstate, seen_after) =
                (&slides[rated.direction as usize], &seen_slides[rated.direction as usize]);
            let later =
                self.network.points_after(afterstate, seen_after.points_made() - seen_made, rated.value);
            (afterstate.points_made() - made) as f64 + later
        });
    }
}
