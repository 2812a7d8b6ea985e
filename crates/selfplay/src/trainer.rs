//! A run of training. In each step the threads share out a gradient, and then the weights' update and more play.

use std::sync::{Arc, Mutex};

use fearless_simd::Level;
use twenty48_boards::Workers;
use twenty48_game::SpawnOdds;
use twenty48_neural::{Net, Rater};

use crate::{
    Recipe,
    dice::Dice,
    episode::{Harvest, Manner, Player, Sample},
    gradient::{GROUP, Learner, Model},
    matrix::{Matrix, add_scaled},
    optimiser::{Optimiser, Pace},
    starts::Starts,
};

/// Play is shared out in pieces of this many moves.
const PIECE: usize = 512;
/// The rate rises over these steps, while a new optimiser finds its axes.
const WARM_UP: f32 = 100.0;

pub struct Trainer {
    pub(crate) recipe: Recipe,
    pub(crate) moves: u64,
    pub(crate) weights: Vec<Matrix>,
    /// A running mean of the weights, which is steadier. It plays, and it is the result.
    pub(crate) average: Vec<Matrix>,
    pub(crate) starts: Starts,
    optimisers: Vec<Optimiser>,
    learners: Vec<Mutex<Learner>>,
    /// Samples wait here to be shuffled. Each is used once.
    pool: Vec<Sample>,
    steps: u32,
    pub tally: [[u64; 2]; 9],
}

impl Trainer {
    pub fn new(recipe: Recipe) -> Self {
        let mut dice = Dice::new(recipe.seed);
        let layers = recipe.widths.layers().len();
        let random = |(depth, (rows, columns))| {
            let mut matrix = Matrix::zeros(rows, columns);
            // About a hundred of the first layer's rows would leave the activations at their size.
            let reach = (6.0 / if depth == 0 { 150.0 } else { rows as f32 }).sqrt();
            if depth < layers {
                matrix.numbers.fill_with(|| reach * (2.0 * dice.share() - 1.0));
            }
            matrix
        };
        let weights = Vec::from_iter(recipe.widths.shapes().enumerate().map(random));
        Self {
            moves: 0,
            average: weights.clone(),
            weights,
            starts: Starts::new(&recipe.starts),
            optimisers: recipe.widths.shapes().map(|(rows, columns)| Optimiser::new(rows, columns)).collect(),
            learners: Vec::new(),
            pool: Vec::new(),
            steps: 0,
            tally: Default::default(),
            recipe,
        }
    }

    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    pub fn recipe_mut(&mut self) -> &mut Recipe {
        &mut self.recipe
    }

    pub fn restart(&mut self, recipe: Recipe) {
        self.starts = Starts { remembered: std::mem::take(&mut self.starts.remembered), ..Starts::new(&recipe.starts) };
        (self.moves, self.recipe) = (0, recipe);
    }

    pub fn boards(&self) -> Vec<twenty48_boards::Cells> {
 self.starts.remembered.clone() }

    pub fn moves(&self) -> u64 {
        self.moves
    }

    pub fn report(&self) -> String {
        let rms = Vec::from_iter(self.weights.iter().map(|m| (m.numbers.iter().map(|w| w * w).sum::<f32>() / m.numbers.len() as f32).sqrt()));
        let dead = self.learners[0].lock().unwrap().dead[1..self.weights.len() - 1].to_vec(); format!("dead {dead:?} active {:.0?} rms {rms:.2?}", &self.learners[0].lock().unwrap().active[..self.weights.len() - 1])
    }

    fn progress(&self) -> f32 {
        (self.moves as f64 / self.recipe.moves as f64).min(1.0) as f32
    }

    fn now(&self, [first, last]: [f32; 2]) -> f32 {
        first + (last - first) * self.progress()
    }

    /// The network as it stands.
    pub fn net(&self) -> Net {
        let matrices = self.average.iter().map(|matrix| &matrix.numbers[..]);
        Net::rounded(&self.recipe.widths, matrices, self.now(self.recipe.horizon), SpawnOdds::default())
    }

    pub fn step(&mut self, workers: &Workers, level: Level) {
        let mut dice = Dice::new(Dice::new(self.recipe.seed).bits() ^ self.moves);
        let batch = self.recipe.batch;
        let is_ready = self.pool.len() >= batch * self.recipe.pool;
        if is_ready {
            let samples = Vec::from_iter((0..batch).map(|_| self.pool.swap_remove(dice.below(self.pool.len()))));
            self.find_gradient(&samples, workers, level);
            self.steps += 1;
        }

        let recipe = &self.recipe;
        let pace = Pace {
            rate: recipe.rate * (self.steps as f32 / WARM_UP).min(1.0) * (1.0 - self.progress()).max(0.01),
            decay: recipe.decay,
            momentum: recipe.momentum,
            floor: recipe.floor,
        };
        let manner = Manner {
            lambda: self.now(recipe.lambda),
            invented_share: self.now(recipe.invented),
            crowded: recipe.crowded,
            stray_cost: recipe.stray_cost,
            length: recipe.length,
            four_chance: 0.1, heat: recipe.heat,
        };
        let (net, seeds) = (Arc::new(self.net()), Vec::from_iter((0..batch / PIECE).map(|_| dice.bits())));
        let play = |&seed: &u64| {
            let rater = Rater::new(net.clone(), level, 8);
            Player { rater, dice: Dice::new(seed), starts: &self.starts, manner: &manner }.play(PIECE, level)
        };
        let matrices = self.weights.iter_mut().zip(&mut self.average).zip(&mut self.optimisers);
        let matrices = Vec::from_iter(matrices.enumerate().filter(|_| is_ready).map(Mutex::new));
        let update = |matrix: &Mutex<(usize, ((&mut Matrix, &mut Matrix), &mut Optimiser))>| {
            let (depth, ((weights, average), optimiser)) = &mut *matrix.lock().expect("no thread panicked");
            let mut gradient = Matrix::zeros(weights.rows, weights.columns);
            for learner in &self.learners {
                let share = &learner.lock().expect("no thread panicked").gradient[*depth];
                add_scaled(&mut gradient.numbers, &share.numbers, 1.0);
            }
            optimiser.step(weights, gradient, pace, level);
            for (mean, weight) in average.numbers.iter_mut().zip(weights.numbers.iter()) {
                *mean += recipe.follow * (weight - *mean);
            }
        };
        let (_, harvests) = workers.join(|| workers.map(&matrices, update), || workers.map(&seeds, play));

        for Harvest { samples, landmarks, tally } in harvests {
            self.pool.extend(samples);
            landmarks.into_iter().for_each(|board| self.starts.remember(board, &mut dice));
            for (total, more) in self.tally.as_flattened_mut().iter_mut().zip(tally.as_flattened()) {
                *total += u64::from(*more);
            }
        }
        self.moves += batch as u64;
    }

    fn find_gradient(&mut self, samples: &[Sample], workers: &Workers, level: Level) {
        let shares = samples.chunks(samples.len().div_ceil(workers.threads()).next_multiple_of(GROUP));
        self.learners.resize_with(shares.len(), || Mutex::new(Learner::new(&self.recipe.widths)));
        let hidden = &self.weights[1..self.weights.len() - 1];
        let model = Model {
            matrices: &self.weights,
            transposed: workers.map(hidden, Matrix::transposed),
            thrift: self.recipe.thrift,
            busy: self.recipe.busy, focus: self.recipe.focus,
            stage_weight: self.recipe.stage_weight,
        };
        workers.map(&Vec::from_iter(self.learners.iter().zip(shares)), |(learner, share)| {
            learner.lock().expect("no thread panicked").learn(&model, share, level);
        });
    }
}
