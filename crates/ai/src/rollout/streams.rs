//! Rollouts on the bit-sliced 4×4 board. The games are shared out as [`Stream`]s, and the streams as batches.

use twenty48_boards::Symmetry;
use twenty48_game::{Board, Direction, Slid};

use super::{
    job::{Rollouts, Sums},
    kernel::{self, Stream},
};
use crate::random::branch;

/// The streams that fill the widest register.
const STREAMS_PER_BATCH: usize = 8;
/// Lanes idle while a stream's last games finish. With 32 games a lane, that wastes about a tenth.
const GAMES_PER_STREAM: u64 = 2048;

pub(super) fn play(rollouts: &Rollouts, games: u64, seed: u64) -> Option<Vec<Sums>> {
    let moves = rollouts.moves;
    let (owners, streams): (Vec<_>, Vec<_>) = rollouts.share.of(plan_streams(moves, games, seed)).unzip();
    let batches: Vec<_> = streams.chunks(STREAMS_PER_BATCH).collect();
    let results = rollouts.machine.workers.map(&batches, |batch| {
        (!rollouts.turn.must_stop())
            .then(|| kernel::play(rollouts.machine.instructions, batch, rollouts.odds))
    });
    let mut totals = vec![Sums::default(); moves.len()];
    for (owners, all_sums) in owners.chunks(STREAMS_PER_BATCH).zip(results) {
        owners.iter().zip(all_sums?).for_each(|(&owner, sums)| totals[owner] += sums);
    }
    Some(totals)
}

/// Deals whole batches of streams out to the moves, and each move's games out to its streams.
fn plan_streams(moves: &[(Direction, Slid)], games: u64, seed: u64) -> impl Iterator<Item = (usize, Stream)> {
    let share = |total: u64, parts: u64, index: u64| total / parts + u64::from(index < total % parts);
    let move_count = moves.len() as u64;
    let stream_count =
        (games * move_count).div_ceil(GAMES_PER_STREAM).next_multiple_of(STREAMS_PER_BATCH as u64);
    moves.iter().enumerate().flat_map(move |(owner, (direction, afterstate))| {
        let (start, seed) = (turned_to_left(&afterstate.board, *direction), branch(seed, owner as u64));
        let streams = share(stream_count, move_count, owner as u64);
        (0..streams).map(move |index| {
            (owner, Stream { start, games: share(games, streams, index), seed: branch(seed, index) })
        })
    })
}

fn turned_to_left(board: &Board, direction: Direction) -> [u8; 16] {
    std::array::from_fn(|cell| board.ranks()[Symmetry::facing_left(direction).source(board.size(), cell)])
}
