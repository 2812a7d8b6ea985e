//! Finds what an entry for each board of one endgame would be worth.
//!
//! No games are played. The chance of meeting each board is carried forward from one sum of tiles to the next: under the
//! table's moves where a board is worth an entry, and under the network's own elsewhere.

use fearless_simd::dispatch;
use rand_xoshiro::{
    SplitMix64,
    rand_core::{Rng, SeedableRng},
};
use twenty48_ai::{Decision, Endgame, Machine, MoveValue, NEARLY_CERTAIN, TableReader, allowed_moves};
use twenty48_boards::Cells;
use twenty48_game::SpawnOdds;
use twenty48_network::{Cache, Network, Rater};
use twenty48_tables::Problem;

use super::visits::{Layers, Visit, merged};

/// A deeper search may prefer a move that the network rates below the best. At this gap it does so half as often.
const PLAUSIBLE_GAP: f32 = 0.006;
/// Even a move that loses next to nothing leads away from the boards that the book has.
const COST_OF_STRAYING: f32 = 0.0003;
/// An endgame starts from this many boards, whose free cells are drawn from these ranks.
const STARTS: usize = 100_000;
const STARTING_RANKS: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 3, 3, 4];
const BOARDS_PER_TASK: usize = 1024;

pub(super) struct Survey<'a> {
    pub network: &'a Network,
    pub machine: &'a Machine,
    pub endgame: &'a Endgame,
    pub weight: f32,
    pub problem: Problem,
    pub reader: TableReader,
    pub cache: Cache,
    pub least_visits: f32,
    pub least_worth: f32,
}

/// A board that could be in the book.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub board: Cells,
    pub allowed: [bool; 4],
    /// The chance of the goal that is lost for want of this entry, times the endgame's weight.
    pub worth: f32,
}

/// What follows from one visit.
struct Step {
    candidate: Option<Candidate>,
    afterstates: Vec<Visit>,
}

impl Survey<'_> {
    pub fn candidates(&self) -> Vec<Candidate> {
        let (mut layers, mut candidates) = (self.starts(), Vec::new());
        while let Some(layer) = layers.take_sample(self.least_visits) {
            let tasks: Vec<_> = layer.chunks(BOARDS_PER_TASK).collect();
            let steps = self
                .machine
                .workers
                .map(&tasks, |task| Vec::from_iter(task.iter().filter_map(|&visit| self.step(visit))));
            let mut afterstates = Vec::new();
            for step in steps.into_iter().flatten() {
                candidates.extend(step.candidate);
                afterstates.extend(step.afterstates);
            }
            for (afterstate, visits) in merged(afterstates) {
                for (board, chance) in twenty48_boards::spawns(&afterstate.board(), self.network.odds()) {
                    layers.add(Cells::of(&board).expect("endgames are 4x4"), visits * chance as f32);
                }
            }
        }
        candidates
    }

    /// Boards such as a merged chain leaves behind.
    fn starts(&self) -> Layers {
        let large_tiles = Cells::of(&self.endgame.large_tiles()).expect("endgames are 4x4");
        let (mut random, mut layers) = (SplitMix64::seed_from_u64(0), Layers::default());
        for _ in 0..STARTS {
            let mut small = || STARTING_RANKS[random.next_u32() as usize % STARTING_RANKS.len()];
            layers.add(Cells(large_tiles.0.map(|large| large.max(small()))), 1.0 / STARTS as f32);
        }
        layers
    }

    /// `None` once the endgame is over, won or lost.
    fn step(&self, (board, visits): Visit) -> Option<Step> {
        let chances = self.reader.values(&self.problem, &board.board(), &|| false)?;
        let best = chances.moves.first().filter(|best| best.value > 0.0)?;
        let (slides, legal) = dispatch!(self.machine.instructions.level(), simd => board.slides(simd));
        let opinions = self.opinions(&board, &slides, legal);
        let unguided = choices(&opinions, legal);

        let candidate = self.entry(&chances, best).map(|allowed| {
            let refused = chances.moves.iter().filter(|rated| !allowed[rated.direction as usize]);
            let loss = |rated: &MoveValue| {
                unguided[rated.direction as usize] * ((best.value - rated.value) as f32 + COST_OF_STRAYING)
            };
            Candidate { board, allowed, worth: self.weight * visits * refused.map(loss).sum::<f32>() }
        });
        let candidate = candidate.filter(|candidate| candidate.worth >= self.least_worth);
        let shares = candidate.map_or(unguided, |candidate| choices(&opinions, candidate.allowed));
        let afterstates = slides.into_iter().zip(shares).filter(|&(_, share)| share > 0.0);
        Some(Step {
            candidate,
            afterstates: afterstates.map(|(slide, share)| (slide, visits * share)).collect(),
        })
    }

    /// Allowing one move keeps play on few boards, and saves the search.
    fn entry(&self, chances: &Decision, best: &MoveValue) -> Option<[bool; 4]> {
        let allowed = (chances.top() >= self.endgame.least_chance).then(|| allowed_moves(chances))?;
        let only_best = std::array::from_fn(|way| way == best.direction as usize);
        Some(if best.value < NEARLY_CERTAIN { only_best } else { allowed })
    }

    /// The network's value of each slide, at depths 1 and 2.
    fn opinions(&self, board: &Cells, slides: &[Cells; 4], legal: [bool; 4]) -> [[f32; 4]; 2] {
        let rater = Rater::new(self.network, &self.cache, self.machine.instructions.level(), board);
        let tile_sum = board.tile_sum() as u32;
        let tiles = || {
            self.network.odds().tiles().map(|(rank, parts)| (rank, parts as f32 / SpawnOdds::WHOLE as f32))
        };
        let searched = |way: usize| {
            if legal[way] {
                rater.after_spawn(&twenty48_boards::Classic, &slides[way], tiles(), tile_sum).0
            } else {
                0.0
            }
        };
        [rater.values(slides, legal, tile_sum), std::array::from_fn(searched)]
    }
}

/// How often a search is taken to choose each of the moves `among`.
fn choices(opinions: &[[f32; 4]], among: [bool; 4]) -> [f32; 4] {
    let mut shares = [0.0; 4];
    let ways = || (0..4).filter(|&way| among[way]);
    for values in opinions {
        let best = ways().map(|way| values[way]).fold(f32::MIN_POSITIVE, f32::max);
        let odds = |way: usize| 1.0 / (1.0 + ((1.0 - values[way] / best) / PLAUSIBLE_GAP).powi(2));
        let whole = ways().map(odds).sum::<f32>() * opinions.len() as f32;
        ways().for_each(|way| shares[way] += odds(way) / whole);
    }
    shares
}
