//! A game with its review.

use twenty48_coach::{Fault, Finding, Kind, Review, json::GameJson};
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

impl ReviewedGame {
    pub fn json<'a>(&'a self, file: Option<&'a str>) -> GameJson<'a> {
        let mut json = GameJson::new(&self.record, &self.milliseconds, &self.review);
        json.file = file;
        json
    }

    fn is_whole(&self) -> bool {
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
        let (report, judged) = (&self.review.report, counted(self.review.tally.moves, "move"));
        let part = if self.is_whole() { String::new() } else { format!(" over the first {judged}") };
        match report.accuracy {
            Some(accuracy) => format!("Accuracy {}{part}: {}", percent(accuracy), report.counts),
            None if self.review.tally.moves > 0 => format!("{}{part}", report.counts),
            None => "There is no choice of move to judge: for a position, ask for a hint.".into(),
        }
    }

    /// The finding's heading, and then its sentences.
    pub fn lines(&self, finding: &Finding) -> Vec<String> {
        let time = self.milliseconds.get(finding.moves_made as usize).copied().flatten();
        let time = time.filter(|_| finding.kind != Kind::Luck);
        let time = time.map(|time| format!(", played in {:.1} s", f64::from(time) / 1000.0));
        [format!("{}{}", finding.heading, time.unwrap_or_default())]
            .into_iter()
            .chain(finding.lines.clone())
            .collect()
    }

    pub fn sections(&self) -> [Section<'_>; 3] {
        fn findings(faults: Vec<&Fault>) -> Vec<&Finding> {
            faults.into_iter().map(|fault| &fault.finding).collect()
        }
        let bad_luck = self.review.bad_luck().into_iter().map(|luck| &luck.finding).collect();
        [
            Section {
                title: "Costly moves",
                noun: "costly move",
                findings: findings(self.review.mistakes()),
            },
            Section {
                title: "Risky moves",
                noun: "risky move",
                findings: findings(self.review.faults(&[Kind::Risky])),
            },
            Section { title: "Bad luck", noun: "unlucky tile", findings: bad_luck },
        ]
    }
}
