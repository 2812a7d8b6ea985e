//! Rollouts on the plain board: any size, and the oracle for the vector kernel.

use twenty48_game::{Board, Direction, Slid};

use super::job::{Rollouts, Sums};
use crate::random::{Rng, SeedableRng, SplitMix64, branch};

const GAMES_PER_TASK: u64 = 16;
const MOVES_BETWEEN_STOP_CHECKS: u64 = 256;

pub(super) fn play(rollouts: &Rollouts, games: u64, seed: u64) -> Option<Vec<Sums>> {
    let moves = rollouts.moves;
    let first_games = || (0..games).step_by(GAMES_PER_TASK as usize);
    let tasks: Vec<_> = rollouts
        .share
        .of((0..moves.len()).flat_map(|index| first_games().map(move |first| (index, first))))
        .collect();
    let results = rollouts.machine.workers.map(&tasks, |&(index, first)| {
        let mut random = SplitMix64::seed_from_u64(branch(branch(seed, index as u64), first));
        let mut sums = Sums::default();
        for _ in first..games.min(first + GAMES_PER_TASK) {
            sums += play_one(rollouts, moves[index].1.board, &mut random)?;
        }
        Some(sums)
    });
    let mut totals = vec![Sums::default(); moves.len()];
    for ((index, _), sums) in tasks.into_iter().zip(results) {
        totals[index] += sums?;
    }
    Some(totals)
}

fn play_one(rollouts: &Rollouts, mut current: Board, random: &mut SplitMix64) -> Option<Sums> {
    let mut sums = Sums { games: 1, ..Sums::default() };
    while Some(sums.moves) != rollouts.horizon {
        if sums.moves.is_multiple_of(MOVES_BETWEEN_STOP_CHECKS) && rollouts.turn.must_stop() {
            return None;
        }
        let spawn = rollouts.odds.pick(&current, random.next_u64()).expect("a slide leaves an empty cell");
        let board = current.with_spawn(spawn).expect("the cell is empty");
        let Some(afterstate) = random_move(&board, random) else { break };
        sums.points += u128::from(afterstate.gained);
        sums.moves += 1;
        current = afterstate.board;
    }
    Some(sums)
}

/// The first legal move of a random order is a uniform choice among the legal ones.
fn random_move(board: &Board, random: &mut SplitMix64) -> Option<Slid> {
    let mut untried = Direction::ALL;
    (1..=untried.len()).rev().find_map(|left| {
        untried.swap(((u64::from(random.next_u32()) * left as u64) >> 32) as usize, left - 1);
        board.slide(untried[left - 1])
    })
}
