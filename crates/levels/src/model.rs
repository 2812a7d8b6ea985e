//! A model player: its moves, and its chances by looking ahead and by playing out.

use std::ops::Range;

use rand_xoshiro::{
    SplitMix64,
    rand_core::{Rng, SeedableRng},
};
use twenty48_boards::{Cells, Spawner};
use twenty48_game::SpawnOdds;

use crate::{Forecast, Instinct, Options, Style, Tuples};

/// A game that is played out is cut within this range of moves, and then counts as its forecast. The forecast errs most
/// on a cluttered board, so the game goes on until this many cells are empty.
const HORIZON: Range<usize> = 16..64;
const ROOM_TO_CUT: usize = 7;
/// The forecast has had less practice with small goals.
const STRETCH_FOR_SMALL_GOALS: usize = 4;
/// The precision is checked after each batch of games.
const BATCH: u32 = 64;
const MAX_GAMES: u32 = 12 * BATCH;

pub struct Model<'a> {
    pub instinct: &'a Instinct,
    pub forecast: &'a Forecast,
    pub style: Style,
    pub tuples: Tuples,
    spawner: Spawner,
}

impl<'a> Model<'a> {
    pub fn new(instinct: &'a Instinct, forecast: &'a Forecast, style: Style, tuples: Tuples) -> Self {
        Self { instinct, forecast, style, tuples, spawner: Spawner::new(&SpawnOdds::default()) }
    }

    pub fn options(&self, board: &Cells) -> Options {
        Options::of(board, &self.tuples)
    }

    /// There must be a legal move.
    pub fn choose(&self, options: &Options, random_bits: u64) -> usize {
        let roll = (random_bits >> 40) as f32 / (1 << 24) as f32;
        if roll >= self.style.whims {
            return self.instinct.favourite(options, self.style.crowded, &self.tuples);
        }
        let whims = options.whims();
        let ways = || (0..4).filter(|&way| whims[way]);
        ways().nth(random_bits as u32 as usize % ways().count()).expect("a move is legal")
    }

    /// How often [`Self::choose`] gives each move.
    pub fn shares(&self, options: &Options) -> [f32; 4] {
        if options.is_dead() {
            return [0.0; 4];
        }
        let whims = options.whims().map(f32::from);
        let mut shares = whims.map(|whim| whim * self.style.whims / whims.iter().sum::<f32>());
        shares[self.instinct.favourite(options, self.style.crowded, &self.tuples)] += 1.0 - self.style.whims;
        shares
    }

    /// Adds a new tile. `None` if the game is then lost.
    pub fn options_after(&self, afterstate: &Cells, random: &mut SplitMix64) -> Option<Options> {
        let board = self.spawner.add_tile(self.tuples.simd, afterstate, random);
        Some(self.options(&board)).filter(|options| !options.is_dead())
    }

    /// Adds a new tile, and moves.
    pub fn advance(&self, afterstate: &Cells, random: &mut SplitMix64) -> Option<Cells> {
        let options = self.options_after(afterstate, random)?;
        Some(options.slides[self.choose(&options, random.next_u64())])
    }

    /// The mean of the forecast over every new tile, and the model's reply to it. `goal` is a rank.
    pub fn chance_ahead(&self, afterstate: &Cells, goal: u8) -> f64 {
        if afterstate.max_rank() >= goal {
            return 1.0;
        }
        self.mean_over_tiles(afterstate, |options| {
            let replies =
                self.shares(options).into_iter().zip(&options.slides).filter(|&(share, _)| share > 0.0);
            replies.map(|(share, slide)| share * self.forecast.chance(slide, goal, &self.tuples)).sum()
        })
    }

    /// What the new tile that made `board` of `afterstate` did to the best move's forecast, against the mean of all tiles.
    pub fn luck(&self, afterstate: &Cells, board: &Cells, goal: u8) -> f64 {
        let best = |options: &Options| {
            let slides = (0..4).filter(|&way| options.legal[way]).map(|way| &options.slides[way]);
            slides.map(|slide| self.forecast.chance(slide, goal, &self.tuples)).fold(0.0, f32::max)
        };
        f64::from(best(&self.options(board))) - self.mean_over_tiles(afterstate, best)
    }

    fn mean_over_tiles(&self, afterstate: &Cells, chance: impl Fn(&Options) -> f32) -> f64 {
        let (mut total, mut whole) = (0.0, 0.0);
        for (options, parts) in Options::after_each_tile(afterstate, &self.tuples) {
            (total, whole) = (total + parts as f32 * chance(&options), whole + parts as f32);
        }
        (total / whole).min(1.0).into()
    }

    /// The mean of short games from `afterstate`: as many as it takes for that standard error, within a limit. It
    /// always plays the same games.
    pub fn played_out(&self, afterstate: &Cells, goal: u8, standard_error: f64) -> f64 {
        mean_of_games(afterstate, standard_error, |random| {
            self.play_short_game(*afterstate, goal, random).into()
        })
    }

    /// The same for whole games, which end with one more tile of the rank `goal` than `board` has. No forecast has any part
    /// in them.
    pub fn share_made(&self, board: &Cells, afterstate: &Cells, goal: u8, standard_error: f64) -> f64 {
        let before = board.sum_from(goal);
        mean_of_games(afterstate, standard_error, |random| {
            let mut game = std::iter::successors(Some(*afterstate), |last| self.advance(last, random));
            game.any(|reached| reached.sum_from(goal) > before).into()
        })
    }

    fn play_short_game(&self, mut afterstate: Cells, goal: u8, random: &mut SplitMix64) -> f32 {
        let stretch = if goal < Forecast::FIRST_USUAL_GOAL { STRETCH_FOR_SMALL_GOALS } else { 1 };
        for moves in 0..stretch * HORIZON.end {
            if afterstate.max_rank() >= goal
                || (moves >= stretch * HORIZON.start && afterstate.empty_cells() >= ROOM_TO_CUT)
            {
                break;
            }
            let Some(next) = self.advance(&afterstate, random) else { return 0.0 };
            afterstate = next;
        }
        self.forecast.chance(&afterstate, goal, &self.tuples)
    }
}

fn mean_of_games(afterstate: &Cells, standard_error: f64, play: impl Fn(&mut SplitMix64) -> f64) -> f64 {
    let mut random = SplitMix64::seed_from_u64(afterstate.key());
    let (mut games, mut sum, mut squares) = (0.0, 0.0, 0.0);
    loop {
        for _ in 0..BATCH {
            let chance = play(&mut random);
            (games, sum, squares) = (games + 1.0, sum + chance, squares + chance * chance);
        }
        let mean = sum / games;
        // One more game is counted as lost, or a rare loss that has not come yet would look like no risk.
        let variance = (squares - sum * mean + mean * mean) / games;
        if variance <= standard_error * standard_error * games || games >= MAX_GAMES.into() {
            return mean;
        }
    }
}
