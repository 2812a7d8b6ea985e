//! Where 4×4 games are lost.
//!
//! Tiles from 512 up are *large*. A game is a run of *stages*: each makes one more 512 beside the large tiles that are
//! there, and merges it with them as far as they go. The more there are, the harder the stage is.

use std::{cmp::Reverse, collections::BTreeMap};

use serde::{Deserialize, Serialize};
use twenty48_ai::arrangement::LARGE_RANK;
use twenty48_boards::Cells;
use twenty48_game::Board;
use twenty48_tables::Formation;

/// Some stages that had the same formation for most of their moves, up to symmetry.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct StageCounts {
    pub formation: Formation,
    pub played: u32,
    pub failed: u32,
}

/// Follows one game.
#[derive(Clone, Default)]
pub(crate) struct Stages {
    /// The stage in progress, as the sum of its large tiles in 512s.
    stage: u64,
    /// The same sum for the last board. It is ahead while a new 512 is waiting to merge.
    reached: u64,
    /// The stage's moves in each formation.
    moves: Vec<(Formation, u32)>,
    /// If the last board was counted: its large tiles, and its place in `moves`.
    last_counted: Option<([u8; 16], usize)>,
    ended: Vec<StageCounts>,
}

impl Stages {
    /// Is shown every board, from the first.
    pub fn see(&mut self, board: &Board) {
        Cells::of(board).inspect(|cells| self.see_cells(cells));
    }

    pub fn see_cells(&mut self, cells: &Cells) {
        // Most moves leave the large tiles where they are.
        let large_tiles = cells.0.map(|rank| if rank >= LARGE_RANK { rank } else { 0 });
        if let Some((_, place)) = self.last_counted.filter(|(tiles, _)| *tiles == large_tiles) {
            self.moves[place].1 += 1;
            return;
        }
        self.last_counted = None;
        if large_tiles == [0; 16] {
            return;
        }
        self.reached = cells.0.iter().map(|&rank| (1 << rank) >> LARGE_RANK).sum();
        let formation = Formation::of_cells(cells, LARGE_RANK);
        // Two equal tiles would carry in the sum.
        if formation.tiles() != self.reached.count_ones() {
            return;
        }
        if self.reached != self.stage {
            self.end_stage(false);
            self.stage = self.reached;
        }
        let place = self.moves.iter().rposition(|(known, _)| *known == formation).unwrap_or_else(|| {
            self.moves.push((formation, 0));
            self.moves.len() - 1
        });
        self.moves[place].1 += 1;
        self.last_counted = Some((large_tiles, place));
    }

    fn end_stage(&mut self, has_failed: bool) {
        let Some((formation, _)) = self.moves.drain(..).max_by_key(|&(_, moves)| moves) else { return };
        add(
            &mut self.ended,
            StageCounts { formation: formation.canonical(), played: 1, failed: has_failed.into() },
        );
    }

    /// In a game that was cut, the last stage counts only if it has made its 512.
    pub fn end(mut self, is_lost: bool) -> Vec<StageCounts> {
        if is_lost || self.reached != self.stage {
            self.end_stage(is_lost);
        }
        self.ended
    }
}

fn add(list: &mut Vec<StageCounts>, more: StageCounts) {
    match list.iter_mut().find(|known| known.formation == more.formation) {
        Some(known) => {
            known.played = known.played.saturating_add(more.played);
            known.failed = known.failed.saturating_add(more.failed);
        }
        None => list.push(more),
    }
}

/// All stages with the same number of large tiles.
#[derive(Debug, Serialize)]
pub(crate) struct Level {
    pub large_tiles: u32,
    pub played: u64,
    pub failed: u64,
    /// The commonest first.
    pub formations: Vec<StageCounts>,
}

pub(crate) fn levels<'a>(stages: impl Iterator<Item = &'a StageCounts>) -> Vec<Level> {
    let mut by_tiles = BTreeMap::<_, Vec<_>>::new();
    stages.for_each(|&counts| add(by_tiles.entry(counts.formation.tiles()).or_default(), counts));
    let level = |(large_tiles, mut formations): (_, Vec<StageCounts>)| {
        formations.sort_by_key(|counts| (Reverse(counts.played), counts.formation));
        let total =
            |count: fn(&StageCounts) -> u32| formations.iter().map(|counts| u64::from(count(counts))).sum();
        Level {
            large_tiles,
            played: total(|counts| counts.played),
            failed: total(|counts| counts.failed),
            formations,
        }
    };
    by_tiles.into_iter().map(level).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts_of(boards: &[&str], is_lost: bool) -> Vec<(String, u32, u32)> {
        let mut stages = Stages::default();
        boards.iter().for_each(|board| stages.see(&board.parse().unwrap()));
        stages
            .end(is_lost)
            .iter()
            .map(|counts| (counts.formation.to_string(), counts.played, counts.failed))
            .collect()
    }

    #[test]
    fn a_chain_that_never_merges_fails_the_stage_that_built_it() {
        let boards = [
            "8000 0000 0000 0001",
            "a900 1000 0000 0000",
            "a000 9000 1000 0000",
            "a000 9000 1100 0000",
            "a990 0000 0000 0001",
        ];
        assert_eq!(counts_of(&boards, true), [("XX../..../..../....".into(), 1, 1)]);
        assert_eq!(counts_of(&boards, false), [("XX../..../..../....".into(), 1, 0)]);
        assert_eq!(counts_of(&boards[..4], false), []);
        let merged = [&boards[..], &["000b 0000 0000 0001"]].concat();
        assert_eq!(
            counts_of(&merged, true),
            [("XX../..../..../....".into(), 1, 0), ("X.../..../..../....".into(), 1, 1)]
        );
    }
}
