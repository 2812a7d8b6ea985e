//! A game with its review.

use serde::{Serialize, Serializer};
use twenty48_coach::{Finding, Kind, Review, json::GameJson};
use twenty48_game::{Record, tile_value};
use twenty48_words::{counted, percent};

pub const HABITS_TITLE: &str = "What to do differently";

pub struct ReviewedGame {
    pub record: Record,
    /// What each move took, where the replay has it.
    pub milliseconds: Vec<Option<u32>>,
    pub review: Review,
}

/// Findings of one kind, costliest first.
pub struct Section<'a> {
    pub title: &'static str,
    pub noun: &'static str,
    pub findings: Vec<&'a Finding>,
}

impl Serialize for ReviewedGame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        GameJson::new(&self.record, &self.milliseconds, &self.review).serialize(serializer)
    }
}

impl ReviewedGame {
    pub fn game_line(&self) -> String {
        let end = self.record.end();
        let (moves, points) = (counted(end.moves(), "move"), counted(end.score(), "point"));
        let ending = if end.board().is_dead() { "game over" } else { "unfinished" };
        let tile = tile_value(end.board().max_rank());
        format!("{}, {moves}, {points}, largest tile {tile}, {ending}", end.board().size())
    }

    pub fn verdict_line(&self) -> String {
        let Review { report, tally, .. } = &self.review;
        let is_whole = tally.moves == self.record.steps().len() as u64;
        let part = if is_whole {
            String::new()
        } else {
            format!(" over the first {}", counted(tally.moves, "move"))
        };
        match report.accuracy {
            Some(accuracy) => format!("Accuracy {}{part}: {}", percent(accuracy), report.counts),
            None if tally.moves > 0 => format!("{}{part}", report.counts),
            None => "There is no choice of move to judge: for a position, ask for a hint.".into(),
        }
    }

    /// The finding's heading, and then its sentences.
    pub fn lines(&self, finding: &Finding) -> Vec<String> {
        let time = self.milliseconds.get(finding.moves_made as usize).copied().flatten();
        let time = time.filter(|_| finding.kind != Kind::Luck);
        let time = time.map(|time| format!(", played in {:.1} s", f64::from(time) / 1000.0));
        let heading = format!("{}{}", finding.heading, time.unwrap_or_default());
        [heading].into_iter().chain(finding.lines.iter().map(ToString::to_string)).collect()
    }

    pub fn sections(&self) -> [Section<'_>; 3] {
        let costly = self.review.mistakes().into_iter().map(|fault| &fault.finding);
        let risky = self.review.faults(&[Kind::Risky]).into_iter().map(|fault| &fault.finding);
        let unlucky = self.review.bad_luck().into_iter().map(|luck| &luck.finding);
        [
            Section { title: "Costly moves", noun: "costly move", findings: costly.collect() },
            Section { title: "Risky moves", noun: "risky move", findings: risky.collect() },
            Section { title: "Bad luck", noun: "unlucky tile", findings: unlucky.collect() },
        ]
    }
}
