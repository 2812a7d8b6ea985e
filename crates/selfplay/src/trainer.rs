//! A run of training. In each step the threads share out a gradient, and then the weights' update and more play.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow, ensure};
use fearless_simd::Level;
use serde::{Deserialize, Serialize};
use twenty48_boards::Workers;
use twenty48_game::SpawnOdds;
use twenty48_neural::{Failures, Net, Rater};
use twenty48_train::Curve;

use crate::{
    Recipe,
    dice::Dice,
    episode::{Harvest, Player, WholeGame},
    gradient::GROUP,
    model::Model,
    recipe::Plan,
    sample::Sample,
    starts::Starts,
    tally::{Tally, failures_of_games},
};

/// Play is shared out in pieces of this many moves.
const PIECE: usize = 512;
/// A step learns from one in this many of the samples that wait, which mixes those of many episodes.
const POOLED_STEPS: usize = 8;
/// An episode comes back to few boards, so it remembers few ratings.
const MEMORY_BITS: u32 = 8;
/// The whole games of the learning curve get one move for this many of training.
const MOVES_PER_EXAM_MOVE: u64 = 25;
/// The same, for those that measure the finished network.
const MOVES_PER_FINAL_MOVE: u64 = 50;
const FINAL_GAMES_AT_ONCE: usize = 32;
const ROUND: Duration = Duration::from_millis(500);

/// How far a run has come.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub recipe: Recipe,
    pub moves: u64,
    pub seconds: f64,
    pub exam_moves: u64,
    pub curve: Curve,
    pub tally: Tally,
    /// Those of the network that it began with.
    #[serde(default)]
    pub first_failures: Option<Failures>,
}

pub struct Trainer {
    pub(crate) progress: Progress,
    pub(crate) model: Model,
    pub(crate) starts: Starts,
    odds: SpawnOdds,
    /// Each sample is used once.
    pool: Vec<Sample>,
}

impl Trainer {
    /// Without `weights` of the recipe's widths, it begins with random ones.
    pub fn new(recipe: Recipe, weights: Option<&Net>) -> Result<Self> {
        ensure!(
            weights.is_none_or(|net| *net.widths() == recipe.widths),
            "its weights do not fit its recipe"
        );
        let odds = recipe.spawn.parse().map_err(|error| anyhow!("{error}"))?;
        let random = || Model::random(&recipe.widths, &mut Dice::new(recipe.seed));
        Ok(Self {
            model: weights.map_or_else(random, Model::of),
            starts: Starts::new(&odds),
            odds,
            pool: Vec::new(),
            progress: Progress {
                recipe,
                moves: 0,
                seconds: 0.0,
                exam_moves: 0,
                curve: Curve::default(),
                tally: Tally::default(),
                first_failures: weights.map(|net| net.failures),
            },
        })
    }

    pub fn recipe(&self) -> &Recipe {
        &self.progress.recipe
    }

    pub fn moves(&self) -> u64 {
        self.progress.moves
    }

    pub fn seconds(&self) -> f64 {
        self.progress.seconds
    }

    pub fn share_done(&self) -> f64 {
        self.recipe().budget.share_used(self.moves(), self.seconds())
    }

    pub fn curve(&self) -> &Curve {
        &self.progress.curve
    }

    /// Of its recent play.
    pub fn failures(&self) -> Failures {
        self.progress.tally.failures()
    }

    fn plan(&self) -> Plan {
        Plan::after(self.moves(), self.share_done(), self.recipe().from)
    }

    /// The network as it stands.
    pub(crate) fn net(&self) -> Net {
        let mut net =
            Net::rounded(&self.recipe().widths, self.model.average(), self.plan().horizon, self.odds);
        net.failures = self.failures();
        net
    }

    /// As [`Self::net`], with the failures of whole games, which also end the curve. Those of episodes drift with the
    /// boards that are remembered.
    pub(crate) fn examined_net(&mut self, workers: &Workers, level: Level) -> Net {
        let (plan, net) = (self.plan(), Arc::new(self.net()));
        let play = |&seed: &u64| player(&net, &plan, level, seed).whole_game(level);
        let (mut dice, mut games) = (Dice::new(self.recipe().seed), Vec::<WholeGame>::new());
        while games.iter().map(|game| game.moves).sum::<u64>() <= self.moves() / MOVES_PER_FINAL_MOVE {
            games.extend(workers.map(&[(); FINAL_GAMES_AT_ONCE].map(|()| dice.bits()), play));
        }
        let results = Vec::from_iter(games.iter().map(|game| (game.score, game.max_rank)));
        self.progress.curve.conclude(self.progress.moves, self.progress.seconds, &results);
        let mut net = Arc::into_inner(net).expect("its players are gone");
        let prior = self.progress.first_failures.unwrap_or(net.failures);
        net.failures = failures_of_games(games.iter().map(|game| game.last_stage), prior);
        net
    }

    /// Trains for about half a second.
    pub fn round(&mut self, workers: &Workers, level: Level) {
        let (started, seconds_before) = (Instant::now(), self.seconds());
        workers.install(|| {
            while started.elapsed() < ROUND && self.share_done() < 1.0 {
                self.step(workers, level);
                self.progress.seconds = seconds_before + started.elapsed().as_secs_f64();
                let (moves, seconds, share_done) = (self.moves(), self.seconds(), self.share_done());
                self.progress.curve.reach(moves, seconds, share_done);
            }
        });
    }

    fn step(&mut self, workers: &Workers, level: Level) {
        let (plan, net) = (self.plan(), Arc::new(self.net()));
        let mut dice = Dice::new(Dice::new(self.recipe().seed).bits() ^ self.moves());
        let samples = self.pool.len() / POOLED_STEPS / GROUP * GROUP;
        if samples > 0 {
            let draw = |_| self.pool.swap_remove(dice.below(self.pool.len()));
            self.model.find_gradient(&Vec::from_iter((0..samples).map(draw)), workers, level);
        }

        let player = |seed| player(&net, &plan, level, seed);
        let (exam_seed, seeds) = (dice.bits(), Vec::from_iter((0..plan.batch / PIECE).map(|_| dice.bits())));
        let is_exam_due = self.progress.exam_moves * MOVES_PER_EXAM_MOVE <= self.moves();
        let examine = || is_exam_due.then(|| player(exam_seed).whole_game(level));
        let play = || workers.map(&seeds, |&seed| player(seed).harvest(&self.starts, PIECE, level));
        let update = || (samples > 0).then(|| self.model.update(&plan, workers, level));
        let (_, (exam, harvests)) = workers.join(update, || workers.join(examine, play));

        for Harvest { samples, landmarks, tally } in harvests {
            self.pool.extend(samples);
            landmarks.into_iter().for_each(|board| self.starts.remember(board, &mut dice));
            self.progress.tally.follow(&tally);
        }
        if let Some(game) = exam {
            self.progress.curve.count(&[(game.score, game.max_rank)]);
            self.progress.exam_moves += game.moves;
        }
        self.progress.moves += plan.batch as u64;
    }
}

fn player<'a>(net: &Arc<Net>, plan: &'a Plan, level: Level, seed: u64) -> Player<'a> {
    Player::new(Rater::new(net.clone(), level, MEMORY_BITS), Dice::new(seed), plan)
}
