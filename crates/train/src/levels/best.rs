//! Learns the best level's forecast from trials, and measures its error on trials that it was not learnt from.

use anyhow::Result;
use rand_xoshiro::{SplitMix64, rand_core::SeedableRng};
use twenty48_ai::{Choice, Machine, Turn, arrangement::LARGE_RANK};
use twenty48_boards::Cells;
use twenty48_game::Rules;
use twenty48_levels::{BestForecast, Inputs, Signs};

use super::{
    forecast::adagrad,
    trials::Trial,
    wanderer::{below, uniform},
};

const HIDDEN_UNITS: usize = 16;
const EPOCHS: usize = 60;
const RATE: f32 = 0.12;
const DECAY: f32 = 2e-4;
/// Each part of the trials is rated by a forecast that was learnt from the others.
const PARTS: usize = 5;
/// A goal that typical games seldom reach says little about this board.
const LEAST_LATER_SHARE: f64 = 0.3;

/// One trial, for one goal.
struct Sample {
    part: usize,
    inputs: Inputs,
    /// The mean of the games' factors, and the variance of that mean.
    mean: f32,
    noise: f32,
    /// A trial's samples add up to 1.
    weight: f32,
}

/// Each of `batches` comes from one game. It also gives the root of the factor's mean squared error.
pub fn learn_best(batches: &[Vec<Trial>], machine: &Machine) -> Result<(BestForecast, f32)> {
    let mut player = Choice::default().recipe(Rules::default(), machine)?.build(machine, &|| false)?;
    let mut samples = Vec::new();
    for (batch, trials) in batches.iter().enumerate() {
        for trial in trials {
            let board = Cells(trial.board).board();
            let moves = Signs::of_moves(&board, &player.decide(&Turn::new(&board, 0))).unwrap_or_default();
            let signs = moves.iter().filter(|(direction, _)| *direction == trial.direction);
            samples.extend(signs.flat_map(|(_, signs)| samples_of(trial, signs, batch % PARTS)));
        }
    }

    let (mut trials, mut squares) = (0.0, 0.0);
    for part in 0..PARTS {
        let (unseen, seen): (Vec<_>, Vec<_>) = samples.iter().partition(|sample| sample.part == part);
        let forecast = fit(&seen);
        for sample in unseen {
            trials += sample.weight;
            // What is left once the games' own luck is taken off.
            squares +=
                sample.weight * ((forecast.factor(&sample.inputs) - sample.mean).powi(2) - sample.noise);
        }
    }
    Ok((fit(&Vec::from_iter(&samples)), (squares / trials).max(0.0).sqrt()))
}

fn samples_of(trial: &Trial, signs: &Signs, part: usize) -> Vec<Sample> {
    let board = Cells(trial.board);
    let is_asked = |&goal: &u8| {
        (goal == LARGE_RANK || !board.0.contains(&goal))
            && !signs.makes(goal)
            && signs.later_stages(goal) >= LEAST_LATER_SHARE
    };
    let goals = Vec::from_iter((LARGE_RANK..=17).filter(is_asked));
    let sample = |&goal: &u8| {
        let chance = |&(end, is_lost): &([u8; 16], bool)| match Cells(end) {
            end if end.has_made(goal, &board) => 1.0,
            _ if is_lost => 0.0,
            end => BestForecast::typical_chance(&end, goal),
        };
        let factors =
            Vec::from_iter(trial.ends.iter().map(|end| (chance(end) / signs.later_stages(goal)) as f32));
        let games = factors.len() as f32;
        let mean = factors.iter().sum::<f32>() / games;
        let noise = factors.iter().map(|factor| (factor - mean).powi(2)).sum::<f32>() / (games - 1.0) / games;
        Sample { part, inputs: signs.inputs(goal), mean, noise, weight: 1.0 / goals.len() as f32 }
    };
    goals.iter().map(sample).collect()
}

/// By AdaGrad, down the cross-entropy.
fn fit(samples: &[&Sample]) -> BestForecast {
    let mut random = SplitMix64::seed_from_u64(0);
    let mut small = || 0.6 * (uniform(&mut random) - 0.5);
    let hidden = (0..HIDDEN_UNITS).map(|_| (std::array::from_fn(|_| small()), small())).collect();
    let mut forecast = BestForecast { hidden, ..Default::default() };
    let mut squares = BestForecast { hidden: vec![Default::default(); HIDDEN_UNITS], ..Default::default() };
    let steps = EPOCHS * samples.len();
    for step in 0..steps {
        let Sample { inputs, mean, weight, .. } = samples[below(samples.len(), &mut random)];
        let error = weight * (mean - forecast.factor(inputs));
        let rate = RATE * (2.0 - 2.0 * step as f32 / steps as f32).min(1.0);
        let nudge = |value: &mut f32, squares: &mut f32, gradient: f32| {
            *value += rate * adagrad(gradient - weight * DECAY * *value, squares);
        };
        for (place, input) in inputs.iter().enumerate() {
            nudge(&mut forecast.direct[place], &mut squares.direct[place], error * input);
        }
        for ((weights, own), (their_squares, own_squares)) in
            forecast.hidden.iter_mut().zip(&mut squares.hidden)
        {
            let activation = BestForecast::activation(weights, inputs).max(0.0);
            let passed_back = if activation > 0.0 { error * *own } else { 0.0 };
            nudge(own, own_squares, error * activation);
            for place in 0..Signs::INPUTS {
                nudge(&mut weights[place], &mut their_squares[place], passed_back * inputs[place]);
            }
        }
    }
    forecast
}
