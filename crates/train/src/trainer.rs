//! Trains a network by temporal-difference learning on afterstates. It reads and writes no file itself.

use std::sync::{
    Mutex,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use anyhow::{Context, Result, ensure};
use fearless_simd::Level;
use serde::{Deserialize, Serialize};
use twenty48_ai::Machine;
use twenty48_boards::Spawner;
use twenty48_game::SpawnOdds;
use twenty48_network::{Baseline, Shape, Stages, file::Draft};

use crate::{
    Budget, Curve, Exam, TrainingRecipe,
    calibrate::{ENOUGH_GAMES, calibrate},
    ground::on_ground,
    learner::{Experience, Learn, Learner, Lesson},
    losses::Losses,
    tables::{MASK_BITS, Tables},
};

/// The baseline is worked out anew after each round. Early rounds are short, because it changes fast at first.
const ROUND_MOVES: std::ops::RangeInclusive<u64> = 100_000..=3_000_000;
/// The threads take a round's moves in pieces, so that they finish together.
const PIECE_MOVES: u64 = 10_000;
/// The share of the budget for which the first weight set serves every board.
const ONE_SET_SHARE: f64 = 0.5;
/// A short run needs the rest of its budget to learn what a board out of order is really worth.
const MAX_ORDERLY_SHARE: f32 = 0.4;
/// Some two thousand games of a strong network.
const MAX_CALIBRATION_MOVES: u64 = 20_000_000;
/// The network is tried after each tenth of its budget.
const EXAMS: f64 = 10.0;
const MAX_EXAM_MOVES: u64 = 5_000_000;
const DIVERGED: &str = "the weights have grown without bound: start again with a lower --rate or --lambda";

/// All of a run but its tables.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub recipe: TrainingRecipe,
    moves: u64,
    seconds: f64,
    /// Whether each weight set has weights of its own yet.
    stages_apart: bool,
    pub losses: Losses,
    curve: Curve,
    #[serde(default)]
    exams_held: u32,
    #[serde(default)]
    best: Option<Exam>,
}

impl Progress {
    fn baseline(&self) -> Baseline {
        if self.recipe.shape.is_for_room() {
            Baseline::flat()
        } else {
            self.losses.baseline(self.recipe.max_rise)
        }
    }
}

pub struct Trainer {
    pub(crate) progress: Progress,
    odds: SpawnOdds,
    pub(crate) tables: Tables,
    learners: Vec<Mutex<Box<dyn Learn>>>,
}

impl Trainer {
    pub fn new(recipe: TrainingRecipe) -> Result<Self> {
        recipe.shape.check()?;
        let odds = recipe.spawn.parse()?;
        let tables = Tables::new(&recipe).context("cannot get memory for the tables")?;
        let progress = Progress {
            recipe,
            moves: 0,
            seconds: 0.0,
            stages_apart: false,
            losses: Losses::default(),
            curve: Curve::default(),
            exams_held: 0,
            best: None,
        };
        Ok(Self { progress, odds, tables, learners: Vec::new() })
    }

    pub fn moves(&self) -> u64 {
        self.progress.moves
    }

    /// Spent on training alone.
    pub fn seconds(&self) -> f64 {
        self.progress.seconds
    }

    pub fn curve(&self) -> &Curve {
        &self.progress.curve
    }

    /// The share of the budget that is used, from 0 to 1.
    pub fn share_done(&self) -> f64 {
        self.progress.recipe.budget.share_used(self.moves(), self.seconds())
    }

    /// Trains for about a second at most.
    pub fn round(&mut self, machine: &Machine) -> Result<()> {
        let started = (machine.clock)();
        let share = self.share_done();
        if share >= ONE_SET_SHARE && !std::mem::replace(&mut self.progress.stages_apart, true) {
            self.tables.promote();
        }
        let mut moves = (self.moves() / 20).clamp(*ROUND_MOVES.start(), *ROUND_MOVES.end());
        if let Budget::Moves(budget) = self.progress.recipe.budget {
            moves = moves.min(budget.saturating_sub(self.moves()));
        }
        self.tables.copy_out(machine.workers.threads());
        let seen = self.play(machine, moves, share as f32);
        self.tables.average(machine.workers.threads());

        let Progress { losses, curve, .. } = &mut self.progress;
        losses.age();
        for experience in &seen {
            losses.add(&experience.losses);
            curve.count(&experience.whole_games);
        }
        self.progress.moves += moves;
        self.progress.seconds += ((machine.clock)() - started).as_secs_f64();
        let (moves, seconds, share) = (self.moves(), self.seconds(), self.share_done());
        self.progress.curve.reach(moves, seconds, share);
        // Every game's first boards use the first weight, so trouble anywhere soon shows in it.
        ensure!(self.tables.weights[0].get().abs() < 1e6, DIVERGED);
        Ok(())
    }

    fn play(&mut self, machine: &Machine, moves: u64, share_done: f32) -> Vec<Experience> {
        let Progress { recipe, stages_apart, .. } = &self.progress;
        // A resumed run plays new games.
        let seed = |thread: usize| recipe.seed ^ (self.progress.moves << 10 | thread as u64).rotate_left(16);
        let threads = self.learners.len()..machine.workers.threads();
        self.learners.extend(threads.map(|thread| {
            Mutex::new(on_ground!(recipe.shape.size, ground => Box::new(Learner::new(ground, recipe, seed(thread))) as Box<dyn Learn>))
        }));

        let stages = if *stages_apart { recipe.shape.stages.clone() } else { Stages::default() };
        let is_coherent = recipe.coherence_from.is_some_and(|from| share_done >= from);
        let shape = Shape { stages, ..recipe.shape.clone() };
        let spawner = Spawner::new(&self.odds);
        let baseline = self.progress.baseline();
        let taken = AtomicU64::new(0);
        machine.workers.map(&Vec::from_iter(0..machine.workers.threads()), |&thread| {
            let lesson = Lesson {
                recipe,
                spawner: &spawner,
                indexer: &self.tables.indexer(&shape, thread),
                baseline: &baseline,
                weights: &self.tables.weights,
                errors: if is_coherent { self.tables.errors.as_chunks().0 } else { &[] },
                rate: if is_coherent { 1.0 } else { recipe.rate },
                demands_order: self.progress.moves < recipe.orderly_moves && share_done < MAX_ORDERLY_SHARE,
            };
            let mut learner = self.learners[thread].lock().expect("no thread panicked");
            let mut experience = Experience::default();
            while let left @ 1.. = moves.saturating_sub(taken.fetch_add(PIECE_MOVES, Relaxed)) {
                learner.play(machine.instructions.level(), &lesson, left.min(PIECE_MOVES), &mut experience);
            }
            experience
        })
    }

    /// When an exam is due, tries the network, and has `keep` store it if it is the best so far.
    pub fn examine(&mut self, level: Level, keep: impl FnOnce(&Draft) -> Result<()>) -> Result<()> {
        let (share, held) = (self.share_done(), self.progress.exams_held);
        if (share * EXAMS) as u32 <= held || share >= 1.0 {
            return Ok(());
        }
        self.progress.exams_held = (share * EXAMS) as u32;
        let (draft, exam) = self.calibrated(MAX_EXAM_MOVES, 0, level)?;
        if exam.is_some_and(|exam| self.progress.best.is_none_or(|best| exam.mean > best.mean)) {
            keep(&draft)?;
            self.progress.best = exam;
        }
        Ok(())
    }

    /// The last network, and the exam of the one that was kept, if that was clearly better.
    pub fn finish(&self, level: Level) -> Result<(Draft, Option<Exam>)> {
        let (draft, last) = self.calibrated(MAX_CALIBRATION_MOVES, ENOUGH_GAMES, level)?;
        Ok((draft, self.progress.best.filter(|best| last.is_some_and(|last| best.clearly_beats(&last)))))
    }

    fn calibrated(&self, most_moves: u64, least_games: usize, level: Level) -> Result<(Draft, Option<Exam>)> {
        let mut draft = self.draft()?;
        let final_sums = calibrate(&mut draft, (self.moves() / 100).min(most_moves), least_games, level);
        Ok((draft, Exam::of(self.moves(), &final_sums)))
    }

    /// The network as it stands, in 16-bit weights.
    pub fn draft(&self) -> Result<Draft> {
        let Progress { recipe, stages_apart, .. } = &self.progress;
        // Until they part, every weight set is the first.
        let own = self.tables.own_weights();
        let sets = recipe.shape.stages.count();
        let distinct = if *stages_apart { own } else { &own[..own.len() / sets] };
        // The bits of a size sort as the size does, with NaN last.
        let largest =
            distinct.iter().map(|weight| weight.get().abs().to_bits()).max().map_or(0.0, f32::from_bits);
        ensure!(largest < 1e6, DIVERGED);
        let step = largest.max(1e-6) / f32::from(i16::MAX);
        let mut rounded = Vec::with_capacity(distinct.len());
        let round = |weight: f32| (weight / step + 0.5f32.copysign(weight)) as i16;
        let groups = self.tables.stored_groups().take(distinct.len() / MASK_BITS);
        groups.for_each(|group| rounded.extend(group.map(|weight| round(weight.get()))));
        let mut made = serde_json::json!(recipe);
        made["trained_moves"] = self.moves().into();
        Ok(Draft {
            shape: recipe.shape.clone(),
            odds: self.odds,
            recipe: made,
            baseline: self.progress.baseline(),
            base: recipe.optimism,
            step,
            weights: if *stages_apart { rounded } else { rounded.repeat(sets) },
            book: Default::default(),
        })
    }
}
