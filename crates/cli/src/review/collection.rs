//! What is kept of each game when several are reviewed together.

use twenty48_coach::{Accuracy, Habits, Lesson, Mistake, percent};

use super::report::Report;
use crate::output::{counted, printable};

#[derive(Default)]
pub struct Collection {
    pub games: Vec<Digest>,
    habits: Habits,
    /// The costliest mistakes of each habit.
    examples: Vec<Example>,
    pub accuracy: Accuracy,
}

pub struct Digest {
    pub name: String,
    pub lines: Vec<String>,
}

pub struct Example {
    pub file: String,
    pub mistake: Mistake,
    pub lines: Vec<String>,
}

impl Collection {
    pub fn add(&mut self, file: &str, report: &Report) {
        let (review, name) = (&report.review, printable(file).into_owned());
        let mut lines = vec![report.game_line(), report.verdict_line()];
        if let Some((title, mistake)) = report.turning_point() {
            lines.push(format!(
                "{title}, at the {} level: move {}. {}",
                review.lessons.level, mistake.number, mistake.headline
            ));
        }
        self.games.push(Digest { name, lines });
        self.accuracy += review.tally.accuracy;

        self.habits.merge(&review.lessons.all_habits);
        for habit in review.lessons.all_habits.all() {
            for mistake in habit.examples.iter().filter_map(|&(number, _)| review.mistake(number)) {
                self.examples.push(Example {
                    file: file.into(),
                    mistake: mistake.clone(),
                    lines: report.mistake_lines(mistake),
                });
            }
        }
        self.examples.sort_by(|a, b| b.mistake.loss.total_cmp(&a.mistake.loss));
        let mut kept = Vec::new();
        self.examples.retain(|example| {
            kept.push(example.mistake.habit);
            kept.iter().filter(|&&habit| habit == example.mistake.habit).count() <= Habits::MAX_EXAMPLES
        });
    }

    pub fn summary_line(&self) -> String {
        let accuracy =
            self.accuracy.share().map(|accuracy| format!(", with an accuracy of {}", percent(accuracy)));
        format!("{}{}", counted(self.games.len() as u64, "game"), accuracy.unwrap_or_default())
    }

    /// Costliest first.
    pub fn habits(&self) -> Vec<(Lesson, Vec<&Example>)> {
        let examples =
            |habit| self.examples.iter().filter(|example| example.mistake.habit == Some(habit)).collect();
        self.habits.costliest().iter().map(|cost| (Lesson::new(cost), examples(cost.habit))).collect()
    }
}
