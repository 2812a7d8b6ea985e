//! Plays where the network is lost. It has only ever built its own snake, and wrecks any other formation. Training it
//! towards the block is no cure: the earlier stages then have no full row, and fail far more often.

use twenty48_boards::{Cells, Symmetry, VectorBoard};
use twenty48_game::{Board, Rules};

use super::{
    holder::{Task, Trainer},
    search::NetworkSearch,
    timing::MAX_DEPTH,
};
use crate::{
    Decision, Machine, MoveValue, Player, Scale, Turn,
    arrangement::{foreign_formation, is_foreign, viewed},
    players::expectimax::Expectimax,
};

/// With less than this, the formation is as good as lost, and is not worth holding.
const LEAST_HELD_VALUE: f64 = 0.05;
/// Of a board's 56. In the network's own games, fewer than one move in 500 leaves so many.
const UNKNOWN_WEIGHTS_WHEN_LOST: usize = 6;
/// Expectimax is quick while its 64-bit board cannot overflow.
const TOP_RANK: u8 = 14;

pub(super) struct StandIns {
    rules: Rules,
    machine: Machine,
    trainer: Trainer,
    /// Built on first use.
    expectimax: Option<Expectimax>,
}

impl StandIns {
    pub fn new(rules: Rules, machine: &Machine) -> Self {
        Self { rules, machine: machine.clone(), trainer: Trainer::default(), expectimax: None }
    }

    pub fn decide(&mut self, board: &Cells, search: &mut NetworkSearch, turn: &Turn) -> Option<Decision> {
        is_foreign(board)
            .then(|| self.hold(board, search, turn).or_else(|| self.improvise(board, search, turn)))?
    }

    /// Where there is nothing to hold, as in the chain of merges that ends a formation.
    fn improvise(&mut self, board: &Cells, search: &NetworkSearch, turn: &Turn) -> Option<Decision> {
        let is_unknown = |afterstate: &Board| {
            Cells::of(afterstate).is_some_and(|cells| {
                search.network.unknown_weights(&cells, search.instructions.level())
                    >= UNKNOWN_WEIGHTS_WHEN_LOST
            })
        };
        if !turn.board.legal_moves().all(|(_, slid)| is_unknown(&slid.board)) {
            return None;
        }
        // One level more takes it about as long as the network.
        let new = || Expectimax::at_depth(MAX_DEPTH.min(search.depth + 1), self.rules, &self.machine);
        let seen = board.downgraded(TOP_RANK).board();
        let decision = self.expectimax.get_or_insert_with(new).decide(&turn.on(&seen));
        Some(Decision { scale: Some(Scale::Safety), ..decision })
    }

    /// In a foreign formation. Moves that shift it come last.
    fn hold(&mut self, board: &Cells, search: &mut NetworkSearch, turn: &Turn) -> Option<Decision> {
        let odds = *self.rules.odds();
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
