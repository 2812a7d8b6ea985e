//! A finished review, and the words that the terminal and the HTML report share.

use twenty48_coach::{Basis, Coach, Endgame, Lesson, Mistake, Review, Verdict, percent};
use twenty48_game::{Record, tile_value};

use crate::output::{counted, grouped};

pub const HABITS_TITLE: &str = "What to do differently";

pub struct Report {
    pub record: Record,
    /// What each move took, where the replay has it.
    pub milliseconds: Vec<Option<u32>>,
    pub review: Review,
    pub coach: Coach,
    /// The player whose values `evaluation` has.
    pub ai: &'static str,
    /// Only the JSON has it.
    pub evaluation: Vec<f64>,
}

/// Each line has a height from 0 to 1 for each column.
pub struct Graph {
    pub title: String,
    /// The lowest of each column's moves, so that no crisis is missed.
    pub heights: Vec<f64>,
    /// What the moves, and what the new tiles, have added so far. They share a scale, and start at 0.5 for each goal.
    pub skill_and_luck: Option<[Vec<f64>; 2]>,
}

impl Report {
    pub fn is_whole(&self) -> bool {
        self.review.verdicts.len() == self.record.steps().len()
    }

    pub fn game_line(&self) -> String {
        let end = self.record.end();
        let (moves, points) = (counted(end.moves(), "move"), counted(end.score(), "point"));
        let ending = if end.board().is_dead() { "game over" } else { "unfinished" };
        let tile = tile_value(end.board().max_rank());
        format!("{}, {moves}, {points}, largest tile {tile}, {ending}", end.board().size())
    }

    pub fn verdict_line(&self) -> String {
        let (lessons, judged) = (&self.review.lessons, counted(self.review.tally.moves, "move"));
        let part = if self.is_whole() { String::new() } else { format!(" over the first {judged}") };
        match lessons.accuracy {
            Some(accuracy) => format!("Accuracy {}{part}: {}", percent(accuracy), lessons.counts),
            None if self.review.tally.moves > 0 => {
                format!("{}{part}", lessons.counts)
            }
            None => "There is no choice of move to judge: for a position, ask for a hint.".into(),
        }
    }

    /// With its title.
    pub fn turning_point(&self) -> Option<(&'static str, &Mistake)> {
        let point = self.review.lessons.turning_point.as_ref()?;
        Some((point.title, self.review.mistake(point.number)?))
    }

    pub fn milliseconds(&self, number: u64) -> Option<u32> {
        *self.milliseconds.get(number as usize - 1)?
    }

    /// The mistake's heading, and then its sentences.
    pub fn mistake_lines(&self, mistake: &Mistake) -> Vec<String> {
        let Mistake { number, label, headline, .. } = mistake;
        let time =
            self.milliseconds(*number).map(|time| format!(", played in {:.1} s", f64::from(time) / 1000.0));
        let collapse = self.review.lessons.collapse.as_ref().filter(|collapse| collapse.number == *number);
        let mut lines = vec![
            format!("Move {}, {}{}", grouped(*number as f64), label.name(), time.unwrap_or_default()),
            headline.clone(),
        ];
        lines.extend(mistake.explanations());
        lines.extend(collapse.map(|collapse| collapse.text.clone()));
        lines
    }

    pub fn graph(&self, columns: usize) -> Graph {
        let (verdicts, lessons) = (&self.review.verdicts, &self.review.lessons);
        let columns = columns.min(verdicts.len());
        let stretches = || {
            (0..columns).map(|column| {
                &verdicts[column * verdicts.len() / columns..(column + 1) * verdicts.len() / columns]
            })
        };
        let top = verdicts.iter().map(|verdict| verdict.height).fold(1e-9, f64::max);
        let top_text = if lessons.basis == Basis::Points { grouped(top) } else { percent(top) };
        let lowest =
            |stretch: &[Verdict]| stretch.iter().map(|verdict| verdict.height / top).fold(1.0, f64::min);
        let running = |part: fn(&Verdict) -> f64| {
            let totals = stretches().scan((None, 0.0), |(goal, total), stretch| {
                for verdict in stretch {
                    let carried =
                        if std::mem::replace(goal, verdict.goal) == verdict.goal { *total } else { 0.0 };
                    *total = carried + part(verdict);
                }
                Some(*total)
            });
            Vec::from_iter(totals)
        };
        let totals = [running(|verdict| verdict.skill), running(|verdict| verdict.luck)];
        let widest = totals.iter().flatten().fold(1e-9, |widest: f64, total| widest.max(total.abs()));
        let scaled = |totals: Vec<f64>| totals.iter().map(|total| 0.5 + total / widest / 2.0).collect();
        Graph {
            title: format!("{}, from 0 to {top_text}", lessons.graph_title),
            heights: stretches().map(lowest).collect(),
            skill_and_luck: (lessons.basis != Basis::Facts).then(|| totals.map(scaled)),
        }
    }
}

pub fn habit_line(lesson: &Lesson) -> String {
    format!("{} ({})", lesson.title, counted(lesson.count.into(), "move"))
}

pub fn endgame_line(
    &Endgame { tile, is_made, first_move, last_move, accuracy, mistakes }: &Endgame,
) -> String {
    let [first, last] = [first_move, last_move].map(|number| grouped(number as f64));
    let (outcome, accuracy) =
        (if is_made { "made" } else { "not made" }, accuracy.map_or("-".into(), percent));
    format!(
        "{tile}, {outcome}: moves {first} to {last}, accuracy {accuracy}, {}",
        counted(mistakes, "costly move")
    )
}
