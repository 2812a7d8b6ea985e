//! The search over a neural network. Within it, a value is the chance, in percent, of not losing soon.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use fearless_simd::{Level, dispatch};
use twenty48_boards::{Cells, Classic, Spawner, VectorBoard};
use twenty48_game::{Direction, tile_value};
use twenty48_neural::{Net, Rater, Risk};

use super::{
    evaluator::{Node, Searched},
    guidance::Guidance,
    points::Prospects,
    timing::{self, Breadth, Effort},
};
use crate::{
    Decision, Endgames, Machine, MoveRisk, MoveValue, Pace, Player, Recipe, Turn, Workers,
    arrangement::{LARGE_RANK, has_largest_in_corner},
    search::{Bounds, Evaluator, Searcher},
};

/// Each thread remembers this many ratings, as a power of two. The next depth and the next move need many again.
const MEMORY_BITS: u32 = 16;
const SAFE: f32 = 100.0;
/// In percent.
const RISK_OF_PLAIN_MARGIN: f32 = 0.4;
/// The network is seldom surer of a risk than this share of it.
const LEAST_DOUBT_OF_RISK: f64 = 0.02;
/// A difference in risk that is mere noise.
const TIE: f64 = 1e-4;
/// In ties. The network knows its risks least beside the largest tiles.
const MOST_MERIT_OF_MERGE: u32 = 7;

pub(super) struct NeuralPlayer {
    evaluator: NeuralEvaluator,
    searcher: Searcher,
    depth: u32,
    endgames: Endgames,
    prospects: Prospects,
}

impl NeuralPlayer {
    pub fn new(net: &Arc<Net>, recipe: &Recipe, machine: &Machine) -> Self {
        let (level, odds) = (machine.instructions.level(), recipe.rules.odds());
        let rater = |_| Mutex::new(Rater::new(net.clone(), level, MEMORY_BITS));
        let evaluator = NeuralEvaluator {
            raters: (0..machine.workers.threads()).map(rater).collect(),
            workers: machine.workers.clone(),
            level,
            fading: 1.0 / (net.horizon * Spawner::new(odds).mean_value),
            margin: recipe.settings.get("margin") as f32,
        };
        Self {
            evaluator,
            searcher: Searcher::new(odds, machine),
            depth: recipe.settings.get("depth") as u32,
            endgames: Guidance::sources(recipe, machine),
            prospects: Prospects::new(net),
        }
    }
}

impl Player for NeuralPlayer {
    fn pace(&self, mean: Duration) -> Pace {
        Pace::uneven(mean)
    }

    fn decide(&mut self, turn: &Turn) -> Decision {
        let cells = Cells::of(turn.board).expect("the recipe is for 4x4");
        let seen = cells.downgraded(Rater::TOP_RANK);
        // Only the sum's growth since the root matters here.
        let root = Node { cells: seen, tile_sum: 0, cell_count: 16 };
        self.searcher.forget();
        let glance = self.searcher.run(&self.evaluator, &root, 1, turn).expect("depth 1 cannot be stopped");
        let breadth = Breadth::Selective { margin: self.evaluator.margin(glance.top() as f32).into() };
        let least_doubt = LEAST_DOUBT_OF_RISK * (1.0 - glance.top() / f64::from(SAFE)) + f64::EPSILON;
        let (slides, _) = dispatch!(self.evaluator.level, simd => cells.slides(simd));
        let tidiness = slides.map(|afterstate| tidiness(&cells, &afterstate));
        let tidiest = tidiness.into_iter().max().unwrap_or(0);
        let mut decision = Guidance::lead(Guidance::find(&self.endgames, &cells, turn), |among| {
            let effort = Effort { among, depth: self.depth, least_doubt, breadth };
            let search = |among, depth| self.searcher.run_among(&self.evaluator, &root, among, depth, turn);
            let decision = timing::think(turn, glance, effort, search);
            let tidied = |&MoveValue { direction, value }| {
                (direction, value * (1.0 - TIE * f64::from(tidiest - tidiness[direction as usize])))
            };
            Decision { moves: Decision::new(decision.moves.iter().map(tidied), 0).moves, ..decision }
        });

        let risks = self.evaluator.risks(&self.evaluator.slides(&root));
        decision.risks = Some(Direction::ALL.map(|direction| MoveRisk {
            at_a_glance: risks[direction as usize],
            searched: 1.0 - decision.value_of(direction).unwrap_or(0.0) as f32 / SAFE,
        }));
        self.prospects.revalue(&mut decision.moves, SAFE.into(), &cells, &slides, &risks);
        decision
    }
}

/// A move that is no safer should keep the largest tile in its corner, and not put off a large merge: the larger, the less.
fn tidiness(board: &Cells, afterstate: &Cells) -> u32 {
    let merged = (afterstate.points_made() - board.points_made()) / tile_value(LARGE_RANK);
    u32::from(has_largest_in_corner(afterstate)) + (1 + merged).ilog2().min(MOST_MERIT_OF_MERGE)
}

struct NeuralEvaluator {
    /// One for each thread.
    raters: Vec<Mutex<Rater>>,
    workers: Workers,
    level: Level,
    /// The share by which a loss counts less for each unit of the tiles' sum that comes before it.
    fading: f32,
    margin: f32,
}

impl NeuralEvaluator {
    #[inline]
    fn risks(&self, slides: &[Option<Node<Cells>>; 4]) -> [Risk; 4] {
        let cells = slides.map(|afterstate| afterstate.map(|node| node.cells).unwrap_or_default());
        let mut rater = self.raters[self.workers.this_thread()].lock().expect("no thread panicked");
        rater.rate(&cells, slides.map(|afterstate| afterstate.is_some()))
    }

    /// Discounts a risk as the network does, so that lines of different lengths compare.
    #[inline]
    fn safety(&self, risk: f32, node: &Node<Cells>) -> f32 {
        SAFE - SAFE * risk / (1.0 + self.fading * node.tile_sum as f32)
    }
}

impl Evaluator for NeuralEvaluator {
    type Board = Node<Cells>;
    const LOOKS_AHEAD_TO_PREVIEW: bool = false;
    const MIN_SHARED_DEPTH: u8 = 2;
    const MOVES_BETWEEN_STOP_CHECKS: u64 = 256;

    #[inline]
    fn key(node: &Self::Board) -> u64 {
        node.cells.key()
    }

    #[inline]
    fn empty_cells(node: &Self::Board) -> (usize, impl Iterator<Item = usize>) {
        Classic::empty_cells(node)
    }

    #[inline]
    fn with_tile(node: &Self::Board, cell: usize, rank: u8) -> Self::Board {
        node.with_tile::<Classic>(cell, rank)
    }

    #[inline]
    fn slides(&self, node: &Self::Board) -> [Option<Self::Board>; 4] {
        node.after(dispatch!(self.level, simd => node.cells.slides(simd)))
    }

    fn value(&self, afterstate: &Self::Board) -> f32 {
        self.values(&[Some(*afterstate), None, None, None])[0]
    }

    #[inline]
    fn values(&self, slides: &[Option<Self::Board>; 4]) -> [f32; 4] {
        let risks = self.risks(slides);
        std::array::from_fn(|direction| {
            slides[direction].map_or(f32::NEG_INFINITY, |node| self.safety(risks[direction].near, &node))
        })
    }

    #[inline]
    fn bounds(&self) -> Bounds {
        Bounds { mess: 0.0, lost: 0.0, margin: self.margin }
    }

    /// The network's errors grow with the risk.
    #[inline]
    fn margin(&self, best: f32) -> f32 {
        self.margin * ((SAFE - best) / RISK_OF_PLAIN_MARGIN).sqrt()
    }

    #[inline]
    fn lost(&self, node: &Self::Board, _depth: u8) -> f32 {
        self.safety(1.0, node)
    }
}
