//! What a new tile did to the chance.

use twenty48_ai::{SetupError, Stop};
use twenty48_boards::spawns;
use twenty48_game::tile_value;

use crate::{
    BadLuck, Coach, Label,
    assessment::Assessment,
    judge::{Judge, cells_of},
    percent,
    verdict::Move,
};

/// A tile that comes more often than this is no bad luck, however much it costs.
const UNLUCKY_CHANCE: f64 = 0.4;
/// Nor is one that takes less than this from an estimated chance.
const LEAST_UNLUCKY_FALL: f64 = 0.08;
/// A tile that seems to cost this share of what bad luck must is looked into.
const SUSPECT_SHARE: f64 = 0.7;

impl Coach {
    /// `change` is from what the move kept to what the next best move keeps.
    pub(crate) fn luck(&self, made: &Move, change: f64) -> f64 {
        match &self.judge {
            // What a move keeps allows for the model's own reply, so the change is a gain whatever tile comes.
            Judge::Model(model) => {
                let goal = self.steady_goal(made.before.board());
                model.luck(&cells_of(&made.afterstate()), &cells_of(made.after.board()), goal)
            }
            _ => change,
        }
    }

    /// Sets the tile that came against all that could have, each rated alike. `next` is of the board that it made.
    pub(crate) fn bad_luck(
        &self,
        made: &Move,
        luck: f64,
        next: &Assessment,
        stop: Stop,
    ) -> Result<Option<BadLuck>, SetupError> {
        let actual = next.top();
        let is_costly = |mean: f64, share: f64| {
            next.loss(mean, actual) >= share * Label::Mistake.least_loss()
                && (next.is_exact() || mean - actual >= share * LEAST_UNLUCKY_FALL)
        };
        if !is_costly(actual - luck, SUSPECT_SHARE) {
            return Ok(None);
        }
        let (mut mean, mut chance) = (0.0, 0.0);
        for (board, its_chance) in spawns(&made.afterstate(), self.recipe.rules.odds()) {
            let value = self.glance(&board, stop)?.own.map_or(0.0, |other| other.top());
            mean += its_chance * value;
            if next.loss(value, actual) < Label::Inaccuracy.least_loss() {
                chance += its_chance;
            }
        }
        Ok((is_costly(mean, 1.0) && chance <= UNLUCKY_CHANCE).then(|| BadLuck {
            number: made.after.moves(),
            board: *made.after.board(),
            cell: made.step.spawn.cell,
            loss: next.loss(mean, actual),
            chance,
            text: describe(made, next, mean, chance),
        }))
    }
}

fn describe(made: &Move, next: &Assessment, mean: f64, chance: f64) -> String {
    let (spawn, columns, figures) =
        (made.step.spawn, made.after.board().size().columns(), next.figures(mean));
    let (tile, row, column) = (tile_value(spawn.rank), spawn.cell / columns + 1, spawn.cell % columns + 1);
    let what = figures.goal.map_or("points to come".into(), |goal| format!("chance of {goal}"));
    let (from, to, chance) = (figures.show(mean), figures.show(next.top()), percent(chance));
    format!(
        "The new {tile} at row {row}, column {column} took the {what} from {from} to {to}. Only {chance} of new tiles were as bad."
    )
}
