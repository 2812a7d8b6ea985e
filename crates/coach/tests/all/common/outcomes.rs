//! Whole games played out, against which the coach's chances are checked. No forecast has any part in them.

use rand_xoshiro::{
    SplitMix64,
    rand_core::{Rng, SeedableRng},
};
use twenty48_ai::{InstructionSet, Turn};
use twenty48_boards::Cells;
use twenty48_coach::Level;
use twenty48_game::{Board, Direction, SpawnOdds};
use twenty48_levels::Levels;

use crate::common::player_of;

/// The share of `games` in which that level makes one more tile `goal`, after the move `first`. Each `trial` has
/// games of its own.
pub fn share_made(level: Level, board: &Board, first: Direction, goal: u64, games: u32, trial: u64) -> f64 {
    let (start, goal) = (board.slide(first).unwrap().board, goal.ilog2() as u8);
    let mut random = SplitMix64::seed_from_u64(!Cells::of(&start).unwrap().key() ^ trial);
    let made = match Levels::embedded().model(level, InstructionSet::fastest()) {
        Some(model) => (0..games)
            .filter(|_| {
                let mut game =
                    std::iter::successors(Cells::of(&start), |last| model.advance(last, &mut random));
                game.any(|afterstate| afterstate.sum_from(goal) > board.sum_from(goal))
            })
            .count(),
        None => {
            let mut player = player_of(level);
            let mut advance = |last: &Board| {
                let board = last.with_spawn(SpawnOdds::default().pick(last, random.next_u64())?)?;
                Some(board.slide(player.decide(&Turn::new(&board, 0)).best()?)?.board)
            };
            (0..games)
                .filter(|_| {
                    std::iter::successors(Some(start), &mut advance)
                        .any(|afterstate| afterstate.has_made(goal, board))
                })
                .count()
        }
    };
    made as f64 / f64::from(games)
}
