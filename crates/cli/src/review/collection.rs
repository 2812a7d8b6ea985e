//! What is kept of each game when several are reviewed together.

use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::json;
use twenty48_coach::{
    Accuracy, Fault, Habits, Lesson,
    json::{habit, list},
};
use twenty48_words::{counted, grouped, percent, printable};

use super::game::ReviewedGame;

#[derive(Default)]
pub struct Collection {
    pub games: Vec<Digest>,
    habits: Habits,
    /// The costliest mistakes of each habit.
    examples: Vec<Example>,
    accuracy: Accuracy,
}

pub struct Digest {
    pub name: String,
    pub lines: Vec<String>,
}

pub struct Example {
    pub file: String,
    pub fault: Fault,
    pub lines: Vec<String>,
}

impl Collection {
    pub fn add(&mut self, file: &str, game: &ReviewedGame) {
        let (review, name) = (&game.review, printable(file).into_owned());
        let mut lines = vec![game.game_line(), game.verdict_line()];
        if let Some((title, finding)) = review.turning_point() {
            lines.push(format!(
                "{title}, at the {} level: move {}. {}",
                review.report.level,
                grouped(finding.number),
                finding.lines[0]
            ));
        }
        self.games.push(Digest { name, lines });
        self.accuracy += review.tally.accuracy();

        self.habits.merge(&review.report.all_habits);
        for habit in review.report.all_habits.all() {
            for fault in habit.examples.iter().filter_map(|&(number, _)| review.fault(number)) {
                self.examples.push(Example {
                    file: file.into(),
                    fault: fault.clone(),
                    lines: game.lines(&fault.finding),
                });
            }
        }
        self.examples.sort_by(|a, b| b.fault.finding.loss.total_cmp(&a.fault.finding.loss));
        let mut kept = Vec::new();
        self.examples.retain(|example| {
            kept.push(example.fault.habit);
            kept.iter().filter(|&&habit| habit == example.fault.habit).count() <= Habits::MAX_EXAMPLES
        });
    }

    pub fn summary_line(&self) -> String {
        let accuracy =
            self.accuracy.share().map(|accuracy| format!(", with an accuracy of {}", percent(accuracy)));
        format!("{}{}", counted(self.games.len() as u64, "game"), accuracy.unwrap_or_default())
    }

    /// It adds each game as it is written, so each is let go before the next is reviewed.
    pub fn add_and_write<S: Serializer>(
        &mut self,
        games: impl Iterator<Item = (String, ReviewedGame)>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        let games = games.inspect(|(file, game)| self.add(file, game));
        fields.serialize_entry("games", &list(games.map(|(file, game)| GameInFile { file, game })))?;
        fields.serialize_entry("accuracy", &self.accuracy.share())?;
        let place = |example: &Example| json!({ "file": example.file, "move": example.fault.finding.number });
        let habits = self.habits().into_iter();
        let habits =
            habits.map(|(lesson, examples)| habit(&lesson, examples.into_iter().map(place).collect()));
        fields.serialize_entry("habits", &list(habits))?;
        fields.end()
    }

    /// Costliest first.
    pub fn habits(&self) -> Vec<(Lesson, Vec<&Example>)> {
        let examples =
            |habit| self.examples.iter().filter(|example| example.fault.habit == Some(habit)).collect();
        self.habits.costliest().iter().map(|cost| (Lesson::new(cost), examples(cost.habit))).collect()
    }
}

#[derive(Serialize)]
struct GameInFile {
    file: String,
    #[serde(flatten)]
    game: ReviewedGame,
}
