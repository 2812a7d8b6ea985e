//! Exact tables as judges: those that have been made, and those that are quick to make.

use twenty48_ai::{Aim, Endgames, Knowledge, Machine, SmallTables, arrangement::foreign_formation};
use twenty48_game::{Rules, Size};
use twenty48_tables::Problem;

use super::case::{Care, Case, Judge};
use crate::assessment::{Assessment, Goal};

/// The best way to a larger tile may give up this much of the chance of a small one on the way.
const MARGIN_ON_THE_WAY: f64 = 0.2;

/// Unless the user has named the goal, it leaves a poor chance to a judge that can play on.
pub(super) fn in_cache(rules: &Rules, named_goal: Option<u8>, machine: &Machine) -> Endgames {
    let tables = if rules.size() == Size::CLASSIC {
        Endgames::in_cache(rules.odds(), machine)
    } else {
        let goals = named_goal.map(Some).into_iter().chain([None]);
        let problems = goals.filter_map(|goal| Problem::small(rules.size(), *rules.odds(), goal).ok());
        problems.filter(|problem| machine.tables.has(problem)).collect()
    };
    Endgames { leaves_poor_chances: named_goal.is_none(), ..Endgames::of_tables(tables, machine) }
}

pub(super) fn on_the_spot(rules: &Rules, machine: &Machine) -> Endgames {
    Endgames {
        small: Some(SmallTables::new(*rules.odds(), machine)),
        ..Endgames::of_tables(Vec::new(), machine)
    }
}

impl Judge for Endgames {
    fn assess(&self, case: &Case, goal: Goal, _: Care) -> Option<Assessment> {
        let Knowledge::Values(values) = self.look_up(&case.board, Aim::Only(goal.rank()), case.stop)? else {
            return None;
        };
        Some(allowing_for_larger_goal(Assessment::exact(&values, &case.board)?, case))
    }

    fn depends_on_cache(&self) -> bool {
        !self.tables.is_empty()
    }
}

/// Somebody who builds a 128 beside a block wants it where it leads to the 512, while its table is content with any.
fn allowing_for_larger_goal(assessment: Assessment, case: &Case) -> Assessment {
    let larger_goal = case.cells().as_ref().and_then(foreign_formation);
    let is_on_the_way = !case.is_goal_named && larger_goal > assessment.goal.rank();
    if is_on_the_way { assessment.with_margin(MARGIN_ON_THE_WAY) } else { assessment }
}
