//! Supplies varied boards. People bring boards that no model would make, and the coach must rate moves that no model
//! would choose, so a forecast that knew only its own player's games would be wrong where it is used.

use rand_xoshiro::{
    SplitMix64,
    rand_core::{Rng, SeedableRng},
};
use twenty48_boards::{Cells, Spawner};
use twenty48_game::SpawnOdds;
use twenty48_levels::{Model, Options};

/// After a loss it usually goes back by up to this many moves, so that it reaches late boards too.
const MAX_REWIND: usize = 120;
const REWIND_CHANCE: f32 = 0.7;
const LATE_START_CHANCE: f32 = 0.06;

/// It plays game after game, and changes its style at each loss.
pub(super) struct Wanderer<'a> {
    pub model: &'a Model<'a>,
    spawner: Spawner,
    pub random: SplitMix64,
    /// The afterstates of the game in hand.
    trail: Vec<Cells>,
    style: Style,
}

/// The shares of its moves that do not follow the instinct.
#[derive(Default)]
struct Style {
    /// Any legal move.
    blind: f32,
    /// Any that keeps the corner.
    whims: f32,
    /// Of those, the one that scores most.
    greedy: f32,
    /// The first legal one of up, left, right and down.
    rote: f32,
}

pub(super) fn uniform(random: &mut SplitMix64) -> f32 {
    (random.next_u32() >> 8) as f32 / (1 << 24) as f32
}

pub(super) fn below(limit: usize, random: &mut SplitMix64) -> usize {
    random.next_u32() as usize % limit
}

fn any_of(ways: [bool; 4], random: &mut SplitMix64) -> usize {
    let allowed = || (0..4).filter(|&way| ways[way]);
    allowed().nth(below(allowed().count(), random)).expect("a move is legal")
}

impl<'a> Wanderer<'a> {
    pub fn new(model: &'a Model<'a>, seed: u64) -> Self {
        let (spawner, random) = (Spawner::new(&SpawnOdds::default()), SplitMix64::seed_from_u64(seed));
        Self { model, spawner, random, trail: Vec::new(), style: Style::default() }
    }

    pub fn with_new_tile(&mut self, afterstate: &Cells) -> Cells {
        self.spawner.add_tile(self.model.tuples.simd, afterstate, &mut self.random)
    }

    /// An afterstate some moves after the last, and then up to three blind ones off its path.
    pub fn next_board(&mut self, moves: usize) -> Cells {
        (0..moves).for_each(|_| _ = self.step());
        let mut board = *self.trail.last().expect("it has moved");
        for _ in 0..below(4, &mut self.random) {
            board = self.blind_move(&board).unwrap_or(board);
        }
        board
    }

    /// An afterstate at most this many moves before its next loss, and then a blind move.
    pub fn next_crisis(&mut self, moves: usize) -> Cells {
        loop {
            let last = self
                .trail
                .len()
                .checked_sub(1 + below(moves, &mut self.random))
                .map(|place| self.trail[place]);
            if let (false, Some(board)) = (self.step(), last) {
                return self.blind_move(&board).unwrap_or(board);
            }
        }
    }

    pub fn blind_move(&mut self, afterstate: &Cells) -> Option<Cells> {
        let options = self.model.options_after(afterstate, &mut self.random)?;
        Some(options.slides[any_of(options.legal, &mut self.random)])
    }

    /// Whether the game went on.
    fn step(&mut self) -> bool {
        let options = self
            .trail
            .last()
            .copied()
            .and_then(|afterstate| self.model.options_after(&afterstate, &mut self.random));
        match &options {
            Some(options) => {
                let way = self.choose(options);
                self.trail.push(options.slides[way]);
            }
            None => self.start_over(),
        }
        options.is_some()
    }

    fn choose(&mut self, options: &Options) -> usize {
        let (Style { blind, whims, greedy, rote }, random) = (&self.style, &mut self.random);
        let chosen = if uniform(random) < *blind {
            Some(any_of(options.legal, random))
        } else if uniform(random) < *whims {
            Some(any_of(options.whims(), random))
        } else if uniform(random) < *greedy {
            (0..4).filter(|&way| options.whims()[way]).max_by_key(|&way| options.slides[way].points_made())
        } else if uniform(random) < *rote {
            [0, 3, 1, 2].into_iter().find(|&way| options.legal[way])
        } else {
            None
        };
        chosen.unwrap_or_else(|| self.model.instinct.favourite(options, 0, &self.model.tuples))
    }

    fn start_over(&mut self) {
        let random = &mut self.random;
        // Powers keep most shares small, so that most games last.
        let mut share =
            |most: f32, power: usize| most * std::iter::repeat_n(uniform(random), power).product::<f32>();
        self.style =
            Style { blind: share(0.3, 6), whims: share(0.4, 3), greedy: share(0.9, 4), rote: share(0.7, 6) };
        let kept = self.trail.len().saturating_sub(1 + below(MAX_REWIND, random));
        self.trail.truncate(if uniform(random) < REWIND_CHANCE { kept } else { 0 });
        if self.trail.is_empty() {
            let mut first = Cells::default();
            if uniform(random) < LATE_START_CHANCE {
                let ranks = (6..=15).rev().filter(|_| uniform(random) < 0.4);
                Cells::SNAKE.into_iter().zip(ranks).for_each(|(cell, rank)| first.0[cell] = rank);
            }
            let first = self.with_new_tile(&first);
            self.trail.push(first);
        }
    }
}
