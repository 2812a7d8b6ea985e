//! Learns the network's chances from its whole games, and from short ones that start in other players' crises.

use anyhow::Result;
use rand_xoshiro::{SplitMix64, rand_core::SeedableRng};
use twenty48_ai::{Choice, Machine, Player, Recipe, Turn};
use twenty48_boards::{Cells, Spawner};
use twenty48_game::{Board, Rules, Size};
use twenty48_levels::{BestForecast, Model, Options, Signs, Stage, sigmoid};

use super::{
    forecast::adagrad,
    wanderer::{Wanderer, below},
};

/// Half the network's default, which would take several times as long to gather as many games.
const DEPTH: f64 = 4.0;
/// The games are shared out in this many parts, whatever the number of threads.
const PARTS: u64 = 16;
/// A crisis starts at most this many moves before another player lost, and is over after [`CRISIS_MOVES`].
const MOVES_BEFORE_LOSS: usize = 16;
const CRISIS_MOVES: usize = 50;
/// A whole game is left at one move in this many, for a blind move and the rest of that stage.
const MOVES_PER_BRANCH: usize = 400;
/// From this many large tiles up, a stage is long in doubt, and is played to its end.
const DOUBTFUL_LARGE_TILES: usize = 4;
/// Neighbouring moves are much alike, so of a whole game only one in this many is kept.
const THINNING: usize = 4;
const EPOCHS: usize = 30;

/// One move, and whether its stage was then passed.
struct Sample {
    kind: usize,
    signs: Signs,
    has_passed: bool,
}

struct Gatherer<'a> {
    recipe: &'a Recipe,
    player: Box<dyn Player>,
    model: &'a Model<'a>,
    wanderer: Wanderer<'a>,
    spawner: Spawner,
    samples: Vec<Sample>,
}

/// `model` is the strong one, with its forecast.
pub fn learn_best(model: &Model, games: u64, crises: u64, machine: &Machine) -> Result<BestForecast> {
    let recipe =
        Choice::of("network", &[("depth", DEPTH), ("tables", 1.0)]).recipe(Rules::default(), machine)?;
    let recipe = Recipe { is_single_threaded: true, ..recipe };
    let parts = machine.workers.map(&Vec::from_iter(0..PARTS), |&part| -> Result<_> {
        let mut gatherer = Gatherer {
            recipe: &recipe,
            player: recipe.build(machine, &|| false)?,
            model,
            wanderer: Wanderer::new(model, part),
            spawner: Spawner::new(recipe.rules.odds()),
            samples: Vec::new(),
        };
        let last_stages: Vec<_> = (0..games.div_ceil(PARTS)).map(|_| gatherer.play_whole_game()).collect();
        for _ in 0..crises.div_ceil(PARTS) {
            let start = gatherer.wanderer.next_crisis(MOVES_BEFORE_LOSS);
            gatherer.play_on(start);
        }
        Ok((gatherer.samples, last_stages))
    });
    let (samples, last_stages): (Vec<_>, Vec<_>) = parts.into_iter().collect::<Result<_>>()?;
    let samples: Vec<_> = samples.into_iter().flatten().collect();
    let last_stages = last_stages.concat();
    Ok(BestForecast {
        coefficients: std::array::from_fn(|kind| {
            regress(&Vec::from_iter(samples.iter().filter(|sample| sample.kind == kind)))
        }),
        passed: std::array::from_fn(|large_tiles| share_passed(&last_stages, large_tiles)),
    })
}

fn share_passed(last_stages: &[u64], large_tiles: usize) -> f32 {
    let is_meant = |&number: &u64| Stage::large_tiles(number) == large_tiles;
    let passed = last_stages.iter().flat_map(|&last| 0..last).filter(is_meant).count();
    let failed = last_stages.iter().copied().filter(is_meant).count();
    // A little is added to each, since nothing is certain.
    (passed as f32 + 0.1) / ((passed + failed) as f32 + 0.2)
}

/// Logistic regression.
fn regress(samples: &[&Sample]) -> [f32; Signs::COUNT] {
    let (mut coefficients, mut squares) = ([0.0; Signs::COUNT], [0.0; Signs::COUNT]);
    let mut random = SplitMix64::seed_from_u64(0);
    for _ in 0..EPOCHS * samples.len() {
        let sample = samples[below(samples.len(), &mut random)];
        let error = f32::from(sample.has_passed) - sigmoid(sample.signs.log_odds(&coefficients));
        for (place, sign) in sample.signs.0.into_iter().enumerate() {
            coefficients[place] += 0.5 * adagrad(error * sign, &mut squares[place]);
        }
    }
    coefficients
}

impl Gatherer<'_> {
    /// It gives the number of the stage in which the game was lost.
    fn play_whole_game(&mut self) -> u64 {
        let first =
            self.spawner.add_tile(self.model.tuples.simd, &Cells::default(), &mut self.wanderer.random);
        let trail = self.play_until(first, |_, _| false).0;
        self.keep(&trail);
        for (afterstate, _) in trail.iter().step_by(MOVES_PER_BRANCH) {
            if let Some(start) = self.wanderer.blind_move(afterstate) {
                self.play_on(start);
            }
        }
        trail.last().map_or(0, |(last, _)| Stage::of(last).number)
    }

    fn play_on(&mut self, start: Cells) {
        let stage = Stage::of(&start);
        let is_doubtful = Stage::large_tiles(stage.number) >= DOUBTFUL_LARGE_TILES;
        let is_over =
            |board: &Cells, moves| moves >= CRISIS_MOVES && (!is_doubtful || board.tile_sum() >= stage.end);
        let (trail, is_lost) = self.play_until(start, is_over);
        // The later moves are left out, since their own stretch was not played to its end.
        let outcome = |&(afterstate, signs): &(Cells, Signs)| Sample {
            kind: Stage::of(&afterstate).kind,
            signs,
            has_passed: !is_lost,
        };
        self.samples.extend(trail.iter().take(MOVES_BEFORE_LOSS).map(outcome));
    }

    /// Each afterstate with its signs, and whether the game was lost.
    fn play_until(
        &mut self,
        mut afterstate: Cells,
        is_over: impl Fn(&Cells, usize) -> bool,
    ) -> (Vec<(Cells, Signs)>, bool) {
        let (network, mut trail) =
            (self.recipe.network.as_ref().expect("the player is the network"), Vec::new());
        while !is_over(&afterstate, trail.len()) {
            let cells = self.spawner.add_tile(self.model.tuples.simd, &afterstate, &mut self.wanderer.random);
            let board = Board::from_ranks(Size::CLASSIC, &cells.0).expect("its tiles are small");
            let Some(&best) = self.player.decide(&Turn::new(&board, 0)).moves.first() else {
                return (trail, true);
            };
            afterstate = Options::of(&cells, &self.model.tuples).slides[best.direction as usize];
            let relative = best.value / network.typical_points(&cells).expect("the network is ours");
            trail.push((afterstate, Signs::new(&afterstate, relative, self.model)));
        }
        (trail, false)
    }

    fn keep(&mut self, lost_game: &[(Cells, Signs)]) {
        let final_sum = lost_game.last().map_or(0, |(last, _)| last.tile_sum());
        for &(afterstate, signs) in lost_game.iter().step_by(THINNING) {
            let Stage { kind, end, .. } = Stage::of(&afterstate);
            self.samples.push(Sample { kind, signs, has_passed: final_sum >= end });
        }
    }
}
