//! Rollouts on the plain board: any size, and the oracle for the vector kernel.

use twenty48_game::{Board, Direction, Slid};

use super::job::{Rollouts, Tally};
use crate::random::{Rng, SeedableRng, SplitMix64, branch};

const GAMES_PER_TASK: u64 = 16;
const MOVES_BETWEEN_STOP_CHECKS: u64 = 256;

pub(super) fn play(rollouts: &Rollouts, games: u64, seed: u64) -> Option<Vec<Tally>> {
    let moves = rollouts.moves;
    let first_games = || (0..games).step_by(GAMES_PER_TASK as usize);
    let tasks: Vec<_> =
        (0..moves.len()).flat_map(|index| first_games().map(move |first| (index, first))).collect();
    let results = rollouts.turn.share_out(&rollouts.machine.workers, &tasks, |&(index, first)| {
        let mut random = SplitMix64::seed_from_u64(branch(branch(seed, index as u64), first));
        let mut tally = Tally::default();
        for _ in first..games.min(first + GAMES_PER_TASK) {
            tally += play_one(rollouts, moves[index].1.board, &mut random)?;
        }
        Some(tally)
    });
    let mut totals = vec![Tally::default(); moves.len()];
    for ((index, _), tally) in tasks.into_iter().zip(results) {
        totals[index] += tally?;
    }
    Some(totals)
}

fn play_one(rollouts: &Rollouts, mut current: Board, random: &mut SplitMix64) -> Option<Tally> {
    let mut tally = Tally::default();
    while Some(tally.moves) != rollouts.horizon {
        if tally.moves % MOVES_BETWEEN_STOP_CHECKS == 0 && rollouts.turn.must_stop() {
            return None;
        }
        let spawn = rollouts.odds.pick(&current, random.next_u64()).expect("a slide leaves an empty cell");
        let board = current.with_spawn(spawn).expect("the cell is empty");
        let Some(afterstate) = random_move(&board, random) else { break };
        tally += Tally { points: afterstate.gained.into(), moves: 1 };
        current = afterstate.board;
    }
    Some(tally)
}

/// The first legal move of a random order is a uniform choice among the legal ones.
fn random_move(board: &Board, random: &mut SplitMix64) -> Option<Slid> {
    let mut untried = Direction::ALL;
    (1..=untried.len()).rev().find_map(|left| {
        untried.swap(((u64::from(random.next_u32()) * left as u64) >> 32) as usize, left - 1);
        board.slide(untried[left - 1])
    })
}
