//! The exact tables that have been made, as a judge.

use twenty48_ai::{Aim, Endgames, Knowledge, Machine};
use twenty48_game::{Rules, Size};
use twenty48_tables::Problem;

use super::case::{Care, Case, Judge};
use crate::assessment::{Assessment, Goal};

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

impl Judge for Endgames {
    fn assess(&self, case: &Case, goal: Goal, _: Care) -> Option<Assessment> {
        let Knowledge::Values(values) = self.look_up(&case.board, Aim::Only(goal.rank()), case.stop)? else {
            return None;
        };
        Assessment::exact(&values, &case.board)
    }

    fn depends_on_cache(&self) -> bool {
        !self.tables.is_empty()
    }
}
