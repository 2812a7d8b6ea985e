//! Plays where the network is lost. It has only ever built its own snake, and wrecks any other formation.

use twenty48_boards::{Cells, Symmetry, VectorBoard};
use twenty48_game::{Board, Size};

use super::{
    MAX_DEPTH,
    holder::{Task, Trainer},
    search::NetworkSearch,
};
use crate::{
    Choice, Decision, Machine, MoveValue, Player, Recipe, Scale, Turn,
    arrangement::{foreign_formation, is_foreign, viewed},
};

/// With less than this, the formation is as good as lost, and is not worth holding.
const LEAST_HELD_VALUE: f64 = 0.05;
/// Of a board's 56. In the network's own games, fewer than one move in 500 leaves so many.
const UNKNOWN_WEIGHTS_WHEN_LOST: usize = 6;
/// Expectimax is quick while its 64-bit board cannot overflow.
const TOP_RANK: u8 = 14;

pub(super) struct StandIns {
    recipe: Recipe,
    machine: Machine,
    trainer: Trainer,
    /// Built on first use.
    expectimax: Option<Box<dyn Player>>,
}

impl StandIns {
    pub fn new(recipe: &Recipe, machine: &Machine) -> Self {
        Self {
            recipe: recipe.clone(),
            machine: machine.clone(),
            trainer: Trainer::default(),
            expectimax: None,
        }
    }

    /// In a foreign formation. Moves that shift it come last.
    pub fn hold(&mut self, board: &Cells, search: &mut NetworkSearch, turn: &Turn) -> Option<Decision> {
        let odds = *self.recipe.rules.odds();
        let goal = foreign_formation(board).filter(|&goal| goal > odds.max_rank())?;
        let walls_in = |view| {
            u128::from_le_bytes(viewed(board, view).0.map(|rank| if rank >= goal { u8::MAX } else { 0 }))
        };
        let view = Symmetry::ALL.into_iter().min_by_key(|&view| walls_in(view))?;
        let task = Task { walls: walls_in(view), goal, odds };
        let holder =
            self.trainer.holder(task, self.machine.instructions.level(), || turn.is_late_to_prepare())?;

        let root = viewed(board, view);
        search.searcher.forget();
        let mut decision =
            turn.deepen(search.depth, MAX_DEPTH, |depth| search.searcher.run(&*holder, &root, depth, turn));
        decision.moves.first().filter(|best| best.value >= LEAST_HELD_VALUE)?;
        let held = decision.moves.iter().map(|rated| (view.direction(rated.direction), rated.value));
        decision.moves = Decision::new(held, 0).moves;
        for (direction, _) in turn.board.legal_moves() {
            if decision.value_of(direction).is_none() {
                decision.moves.push(MoveValue { direction, value: -1.0 });
            }
        }
        Some(Decision { scale: Some(Scale::Rating), ..decision })
    }

    /// Where there is nothing to hold, as in the chain of merges that ends a formation.
    pub fn improvise(&mut self, board: &Cells, search: &NetworkSearch, turn: &Turn) -> Option<Decision> {
        let level = self.machine.instructions.level();
        let is_unknown = |afterstate: &Board| {
            Cells::of(afterstate).is_some_and(|cells| {
                search.network.unknown_weights(&cells, level) >= UNKNOWN_WEIGHTS_WHEN_LOST
            })
        };
        if !is_foreign(board) || !turn.board.legal_moves().all(|(_, slid)| is_unknown(&slid.board)) {
            return None;
        }
        if self.expectimax.is_none() {
            // One level more takes it about as long as the network.
            let choice = Choice::of("expectimax", &[("depth", f64::from(MAX_DEPTH.min(search.depth + 1)))]);
            let recipe = choice.recipe(self.recipe.rules, &self.machine).ok()?;
            self.expectimax = recipe.build(&self.machine, turn.stop).ok();
        }
        let seen = Board::from_ranks(Size::CLASSIC, &board.downgraded(TOP_RANK).0).ok()?;
        let decision = self.expectimax.as_mut()?.decide(&turn.on(&seen));
        Some(Decision { scale: Some(Scale::Safety), ..decision })
    }
}
