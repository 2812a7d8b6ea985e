//! What is kept of each game when several are reviewed together.

use std::cell::RefCell;

use serde::{
    Serialize, Serializer,
    ser::{SerializeMap, SerializeSeq},
};
use serde_json::{Value, json};
use twenty48_coach::{Accuracy, Fault, Habits, Lesson, json::habit};
use twenty48_words::{counted, percent, printable};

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
                review.report.level, finding.number, finding.lines[0]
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

    fn habits_json(&self) -> Value {
        let example =
            |example: &&Example| json!({ "file": example.file, "move": example.fault.finding.number });
        self.habits()
            .iter()
            .map(|(lesson, examples)| habit(lesson, examples.iter().map(example).collect()))
            .collect()
    }

    /// Costliest first.
    pub fn habits(&self) -> Vec<(Lesson, Vec<&Example>)> {
        let examples =
            |habit| self.examples.iter().filter(|example| example.fault.habit == Some(habit)).collect();
        self.habits.costliest().iter().map(|cost| (Lesson::new(cost), examples(cost.habit))).collect()
    }
}

/// It reviews the games as it is written, so each is let go before the next.
pub struct CollectionJson<'a>(Games<'a>);

struct Games<'a> {
    to_come: RefCell<&'a mut dyn Iterator<Item = (String, ReviewedGame)>>,
    so_far: RefCell<&'a mut Collection>,
}

impl<'a> CollectionJson<'a> {
    pub fn new(
        games: &'a mut dyn Iterator<Item = (String, ReviewedGame)>,
        collection: &'a mut Collection,
    ) -> Self {
        Self(Games { to_come: games.into(), so_far: collection.into() })
    }
}

impl Serialize for CollectionJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("games", &self.0)?;
        let collection = self.0.so_far.borrow();
        fields.serialize_entry("accuracy", &collection.accuracy.share())?;
        fields.serialize_entry("habits", &collection.habits_json())?;
        fields.end()
    }
}

impl Serialize for Games<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        for (name, game) in &mut **self.to_come.borrow_mut() {
            self.so_far.borrow_mut().add(&name, &game);
            list.serialize_element(&game.json(Some(&name)))?;
        }
        list.end()
    }
}
