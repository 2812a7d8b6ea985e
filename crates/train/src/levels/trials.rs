//! Gathers what the best level's forecast is learnt from: moves on varied boards, each played on by the default AI.

use anyhow::Result;
use rand_xoshiro::rand_core::Rng;
use serde::{Deserialize, Serialize};
use twenty48_ai::{
    Choice, Machine, Player, Recipe, Turn,
    arrangement::{LARGE_RANK, is_in_order, stage_of, tiles_from},
};
use twenty48_boards::Cells;
use twenty48_game::{Direction, Rules};
use twenty48_levels::Model;

use super::wanderer::{Wanderer, below, uniform};

/// Several games of one move tell the forecast's error apart from luck.
const GAMES: usize = 4;
/// For the games that supply boards.
const QUICK_DEPTH: f64 = 2.0;
/// Of one such game's boards, about this many are tried.
const OWN_BOARDS: f32 = 28.0;
const STRANGERS_BOARDS: usize = 14;
/// Of its own boards, this share have their large tiles moved.
const REARRANGED_SHARE: f32 = 0.35;
const MOVES_BEFORE_LOSS: usize = 16;
/// A game is cut no sooner than this.
const LEAST_MOVES: usize = 30;
/// From this many large tiles up, a stage of the game is in doubt to its end.
const DOUBTFUL_LARGE_TILES: usize = 5;

#[derive(Serialize, Deserialize)]
pub struct Trial {
    pub board: [u8; 16],
    pub direction: Direction,
    /// The last afterstate of each game, and whether it was lost. Any other was cut, once it was a typical one.
    pub ends: Vec<([u8; 16], bool)>,
}

/// The trials that one `seed` gives. `model` is any model player.
pub fn gather_trials(model: &Model, seed: u64, machine: &Machine) -> Result<Vec<Trial>> {
    let build = |choice: Choice| {
        Recipe { is_single_threaded: true, ..choice.recipe(Rules::default(), machine)? }
            .build(machine, &|| false)
    };
    let mut quick = build(Choice::of("network", &[("depth", QUICK_DEPTH)]))?;
    let mut player = build(Choice::default())?;
    let mut wanderer = Wanderer::new(model, seed);
    let mut afterstates = own_afterstates(&mut wanderer, &mut *quick);
    afterstates.extend(strangers_afterstates(&mut wanderer));
    let trial = |afterstate| try_a_move(&mut wanderer, afterstate, &mut *player);
    Ok(afterstates.iter().filter_map(trial).collect())
}

fn advance(wanderer: &mut Wanderer, afterstate: &Cells, player: &mut dyn Player) -> Option<Cells> {
    let board = wanderer.with_new_tile(afterstate);
    let best = player.decide(&Turn::new(&board.board(), 0)).best()?;
    Some(wanderer.model.options(&board).slides[best as usize])
}

/// From one game of the network's, mostly where games are lost. Some have had blind moves since.
fn own_afterstates(wanderer: &mut Wanderer, player: &mut dyn Player) -> Vec<Cells> {
    let first = wanderer.with_new_tile(&Cells::default());
    let game = Vec::from_iter(std::iter::successors(Some(first), |last| advance(wanderer, last, player)));
    let weight = |(number, afterstate): (usize, &Cells)| {
        let by_stage = [1.0, 1.0, 1.0, 1.0, 1.0, 3.0, 14.0][tiles_from(afterstate, LARGE_RANK).min(6)];
        let by_room = if afterstate.empty_cells() <= 2 { 2.0 } else { 1.0 };
        by_stage * by_room + if number + 60 > game.len() { 80.0 } else { 0.0 }
    };
    let weights: Vec<f32> = game.iter().enumerate().map(weight).collect();
    let scale = OWN_BOARDS / weights.iter().sum::<f32>();
    let mut chosen = Vec::new();
    for (&afterstate, weight) in game.iter().zip(weights) {
        if uniform(&mut wanderer.random) < weight * scale {
            let blind_moves = below(16, &mut wanderer.random).saturating_sub(10);
            let stray = |board, _| wanderer.blind_move(&board).unwrap_or(board);
            let afterstate = (0..blind_moves).fold(afterstate, stray);
            let is_rearranged = uniform(&mut wanderer.random) < REARRANGED_SHARE;
            chosen.push(if is_rearranged { rearranged(wanderer, &afterstate, player) } else { afterstate });
        }
    }
    chosen
}

/// The same large tiles as somebody else might have built them, and then some play.
fn rearranged(wanderer: &mut Wanderer, afterstate: &Cells, player: &mut dyn Player) -> Cells {
    const PATHS: [[usize; 8]; 5] = [
        [0, 1, 2, 3, 7, 6, 5, 4],
        [0, 1, 2, 3, 4, 5, 6, 7],
        [0, 1, 2, 4, 5, 6, 8, 9],
        [0, 1, 4, 5, 2, 8, 6, 9],
        [0, 1, 2, 4, 3, 5, 8, 6],
    ];
    let random = &mut wanderer.random;
    let mut large = Vec::from_iter(afterstate.0.into_iter().filter(|&rank| rank >= LARGE_RANK));
    large.sort_unstable_by(|a, b| b.cmp(a));
    if !large.is_empty() && uniform(random) < 0.3 {
        let (one, other) = (below(large.len(), random), below(large.len(), random));
        large.swap(one, other);
    }
    let mut start = Cells::default();
    PATHS[below(PATHS.len(), random)].into_iter().zip(large).for_each(|(cell, rank)| start.0[cell] = rank);
    let moves = 1 + below(200, random);
    std::iter::successors(Some(start), |last| advance(wanderer, last, player))
        .take(moves)
        .last()
        .unwrap_or(start)
}

fn strangers_afterstates(wanderer: &mut Wanderer) -> Vec<Cells> {
    let mut chosen = Vec::new();
    while chosen.len() < STRANGERS_BOARDS {
        let afterstate = match chosen.len() % 2 {
            0 => wanderer.next_crisis(MOVES_BEFORE_LOSS),
            _ => wanderer.next_board(500),
        };
        // The network nearly always mends a board of small tiles, so few of those are needed.
        if afterstate.max_rank() >= 10 || wanderer.random.next_u32().is_multiple_of(4) {
            chosen.push(afterstate);
        }
    }
    chosen
}

/// The player's own move, or any.
fn try_a_move(wanderer: &mut Wanderer, afterstate: &Cells, player: &mut dyn Player) -> Option<Trial> {
    let board = wanderer.with_new_tile(afterstate);
    let decision = player.decide(&Turn::new(&board.board(), 0));
    if decision.moves.is_empty() {
        return None;
    }
    let place = below(decision.moves.len() + 1, &mut wanderer.random).saturating_sub(1);
    let direction = decision.moves[place].direction;
    let start = wanderer.model.options(&board).slides[direction as usize];
    let ends = (0..GAMES).map(|_| play_on(wanderer, start, player)).collect();
    Some(Trial { board: board.0, direction, ends })
}

fn play_on(wanderer: &mut Wanderer, start: Cells, player: &mut dyn Player) -> ([u8; 16], bool) {
    let mut afterstate = start;
    for moves in 0.. {
        if moves >= LEAST_MOVES && is_typical(&afterstate, &start) {
            break;
        }
        let Some(next) = advance(wanderer, &afterstate, player) else { return (afterstate.0, true) };
        afterstate = next;
    }
    (afterstate.0, false)
}

/// Whether the game is back in order, with room, and out of any doubtful stage that it began in.
fn is_typical(afterstate: &Cells, start: &Cells) -> bool {
    let tiles = tiles_from(afterstate, LARGE_RANK);
    let is_new_stage = stage_of(afterstate) > stage_of(start) && afterstate.tile_sum() % 512 < 128;
    is_in_order(afterstate) && afterstate.empty_cells() >= 5 && (tiles < DOUBTFUL_LARGE_TILES || is_new_stage)
}
