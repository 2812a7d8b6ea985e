//! Learns the best level's forecast from trials.

use anyhow::Result;
use rand_xoshiro::{SplitMix64, rand_core::SeedableRng};
use twenty48_ai::{
    Choice, Machine, Turn,
    arrangement::{LARGE_RANK, stage_of},
};
use twenty48_boards::Cells;
use twenty48_game::Rules;
use twenty48_levels::{BestForecast, Factor, Inputs, Signs};

use super::{
    forecast::adagrad,
    trials::Trial,
    wanderer::{below, uniform},
};

const HIDDEN_UNITS: usize = 12;
const EPOCHS: usize = 60;
const RATE: f32 = 0.12;
const DECAY: f32 = 5e-4;
/// The weight of the first input at which a factor is the network's own chance. Decay leads back to it.
const PLAIN_WEIGHT: f32 = 2.0;
/// A goal that typical games seldom reach says little about this board.
const LEAST_LATER_SHARE: f64 = 0.3;

/// What one trial's games say of one factor.
struct Sample {
    inputs: Inputs,
    mean: f32,
    weight: f32,
}

pub fn learn_best(trials: &[Trial], machine: &Machine) -> Result<BestForecast> {
    let mut player = Choice::default().recipe(Rules::default(), machine)?.build(machine, &|| false)?;
    let (mut stage, mut beyond) = (Vec::new(), Vec::new());
    for trial in trials {
        let board = Cells(trial.board).board();
        let moves = Signs::of_moves(&board, &player.decide(&Turn::new(&board, 0))).unwrap_or_default();
        let Some((_, signs)) = moves.iter().find(|(direction, _)| *direction == trial.direction) else {
            continue;
        };
        let first_stage = stage_of(signs.afterstate());
        let ends = trial.ends.iter().map(|&(end, is_lost)| (Cells(end), is_lost));
        let passed = Vec::from_iter(ends.filter(|(end, is_lost)| !is_lost || stage_of(end) > first_stage));
        let share = passed.len() as f32 / trial.ends.len() as f32;
        stage.push(Sample { inputs: signs.inputs(LARGE_RANK), mean: share, weight: 1.0 });
        beyond.extend(samples_beyond(&Cells(trial.board), signs, &passed, share));
    }
    Ok(BestForecast { stage: fit(&stage), beyond: fit(&beyond) })
}

/// One for each later goal, from the ends of the games that `passed` the stage. Together they have this `weight`.
fn samples_beyond(board: &Cells, signs: &Signs, passed: &[(Cells, bool)], weight: f32) -> Vec<Sample> {
    let is_asked = |&goal: &u8| {
        !board.0.contains(&goal)
            && signs.is_beyond_the_stage(goal)
            && signs.later_stages(goal) >= LEAST_LATER_SHARE
    };
    let goals = Vec::from_iter((LARGE_RANK..=17).filter(|goal| !passed.is_empty() && is_asked(goal)));
    let sample = |&goal: &u8| {
        let chance = |&(end, is_lost): &(Cells, bool)| match end {
            _ if end.has_made(goal, board) => 1.0,
            _ if is_lost => 0.0,
            _ => BestForecast::typical_chance(&end, goal),
        };
        let mean = passed.iter().map(chance).sum::<f64>() / passed.len() as f64 / signs.later_stages(goal);
        Sample { inputs: signs.inputs(goal), mean: mean as f32, weight: weight / goals.len() as f32 }
    };
    goals.iter().map(sample).collect()
}

/// By AdaGrad, down the cross-entropy.
fn fit(samples: &[Sample]) -> Factor {
    let mut random = SplitMix64::seed_from_u64(0);
    let mut small = || 0.6 * (uniform(&mut random) - 0.5);
    let hidden = (0..HIDDEN_UNITS).map(|_| (std::array::from_fn(|_| small()), small())).collect();
    let plain: Inputs = std::array::from_fn(|place| if place == 0 { PLAIN_WEIGHT } else { 0.0 });
    let mut factor = Factor { direct: plain, hidden };
    let mut squares = Factor { hidden: vec![Default::default(); HIDDEN_UNITS], ..Default::default() };
    let steps = EPOCHS * samples.len();
    for step in 0..steps {
        let Sample { inputs, mean, weight } = &samples[below(samples.len(), &mut random)];
        let error = weight * (mean - factor.of(inputs));
        let rate = RATE * (2.0 - 2.0 * step as f32 / steps as f32).min(1.0);
        let nudge = |value: &mut f32, rest: f32, squares: &mut f32, gradient: f32| {
            *value += rate * adagrad(gradient - weight * DECAY * (*value - rest), squares);
        };
        for (place, input) in inputs.iter().enumerate() {
            nudge(&mut factor.direct[place], plain[place], &mut squares.direct[place], error * input);
        }
        for ((weights, own), (their_squares, own_squares)) in
            factor.hidden.iter_mut().zip(&mut squares.hidden)
        {
            let activation = Factor::activation(weights, inputs).max(0.0);
            let passed_back = if activation > 0.0 { error * *own } else { 0.0 };
            nudge(own, 0.0, own_squares, error * activation);
            for place in 0..Signs::INPUTS {
                nudge(&mut weights[place], 0.0, &mut their_squares[place], passed_back * inputs[place]);
            }
        }
    }
    factor
}
