//! One thread's play, and the temporal-difference updates that it makes.

use std::hint::select_unpredictable;

use fearless_simd::{Level, dispatch, prelude::*};
use rand_xoshiro::{
    SplitMix64,
    rand_core::{Rng, SeedableRng},
};
use twenty48_boards::{Spawner, VectorBoard, points_to_make};
use twenty48_game::Record;
use twenty48_network::{
    Baseline, Indexer, Rated,
    memory::{SharedFloat, prefetch},
};

use crate::{
    TrainingRecipe,
    ground::{Ground, happens},
    losses::Losses,
};

/// Moves are learnt in runs of this many, last first. An update then reaches the earlier moves at once, while their
/// weights are still in the CPU's cache.
const RUN: usize = 32;
/// A restart goes back by this many moves, at random.
const REWIND: std::ops::Range<usize> = 80..480;
/// As in a record. On a large board a game might never end.
const MAX_GAME_MOVES: usize = Record::MAX_MOVES as usize;

/// What all threads share for one round of training.
pub(crate) struct Lesson<'a> {
    pub recipe: &'a TrainingRecipe,
    pub spawner: &'a Spawner,
    pub indexer: &'a Indexer,
    pub baseline: &'a Baseline,
    pub weights: &'a [SharedFloat],
    /// Empty while every weight has the same rate.
    pub errors: &'a [[SharedFloat; 2]],
    pub rate: f32,
    /// Whether a board is worth less if its large tiles are out of order.
    pub demands_order: bool,
}

/// What a thread saw in one round.
#[derive(Default)]
pub(crate) struct Experience {
    pub losses: Losses,
    /// The score and the largest rank of each game that was played from its start.
    pub whole_games: Vec<(u64, u8)>,
}

/// Each has cache lines of its own, since it changes with every move.
#[repr(align(128))]
pub(crate) struct Learner<G: Ground> {
    random: SplitMix64,
    /// They take turns, so that one game's weights arrive from memory while the other moves.
    games: Vec<Episode<G>>,
    turn: usize,
}

/// A learner on any size of board.
pub(crate) trait Learn: Send {
    fn play(&mut self, level: Level, lesson: &Lesson, moves: u64, seen: &mut Experience);
}

impl<G: Ground> Learner<G> {
    pub fn new(ground: G, recipe: &TrainingRecipe, seed: u64) -> Self {
        // A mixed seed, or neighbouring seeds could draw overlapping numbers.
        let seed = SplitMix64::seed_from_u64(seed).next_u64();
        // Temporal coherence triples the tables, and a second game would then push the first one's out of the cache.
        let count = if recipe.coherence_from.is_some() { 1 } else { 2 };
        let games = (0..count).map(|_| Episode::new(ground.clone())).collect();
        Self { random: SplitMix64::seed_from_u64(seed), games, turn: 0 }
    }
}

impl<G: Ground> Learn for Learner<G> {
    fn play(&mut self, level: Level, lesson: &Lesson, moves: u64, seen: &mut Experience) {
        let Self { games, turn, random } = self;
        dispatch!(level, simd => {
            let mut made = 0;
            // The kernels are inlined for every instruction set, so a second call of each would double the build.
            while made < moves {
                *turn = if *turn + 1 < games.len() { *turn + 1 } else { 0 };
                let game = &mut games[*turn];
                let moved = game.advance(lesson);
                let afterstate = moved.unwrap_or_else(|| game.start_over(level, lesson, random, seen));
                let tile_sum = game.tile_sum;
                game.spawn(simd, lesson, &afterstate, random);
                if moved.is_some() {
                    seen.losses.travel(tile_sum, game.tile_sum - tile_sum);
                    made += 1;
                }
            }
        });
    }
}

#[repr(align(128))]
struct Episode<G: Ground> {
    ground: G,
    /// Each afterstate so far, and its tiles' sum.
    trail: Vec<(G::Board, u32)>,
    /// The weights of the trail's last boards, which are not learnt yet.
    unlearnt: Vec<u32>,
    /// The relative value of the trail's last board, when it was chosen. One-step learning does not look it up again, though
    /// a board of each game has been corrected since.
    last_value: f32,
    tile_sum: u32,
    slides: [G::Board; 4],
    legal: [bool; 4],
    /// The weights of each of `slides`.
    candidates: Vec<u32>,
    /// What its new tiles would have scored if they had been made by merging. `None` unless played from the start.
    unearned_points: Option<u64>,
}

impl<G: Ground> Episode<G> {
    fn new(ground: G) -> Self {
        let (trail, unlearnt, candidates, slides, legal) = Default::default();
        Self {
            ground,
            trail,
            unlearnt,
            last_value: 0.0,
            tile_sum: 0,
            slides,
            legal,
            candidates,
            unearned_points: None,
        }
    }

    /// A new game's board, before its last starting tile.
    fn begin(&mut self, level: Level, lesson: &Lesson, random: &mut SplitMix64) -> G::Board {
        self.candidates.resize(4 * lesson.indexer.lookups(), 0);
        self.trail.clear();
        // A recipe without late starts draws nothing for them, and so plays the games that it always has.
        let is_late = lesson.recipe.late_starts > 0.0 && happens(lesson.recipe.late_starts, random);
        let first = if is_late {
            self.ground.late_start(random)
        } else {
            lesson.spawner.add_tile_in(level, &self.ground, &Default::default(), random)
        };
        (self.tile_sum, self.unearned_points) =
            (first.tile_sum() as u32, (!is_late).then(|| first.points_made()));
        first
    }

    /// Adds a tile to `afterstate`, and starts fetching the weights of every move from there.
    #[inline(always)]
    fn spawn<S: Simd>(&mut self, simd: S, lesson: &Lesson, afterstate: &G::Board, random: &mut SplitMix64) {
        let (board, rank) = lesson.spawner.spawn(simd, &self.ground, afterstate, random.next_u64());
        self.tile_sum += 1 << rank;
        self.unearned_points.iter_mut().for_each(|points| *points += points_to_make(rank));
        (self.slides, self.legal) = self.ground.slides(simd, &board);
        let lookups = lesson.indexer.lookups();
        for direction in 0..4 {
            if self.legal[direction] {
                let indices = &mut self.candidates[direction * lookups..][..lookups];
                self.slides[direction].index(simd, lesson.indexer, indices);
                prefetch_all(lesson.weights, indices);
            }
        }
    }

    /// Makes the slide that the network likes best, if there is one.
    #[inline(always)]
    fn advance(&mut self, lesson: &Lesson) -> Option<G::Board> {
        let lookups = lesson.indexer.lookups();
        // A network that has diverged to NaN still moves, and the trainer reports it.
        let first =
            self.legal.iter().position(|&is_legal| is_legal).filter(|_| self.trail.len() < MAX_GAME_MOVES)?;
        let (mut direction, mut best_value) = (first, f32::NEG_INFINITY);
        for other in 0..4 {
            if self.legal[other] {
                let relative = lesson.relative_value(&self.candidates[other * lookups..][..lookups]);
                direction = select_unpredictable(relative > best_value, other, direction);
                best_value = select_unpredictable(relative > best_value, relative, best_value);
            }
        }
        if self.unlearnt.len() == if lesson.recipe.is_one_step() { lookups } else { RUN * lookups } {
            self.learn(lesson, best_value * lesson.baseline.at(self.tile_sum));
        }
        self.last_value = best_value;
        let chosen = &self.candidates[direction * lookups..][..lookups];
        if !lesson.errors.is_empty() {
            prefetch_all(lesson.errors, chosen);
        }
        self.unlearnt.extend_from_slice(chosen);
        self.trail.push((self.slides[direction], self.tile_sum));
        Some(self.slides[direction])
    }

    /// Called when there is no legal move. Learns from the loss, and returns the afterstate to go on from: an earlier one
    /// of this game, or the start of a new game.
    #[inline(never)]
    fn start_over(
        &mut self,
        level: Level,
        lesson: &Lesson,
        random: &mut SplitMix64,
        seen: &mut Experience,
    ) -> G::Board {
        if self.candidates.is_empty() {
            return self.begin(level, lesson, random);
        }
        self.learn(lesson, 0.0);
        seen.losses.lose(self.tile_sum);
        if let Some(unearned) = self.unearned_points.take() {
            // No slide moved anything, so each is the last board.
            let last = self.slides[0];
            seen.whole_games
                .push((last.points_made() - unearned, last.ranks().iter().copied().max().unwrap_or(0)));
        }
        let restarts = happens(lesson.recipe.restarts, random) && self.trail.len() < MAX_GAME_MOVES;
        let rewind = REWIND.start + random.next_u32() as usize % REWIND.len();
        match self.trail.len().checked_sub(rewind).filter(|_| restarts) {
            Some(kept) => {
                let afterstate;
                (afterstate, self.tile_sum) = self.trail[kept];
                self.trail.truncate(kept + 1);
                afterstate
            }
            None => self.begin(level, lesson, random),
        }
    }

    /// `to_come` is what the board after the trail's last is expected to add to its tiles' sum.
    #[inline(always)]
    fn learn(&mut self, lesson: &Lesson, mut to_come: f32) {
        let boards = self.unlearnt.rchunks(lesson.indexer.lookups()).zip(self.trail.iter().rev());
        for (indices, &(board, tile_sum)) in boards {
            to_come *= 1.0 - self.ground.cost(&board, lesson.demands_order);
            let relative =
                if lesson.recipe.is_one_step() { self.last_value } else { lesson.relative_value(indices) };
            let typical = lesson.baseline.at(tile_sum);
            let target = lesson.spawner.mean_value + to_come;
            let learnt = (relative + lesson.correct(indices, target / typical - relative)) * typical;
            to_come = learnt + lesson.recipe.lambda * (target - learnt);
        }
        self.unlearnt.clear();
    }
}

impl Lesson<'_> {
    #[inline(always)]
    fn relative_value(&self, indices: &[u32]) -> f32 {
        let mut sum = self.recipe.optimism;
        for eight in indices.as_chunks::<8>().0 {
            let weight = |place: usize| self.weights[eight[place] as usize].get();
            sum += ((weight(0) + weight(1)) + (weight(2) + weight(3)))
                + ((weight(4) + weight(5)) + (weight(6) + weight(7)));
        }
        sum
    }

    /// Moves a board's weights against its error, and gives their total change.
    #[inline(always)]
    fn correct(&self, indices: &[u32], error: f32) -> f32 {
        let error = self.recipe.max_error.map_or(error, |most| error.clamp(-most, most));
        let step = self.rate * error / indices.len() as f32;
        if self.errors.is_empty() {
            let weights = self.weights;
            for eight in indices.as_chunks::<8>().0 {
                for &index in eight {
                    let weight = &weights[index as usize];
                    weight.set(weight.get() + step);
                }
            }
            return self.rate * error;
        }
        // Temporal coherence: a weight whose errors cancel out has little left to learn.
        let mut total = 0.0;
        for eight in indices.as_chunks::<8>().0 {
            let mut change = 0.0;
            for &index in eight {
                let (weight, [signed, unsigned]) =
                    (&self.weights[index as usize], &self.errors[index as usize]);
                let (sum, size) = (signed.get(), unsigned.get());
                let own_step = step * ((sum.abs() + UNVISITED) / (size + UNVISITED));
                weight.set(weight.get() + own_step);
                signed.set(sum + error);
                unsigned.set(size + error.abs());
                change += own_step;
            }
            total += change;
        }
        total
    }
}

#[inline(always)]
fn prefetch_all<T>(table: &[T], indices: &[u32]) {
    for eight in indices.as_chunks::<8>().0 {
        eight.iter().for_each(|&index| prefetch(table, index as usize));
    }
}

/// Gives a weight without errors the full rate.
const UNVISITED: f32 = 1e-12;
