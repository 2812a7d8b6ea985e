//! Gathers what the best level's forecast is learnt from: moves on varied boards, each played on by the default AI.

use anyhow::Result;
use rand_xoshiro::rand_core::Rng;
use serde::{Deserialize, Serialize};
use twenty48_ai::{
    Choice, Machine, Player, Recipe, Turn,
    arrangement::{LARGE_RANK, is_snake, tiles_from},
};
use twenty48_boards::{Cells, Spawner};
use twenty48_game::{Board, Direction, Rules, Size};
use twenty48_levels::{Model, stage_of};

use super::wanderer::{Wanderer, below, uniform};

/// Several games of one move tell the forecast's error apart from luck.
const GAMES: usize = 8;
/// For the games that supply boards.
const QUICK_DEPTH: f64 = 4.0;
/// Of one such game's boards, about this many are tried.
const OWN_BOARDS: f32 = 28.0;
const STRANGERS_BOARDS: usize = 14;
const MOVES_BEFORE_LOSS: usize = 16;
/// A game is cut no sooner than this.
const LEAST_MOVES: usize = 30;
/// From this many large tiles up, a stage is in doubt to its end.
const DOUBTFUL_LARGE_TILES: usize = 5;

#[derive(Serialize, Deserialize)]
pub struct Trial {
    pub board: [u8; 16],
    pub direction: Direction,
    /// The last afterstate of each game, and whether it was lost. Any other was cut, once it was a typical one.
    pub ends: Vec<([u8; 16], bool)>,
}

pub(super) fn board_of(cells: &Cells) -> Board {
    Board::from_ranks(Size::CLASSIC, &cells.0).expect("its tiles are small")
}

/// The trials that one `seed` gives. `model` is any model player.
pub fn gather_trials(model: &Model, seed: u64, machine: &Machine) -> Result<Vec<Trial>> {
    let build = |choice: Choice| {
        Recipe { is_single_threaded: true, ..choice.recipe(Rules::default(), machine)? }
            .build(machine, &|| false)
    };
    let mut quick = build(Choice::of("network", &[("depth", QUICK_DEPTH)]))?;
    let mut player = build(Choice::default())?;
    let spawner = Spawner::new(&Default::default());
    let mut gatherer = Gatherer { model, spawner, wanderer: Wanderer::new(model, seed) };
    let mut afterstates = gatherer.own_afterstates(&mut *quick);
    afterstates.extend(gatherer.strangers_afterstates());
    Ok(afterstates.iter().filter_map(|afterstate| gatherer.try_a_move(afterstate, &mut *player)).collect())
}

struct Gatherer<'a> {
    model: &'a Model<'a>,
    spawner: Spawner,
    wanderer: Wanderer<'a>,
}

impl Gatherer<'_> {
    fn with_new_tile(&mut self, afterstate: &Cells) -> Cells {
        self.spawner.add_tile(self.model.tuples.simd, afterstate, &mut self.wanderer.random)
    }

    fn advance(&mut self, afterstate: &Cells, player: &mut dyn Player) -> Option<Cells> {
        let board = self.with_new_tile(afterstate);
        let best = player.decide(&Turn::new(&board_of(&board), 0)).best()?;
        Some(self.model.options(&board).slides[best as usize])
    }

    /// From one game of the network's, mostly where games are lost. Some have had blind moves since.
    fn own_afterstates(&mut self, player: &mut dyn Player) -> Vec<Cells> {
        let first = self.with_new_tile(&Cells::default());
        let game = Vec::from_iter(std::iter::successors(Some(first), |last| self.advance(last, player)));
        let weight = |(number, afterstate): (usize, &Cells)| {
            let by_stage = [1.0, 1.0, 1.0, 1.0, 1.0, 3.0, 14.0][tiles_from(afterstate, LARGE_RANK).min(6)];
            let by_room = if afterstate.empty_cells() <= 2 { 2.0 } else { 1.0 };
            by_stage * by_room + if number + 60 > game.len() { 80.0 } else { 0.0 }
        };
        let weights: Vec<f32> = game.iter().enumerate().map(weight).collect();
        let scale = OWN_BOARDS / weights.iter().sum::<f32>();
        let mut chosen = Vec::new();
        for (&afterstate, weight) in game.iter().zip(weights) {
            if uniform(&mut self.wanderer.random) < weight * scale {
                let blind_moves = below(16, &mut self.wanderer.random).saturating_sub(10);
                let stray = |board, _| self.wanderer.blind_move(&board).unwrap_or(board);
                chosen.push((0..blind_moves).fold(afterstate, stray));
            }
        }
        chosen
    }

    fn strangers_afterstates(&mut self) -> Vec<Cells> {
        let mut chosen = Vec::new();
        while chosen.len() < STRANGERS_BOARDS {
            let afterstate = match chosen.len() % 2 {
                0 => self.wanderer.next_crisis(MOVES_BEFORE_LOSS),
                _ => self.wanderer.next_board(500),
            };
            // The network nearly always mends a board of small tiles, so few of those are needed.
            if afterstate.max_rank() >= 10 || self.wanderer.random.next_u32().is_multiple_of(4) {
                chosen.push(afterstate);
            }
        }
        chosen
    }

    /// The player's own move, or any. `None` where a stand-in plays, whose values the forecast does not read.
    fn try_a_move(&mut self, afterstate: &Cells, player: &mut dyn Player) -> Option<Trial> {
        let board = self.with_new_tile(afterstate);
        let decision = player.decide(&Turn::new(&board_of(&board), 0));
        if decision.moves.is_empty() || decision.scale.is_some() {
            return None;
        }
        let place = below(decision.moves.len() + 1, &mut self.wanderer.random).saturating_sub(1);
        let direction = decision.moves[place].direction;
        let start = self.model.options(&board).slides[direction as usize];
        let ends = (0..GAMES).map(|_| self.play_on(start, player)).collect();
        Some(Trial { board: board.0, direction, ends })
    }

    fn play_on(&mut self, start: Cells, player: &mut dyn Player) -> ([u8; 16], bool) {
        let mut afterstate = start;
        for moves in 0.. {
            if moves >= LEAST_MOVES && is_typical(&afterstate, &start) {
                break;
            }
            let Some(next) = self.advance(&afterstate, player) else { return (afterstate.0, true) };
            afterstate = next;
        }
        (afterstate.0, false)
    }
}

/// Whether the game is back in the snake, with room, and out of any doubtful stage that it began in.
fn is_typical(afterstate: &Cells, start: &Cells) -> bool {
    let Some(tiles) = afterstate.distinct_tiles_from(LARGE_RANK).map(|tiles| tiles as usize) else {
        return false;
    };
    let is_new_stage = stage_of(afterstate) > stage_of(start) && afterstate.tile_sum() % 512 < 128;
    is_snake(afterstate, tiles)
        && afterstate.empty_cells() >= 5
        && (tiles < DOUBTFUL_LARGE_TILES || is_new_stage)
}
