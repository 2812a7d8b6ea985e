//! Exact tables as judges: those that have been made, and those that are quick to make.

use twenty48_ai::{
    Endgame, Machine, Oracle, SmallTables,
    arrangement::{foreign_formation, is_cornered},
};
use twenty48_game::{Rules, Size};
use twenty48_tables::Problem;

use super::{Care, Case, Judge};
use crate::assessment::{Assessment, Goal};

/// The best way to a larger tile may give up this much of the chance of a small one on the way.
const MARGIN_ON_THE_WAY: f64 = 0.2;

pub(crate) struct Tables(Vec<Entry>);

struct Entry {
    goal: Goal,
    oracle: Oracle,
    /// With less than this after the best move, the table does not judge.
    least_value: f64,
}

impl Tables {
    /// For practice, where a lost board must be told too.
    pub fn only(problem: Problem, machine: &Machine) -> Self {
        Self::of([problem], |_| 0.0, machine)
    }

    /// A table counts a broken formation as lost. So unless the user has named the goal, it leaves a poor chance to a
    /// judge that can play on.
    pub fn in_cache(rules: &Rules, named_goal: Option<u8>, machine: &Machine) -> Self {
        let least_value = |problem: &Problem| match problem.goal {
            None => 0.0,
            Some(_) if named_goal.is_some() => f64::MIN_POSITIVE,
            Some(_) => Endgame::least_chance_in(problem).max(f64::MIN_POSITIVE),
        };
        if rules.size() == Size::CLASSIC {
            return Self::of(Oracle::endgames_in_cache(rules.odds(), machine), least_value, machine);
        }
        let goals = named_goal.map(Some).into_iter().chain([None]);
        let problems = goals.filter_map(|goal| Problem::small(rules.size(), *rules.odds(), goal).ok());
        Self::of(problems.filter(|problem| machine.tables.has(problem)), least_value, machine)
    }

    fn of(
        problems: impl IntoIterator<Item = Problem>,
        least_value: impl Fn(&Problem) -> f64,
        machine: &Machine,
    ) -> Self {
        let entry = |problem: Problem| {
            Some(Entry {
                goal: problem.goal.map_or(Goal::Points, Goal::Tile),
                oracle: Oracle::new(vec![problem], machine)?,
                least_value: least_value(&problem),
            })
        };
        Self(problems.into_iter().filter_map(entry).collect())
    }
}

impl Judge for Tables {
    fn assess(&self, case: &Case, goal: Goal, _: Care) -> Option<Assessment> {
        self.0.iter().filter(|entry| entry.goal == goal).find_map(|entry| {
            let assessment = Assessment::exact(&entry.oracle.rate(&case.board)?, &case.board)?;
            (assessment.top() >= entry.least_value).then(|| allowing_for_larger_goal(assessment, case))
        })
    }

    fn depends_on_cache(&self) -> bool {
        true
    }
}

impl Judge for SmallTables {
    fn assess(&self, case: &Case, goal: Goal, _: Care) -> Option<Assessment> {
        let cells = case.cells()?;
        let rank = goal.rank().filter(|&rank| is_cornered(&cells, rank))?;
        let assessment = Assessment::exact(&self.chances(&case.board, rank, case.stop)?, &case.board)?;
        (assessment.top() > 0.0).then(|| allowing_for_larger_goal(assessment, case))
    }
}

/// Somebody who builds a 128 beside a block wants it where it leads to the 512, while its table is content with any.
fn allowing_for_larger_goal(assessment: Assessment, case: &Case) -> Assessment {
    let larger_goal = case.cells().as_ref().and_then(foreign_formation);
    let is_on_the_way = !case.is_goal_named && larger_goal > assessment.goal.rank();
    if is_on_the_way { assessment.with_margin(MARGIN_ON_THE_WAY) } else { assessment }
}
