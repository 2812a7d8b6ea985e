//! How good each new tile would be after a move.

use serde::Serialize;
use ts_rs::TS;
use twenty48_ai::Stop;
use twenty48_game::{Board, Direction, Spawn};

use crate::{Coach, NewTile, judge::Care};

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct NewTiles {
    /// The tile whose chances they are. Without one, they are points to come.
    pub goal: Option<u64>,
    /// Those that a judge covers.
    pub tiles: Vec<NewTile>,
}

impl Coach {
    /// By the goal and the kind of judge of the board's hint. `None` without a judge, or if the move makes that goal.
    pub fn rate_new_tiles(&self, board: &Board, direction: Direction, stop: Stop) -> Option<NewTiles> {
        let (case, afterstate) = (self.case(board, stop), board.slide(direction)?.board);
        let before =
            self.examine(&case, self.goal(&case)).filter(|before| before.value_of(direction).is_some())?;
        if before.goal.rank().is_some_and(|rank| afterstate.has_made(rank, board)) {
            return None;
        }
        let rate = |cell, rank| {
            let next = afterstate.with_spawn(Spawn { cell, rank })?;
            let judged = || {
                self.assess(&self.case(&next, stop), before.goal, Care::Quick)
                    .filter(|after| after.is_exact == before.is_exact)
            };
            Some(NewTile { cell, rank, chance: if next.is_dead() { 0.0 } else { judged()?.top() } })
        };
        let odds = self.player.rules.odds();
        let tiles = afterstate
            .empty_cells()
            .flat_map(|cell| odds.tiles().filter_map(move |(rank, _)| rate(cell, rank)));
        Some(NewTiles { goal: before.goal.tile(), tiles: tiles.collect() })
    }
}
