//! The kinds of mistake, and what each has cost.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Phrase, phrase::say};

const MAX_NAMED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Habit {
    Corner,
    HomeRow,
    Chain,
    Burying,
    Crowding,
}

impl Habit {
    const fn name(self) -> &'static str {
        ["corner", "home-row", "chain", "burying", "crowding"][self as usize]
    }

    pub fn title(self) -> Phrase {
        say!("habit-title", habit = self.name())
    }

    /// What to do instead.
    pub fn advice(self) -> Phrase {
        say!("habit-advice", habit = self.name())
    }
}

/// The mistakes of one kind.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HabitCost {
    pub habit: Habit,
    pub count: u32,
    /// The sum of their losses.
    pub cost: f64,
    /// The costliest: each move's number, and its loss.
    pub examples: Vec<(u64, f64)>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Habits {
    costs: Vec<HabitCost>,
    /// The moves after which the largest tile was outside the corners, less those after which it was in one.
    homeless: i64,
}

impl Habits {
    pub const MAX_EXAMPLES: usize = 3;

    pub(crate) fn add_move(&mut self, habit: Option<Habit>, number: u64, loss: f64) {
        if let Some(habit) = habit {
            self.add(&HabitCost { habit, count: 1, cost: loss, examples: vec![(number, loss)] });
        }
    }

    pub(crate) fn note_corner(&mut self, is_kept: bool) {
        self.homeless = self.homeless.saturating_add(if is_kept { -1 } else { 1 });
    }

    pub fn merge(&mut self, other: &Self) {
        other.costs.iter().for_each(|cost| self.add(cost));
        self.homeless = self.homeless.saturating_add(other.homeless);
    }

    fn add(&mut self, more: &HabitCost) {
        let Some(known) = self.costs.iter_mut().find(|known| known.habit == more.habit) else {
            return self.costs.push(more.clone());
        };
        (known.count, known.cost) = (known.count.saturating_add(more.count), known.cost + more.cost);
        known.examples.extend(&more.examples);
        known.examples.sort_by(|a, b| b.1.total_cmp(&a.1));
        known.examples.truncate(Self::MAX_EXAMPLES);
    }

    pub fn all(&self) -> &[HabitCost] {
        &self.costs
    }

    /// The few that are worth naming. For a player who keeps no corner at all, the other habits follow from that one.
    pub fn costliest(&self) -> Vec<HabitCost> {
        let mut habits = self.costs.clone();
        habits.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        habits.sort_by_key(|cost| !(cost.habit == Habit::Corner && self.homeless > 0));
        habits.truncate(MAX_NAMED);
        habits
    }
}
