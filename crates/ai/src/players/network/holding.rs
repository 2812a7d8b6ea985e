//! Plays where the network is lost. It has only ever built its own snake, and wrecks any other formation. Training it
//! towards the block did not help: it then failed far more of the earlier stages, which have no full row.

use twenty48_boards::{Cells, Symmetry};
use twenty48_game::SpawnOdds;

use super::{
    holder::{Task, Trainer},
    search::{MAX_DEPTH, NetworkSearch},
};
use crate::{
    Decision, MoveValue, Scale, Turn,
    arrangement::{foreign_formation, viewed},
};

/// With less than this, the formation is as good as lost, and is not worth holding.
const LEAST_HELD_VALUE: f64 = 0.05;

pub(super) struct Holding {
    odds: SpawnOdds,
    trainer: Trainer,
}

impl Holding {
    pub fn new(odds: SpawnOdds) -> Self {
        Self { odds, trainer: Trainer::default() }
    }

    /// In a foreign formation. Moves that shift it come last.
    pub fn decide(&mut self, board: &Cells, search: &mut NetworkSearch, turn: &Turn) -> Option<Decision> {
        let odds = self.odds;
        let goal = foreign_formation(board).filter(|&goal| goal > odds.max_rank())?;
        let walls_in = |view| {
            u128::from_le_bytes(viewed(board, view).0.map(|rank| if rank >= goal { u8::MAX } else { 0 }))
        };
        let view = Symmetry::ALL.into_iter().min_by_key(|&view| walls_in(view))?;
        let task = Task { walls: walls_in(view), goal, odds };
        let holder = self.trainer.holder(task, search.instructions.level(), || turn.is_late_to_prepare())?;

        let root = viewed(board, view);
        search.searcher.forget();
        let mut decision =
            turn.deepen(search.depth, MAX_DEPTH, |depth| search.searcher.run(&*holder, &root, depth, turn));
        if decision.top() < LEAST_HELD_VALUE {
            return None;
        }
        let held = decision.moves.iter().map(|rated| (view.direction(rated.direction), rated.value));
        decision.moves = Decision::new(held, 0).moves;
        for (direction, _) in turn.board.legal_moves() {
            if decision.value_of(direction).is_none() {
                decision.moves.push(MoveValue { direction, value: -1.0 });
            }
        }
        Some(Decision { scale: Some(Scale::Rating), ..decision })
    }
}
