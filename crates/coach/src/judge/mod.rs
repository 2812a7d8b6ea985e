//! Whoever can say what each move keeps. A judge answers only for boards like those that it was checked on.

mod case;
mod model;
mod network;
mod small_tables;
mod tables;

use twenty48_ai::{Machine, Recipe};
use twenty48_game::{Rules, Size};
use twenty48_levels::{Level, Levels};

pub(crate) use self::{
    case::{Care, Case, Judge},
    model::glance_by_model,
};
use self::{
    model::{Forecaster, PlayedOut},
    network::NetworkJudge,
    small_tables::SmallTables,
};

/// In the order in which they are asked. `player` is the coach's own.
pub(crate) fn judges(
    level: Level,
    player: &Recipe,
    named_goal: Option<u8>,
    machine: &Machine,
) -> Vec<Box<dyn Judge>> {
    let rules: &Rules = &player.rules;
    let model = |level| Levels::embedded().model(level, machine.instructions).expect("the level is a model");
    if level != Level::Best {
        return vec![Box::new(Forecaster { level, model: model(level) }), Box::new(PlayedOut(model(level)))];
    }
    let mut judges: Vec<Box<dyn Judge>> = vec![Box::new(tables::in_cache(rules, named_goal, machine))];
    if rules.size() == Size::CLASSIC {
        judges.push(Box::new(SmallTables::new(machine)));
    }
    if Level::applies_to(rules)
        && let Some(network) = NetworkJudge::new(player, machine)
    {
        judges.push(Box::new(network));
    }
    judges
}
