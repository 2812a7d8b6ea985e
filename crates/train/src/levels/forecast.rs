//! Learns a model player's forecast by TD(λ), from its games out of varied boards.

use rand_xoshiro::SplitMix64;
use twenty48_levels::{Forecast, Lookups, Model, Reading, WEIGHTS};

use super::wanderer::{Wanderer, below, uniform};

/// An equal share of the run.
#[derive(Clone, Copy)]
struct Part {
    /// AdaGrad's, for the weights and for the curves. Its sums of squares start afresh in each part, as the targets
    /// have moved.
    rates: [f32; 2],
    lambda: f32,
    /// A game is cut after a random number of moves, up to this.
    longest_game: usize,
}

impl Part {
    /// Games are cut before they have forgotten where they began.
    const fn short_games(rate: f32) -> Self {
        Self { rates: [rate, 6.0 * rate], lambda: 0.9, longest_game: 96 }
    }

    /// TD leans on the forecast itself, which leaves its second factor too gloomy. So the results of whole games correct
    /// the curves, which alone give that factor.
    const fn whole_games(rate: f32) -> Self {
        Self { rates: [0.0, rate], lambda: 0.998, longest_game: 1 << 20 }
    }
}

const PARTS: [Part; 8] = [
    Part::short_games(0.06),
    Part::short_games(0.05),
    Part::short_games(0.03),
    Part::short_games(0.02),
    Part::short_games(0.012),
    Part::short_games(0.007),
    Part::whole_games(0.06),
    Part::whole_games(0.02),
];
/// The wanderer's moves between two games.
const STRIDE: usize = 12;
/// The share of games that are for the goal that the coach would name. The rest are for any other.
const USUAL_GOAL_SHARE: f32 = 0.8;
/// Smaller weights are left out, to shorten the file.
const LEAST_WEIGHT: f32 = 0.004;

struct Learner {
    weights: Vec<Parameter>,
    curves: Vec<[f32; 2]>,
    curve_squares: Vec<[f32; 2]>,
}

#[derive(Clone, Copy, Default)]
struct Parameter {
    value: f32,
    squares: f32,
}

/// AdaGrad's step. A parameter's first gradients are taken to be among larger ones, or tiny ones would move it as far.
pub(super) fn adagrad(gradient: f32, squares: &mut f32) -> f32 {
    *squares += gradient * gradient;
    gradient / (*squares + 0.1).sqrt()
}

/// `model`'s own forecast is not used.
pub fn learn_forecast(model: &Model, moves: u64) -> Forecast {
    let mut learner = Learner {
        weights: vec![Parameter::default(); WEIGHTS],
        curves: vec![[2.0, -1.0]; Forecast::CURVE_POINTS],
        curve_squares: vec![[0.0; 2]; Forecast::CURVE_POINTS],
    };
    for (seed, part) in (0..).zip(PARTS) {
        learner.learn_part(part, moves / PARTS.len() as u64, Wanderer::new(model, seed));
    }
    let rounded = |weight: &Parameter| match weight.value.abs() {
        ..LEAST_WEIGHT => 0,
        _ => (weight.value / Forecast::STEP).round() as i16,
    };
    Forecast { weights: learner.weights.iter().map(rounded).collect(), curves: learner.curves }
}

fn draw_goal(largest: u8, random: &mut SplitMix64) -> Option<u8> {
    let choices =
        Some(Forecast::furthest_goal(largest).saturating_sub(largest)).filter(|&choices| choices > 0)?;
    let is_usual = uniform(random) < USUAL_GOAL_SHARE;
    Some(if is_usual {
        Forecast::FIRST_USUAL_GOAL.max(largest + 1)
    } else {
        largest + 1 + below(choices.into(), random) as u8
    })
}

impl Learner {
    fn learn_part(&mut self, part: Part, moves: u64, mut wanderer: Wanderer) {
        let model = wanderer.model;
        self.weights.iter_mut().for_each(|weight| weight.squares = 0.0);
        self.curve_squares.fill([0.0; 2]);
        let mut trail = Vec::new();
        let mut made = 0;
        while made < moves {
            let mut board = wanderer.next_board(STRIDE);
            let Some(goal) = draw_goal(board.max_rank(), &mut wanderer.random) else { continue };
            let length = 1 + below(part.longest_game, &mut wanderer.random);
            let mut result = loop {
                if board.max_rank() >= goal {
                    break 1.0;
                }
                let (lookups, reading) = (model.tuples.of(&board), Reading::new(&board, goal));
                if trail.len() == length {
                    break self.factors(&lookups, reading).iter().product();
                }
                trail.push((lookups, reading));
                let Some(next) = model.advance(&board, &mut wanderer.random) else { break 0.0 };
                board = next;
            };
            made += trail.len() as u64;
            for (lookups, reading) in trail.drain(..).rev() {
                let forecast = self.correct(&lookups, reading, result, part.rates);
                result = forecast + part.lambda * (result - forecast);
            }
        }
    }

    fn factors(&self, lookups: &Lookups, reading: Reading) -> [f32; 2] {
        reading.factors(&self.curves, lookups.iter().map(|&place| self.weights[place as usize].value).sum())
    }

    /// One step down the cross-entropy. It gives the forecast before the step.
    fn correct(
        &mut self,
        lookups: &Lookups,
        reading: Reading,
        result: f32,
        [rate, curve_rate]: [f32; 2],
    ) -> f32 {
        let factors = self.factors(lookups, reading);
        let chance = factors[0] * factors[1];
        let gradients = factors.map(|factor| (result - chance) * (1.0 - factor) / (1.0 - chance).max(1e-6));
        for &place in lookups {
            let weight = &mut self.weights[place as usize];
            weight.value += rate * adagrad(gradients[0], &mut weight.squares);
        }
        for (point, share) in [(reading.point, 1.0 - reading.share), (reading.point + 1, reading.share)] {
            for (factor, gradient) in gradients.into_iter().enumerate() {
                let step = adagrad(share * gradient, &mut self.curve_squares[point][factor]);
                self.curves[point][factor] += curve_rate * step;
            }
        }
        chance
    }
}
