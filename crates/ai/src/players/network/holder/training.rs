//! Trains a [`Holder`] by TD(λ) on its own games. The same task always gives the same weights.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use rand_xoshiro::{
    SplitMix64,
    rand_core::{Rng, SeedableRng},
};
use twenty48_boards::{Cells, Spawner};

use super::{Holder, Task};
use crate::{recent::Recent, search::Evaluator};

/// About half a second.
const MOVES: usize = 2_500_000;
const RATE: f32 = 0.55;
const LAMBDA: f32 = 0.5;
/// A loss counts for this share less with each move that it is put off. Without that, nothing is learnt until the tile
/// has been made by chance.
const DISCOUNT: f32 = 0.008;
/// The other games go on from a board of the last one, so that the later part of the way is trained too.
const ONE_FRESH_GAME_IN: usize = 3;
const FIRST_TILES: usize = 4;

/// Each takes up to 15 MB.
static KEPT: Recent<Holder> = Recent::new(6);

#[derive(Default)]
pub struct Trainer {
    unfinished: Option<Run>,
}

impl Trainer {
    /// `None` once `is_late`. A later call goes on from there.
    pub fn holder(&mut self, task: Task, level: Level, is_late: impl Fn() -> bool) -> Option<Arc<Holder>> {
        KEPT.find_or_make(|holder| holder.task == task, || self.train(task, level, is_late).map(Arc::new))
    }

    fn train(&mut self, task: Task, level: Level, is_late: impl Fn() -> bool) -> Option<Holder> {
        self.unfinished.take_if(|run| run.holder.task != task);
        let run = self.unfinished.get_or_insert_with(|| Run::new(task, level));
        while run.moves < MOVES {
            if is_late() {
                return None;
            }
            let result = run.play();
            run.learn(result);
        }
        self.unfinished.take().map(|run| run.holder)
    }
}

struct Run {
    holder: Holder,
    spawner: Spawner,
    random: SplitMix64,
    /// The afterstates of the last game.
    trail: Vec<Cells>,
    moves: usize,
}

impl Run {
    fn new(task: Task, level: Level) -> Self {
        Self {
            holder: Holder::untrained(task, level),
            spawner: Spawner::new(&task.odds),
            random: SplitMix64::seed_from_u64(0),
            trail: Vec::new(),
            moves: 0,
        }
    }

    fn with_new_tile(&mut self, afterstate: &Cells) -> Cells {
        self.spawner.add_tile(self.holder.level, afterstate, &mut self.random)
    }

    fn start(&mut self) -> Cells {
        let roll = self.random.next_u32() as usize;
        if !roll.is_multiple_of(ONE_FRESH_GAME_IN) && self.trail.len() > 1 {
            return self.trail[roll / ONE_FRESH_GAME_IN % self.trail.len()];
        }
        // The large tiles all differ, so they never merge.
        let walls = self.holder.task.walls.to_le_bytes();
        let bare = Cells(std::array::from_fn(|cell| walls[cell] & (16 + cell as u8)));
        let tiles = FIRST_TILES.min(bare.empty_cells() - 1);
        (0..tiles).fold(bare, |board, _| self.with_new_tile(&board))
    }

    /// Plays a game, and gives what its end is worth.
    fn play(&mut self) -> f32 {
        let mut afterstate = self.start();
        self.trail.clear();
        loop {
            self.trail.push(afterstate);
            let board = self.with_new_tile(&afterstate);
            let slides = self.holder.slides(&board).into_iter().flatten();
            let rated = slides.map(|slide| (self.holder.value(&slide), slide));
            match rated.max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((value, best)) if self.holder.is_won(&best) => return value,
                Some((_, best)) => afterstate = best,
                None => return 0.0,
            }
        }
    }

    fn learn(&mut self, mut result: f32) {
        let holder = &mut self.holder;
        let rate = RATE * (1.02 - self.moves as f32 / MOVES as f32) / holder.tuples as f32;
        dispatch!(holder.level, _ => for afterstate in self.trail.iter().rev() {
            let places = holder.places(afterstate);
            let value = holder.sum(&places);
            for &place in &places[..holder.tuples] {
                holder.weights[place as usize] += rate * (result - value);
            }
            result = value + LAMBDA * (result - value);
            result += DISCOUNT * (1.0 - result);
        });
        self.moves += self.trail.len();
    }
}
