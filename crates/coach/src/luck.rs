//! What a new tile did to the chance.

use twenty48_ai::Stop;
use twenty48_boards::spawns;
use twenty48_game::{Board, Spawn, tile_value};

use crate::{
    BadLuck, Coach, Finding, Kind, Label, Phrase,
    assessment::{Assessment, Goal},
    judge::Care,
    phrase::say,
    verdict::Move,
};

/// A tile that comes more often than this is no bad luck, however much it costs.
const UNLUCKY_CHANCE: f64 = 0.4;
/// Nor is one that takes less than this from an estimated chance.
const LEAST_UNLUCKY_FALL: f64 = 0.08;
/// A tile that seems to cost this share of what bad luck must is looked into.
const SUSPECT_SHARE: f64 = 0.7;

impl Coach {
    /// `now` is of the board before the move, and `next` of the one after it. Once the goal is made, they are of two goals.
    pub(crate) fn luck(
        &self,
        made: &Move,
        now: Option<&Assessment>,
        next: Option<&Assessment>,
    ) -> Option<f64> {
        let (now, next) =
            now.zip(next).filter(|(now, next)| (now.goal, now.is_exact) == (next.goal, next.is_exact))?;
        let is_made = now.goal.rank().is_some_and(|rank| made.makes(rank));
        let kept = now.value_of(made.step.direction).filter(|_| !is_made)?;
        let gained = if now.goal == Goal::Points { made.after.score() - made.before.score() } else { 0 };
        let afterstate = made.afterstate();
        let measured =
            self.judges.iter().find_map(|judge| judge.luck(&afterstate, made.after.board(), now.goal));
        Some(measured.unwrap_or(next.top() + gained as f64 - kept))
    }

    /// Sets the tile that came against all that could have, each rated alike. `next` is of the board that it made.
    pub(crate) fn bad_luck(&self, made: &Move, luck: f64, next: &Assessment, stop: Stop) -> Option<BadLuck> {
        let actual = next.top();
        let is_costly = |mean: f64, share: f64| {
            next.loss(mean, actual) >= share * Label::Mistake.least_loss()
                && (next.is_exact || mean - actual >= share * LEAST_UNLUCKY_FALL)
        };
        if !is_costly(actual - luck, SUSPECT_SHARE) {
            return None;
        }
        let (mut mean, mut chance) = (0.0, 0.0);
        for (board, its_chance) in spawns(&made.afterstate(), self.player.rules.odds()) {
            let case = self.case(&board, stop);
            let value = if board.is_dead() { 0.0 } else { self.assess(&case, next.goal, Care::Quick)?.top() };
            mean += its_chance * value;
            if next.loss(value, actual) < Label::Inaccuracy.least_loss() {
                chance += its_chance;
            }
        }
        if !is_costly(mean, 1.0) || chance > UNLUCKY_CHANCE {
            return None;
        }
        let (board, spawn) = (*made.after.board(), made.step.spawn);
        let figures = next.figures(mean);
        let (tile, share) = (name_tile(&board, spawn), Phrase::percent(chance));
        let [before, after] = [mean, actual].map(|value| figures.show(value));
        let text = say!("unlucky-tile", tile, measure = figures.measure(), before, after, share);
        let finding =
            Finding { loss: next.loss(mean, actual), ..after_move(made.after.moves(), &board, spawn, text) };
        Some(BadLuck { finding, board, cell: spawn.cell, chance })
    }
}

/// It begins a sentence.
pub(crate) fn name_tile(board: &Board, Spawn { cell, rank }: Spawn) -> Phrase {
    let columns = board.size().columns();
    let [row, column] = [cell / columns, cell % columns].map(|index| index as u64 + 1);
    say!("new-tile-at", tile = tile_value(rank), row, column)
}

/// About the board that a move and its new tile made.
pub(crate) fn after_move(number: u64, board: &Board, spawn: Spawn, text: Phrase) -> Finding {
    Finding {
        kind: Kind::Luck,
        number,
        moves_made: number,
        board: board.ranks().into(),
        arrows: None,
        marked: vec![spawn.cell],
        heading: say!("after-move", number),
        lines: vec![text],
        loss: 0.0,
    }
}
