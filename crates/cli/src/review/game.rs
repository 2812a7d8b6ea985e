//! A game with its review.

use serde::{Serialize, Serializer};
use twenty48_coach::{Finding, Kind, Review, json::GameJson};
use twenty48_game::{Record, Split, tile_value};
use twenty48_words::{counted, grouped, percent};

pub const HABITS_TITLE: &str = "What to do differently";
pub const TIME_TITLE: &str = "Where the time went";
const LEAST_SPLIT_TILE: u64 = 32;

pub struct ReviewedGame {
    pub record: Record,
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
        GameJson { record: &self.record, review: &self.review }.serialize(serializer)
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
        let time = self.record.milliseconds().get(finding.moves_made as usize).copied().flatten();
        let time = time.filter(|_| finding.kind != Kind::Luck);
        let time = time.map(|time| format!(", played in {:.1} s", f64::from(time) / 1000.0));
        let heading = format!("{}{}", finding.heading, time.unwrap_or_default());
        [heading].into_iter().chain(finding.lines.iter().map(ToString::to_string)).collect()
    }

    /// The time to each tile, and the longest thought. It is empty for a game without times.
    pub fn time_lines(&self) -> Vec<String> {
        let clock = |time: u64| format!("{}:{:02}.{}", time / 60_000, time / 1000 % 60, time / 100 % 10);
        let (mut lines, mut before) = (Vec::new(), 0);
        for Split { tile, number, milliseconds } in self.record.splits() {
            let Some(time) = milliseconds.filter(|_| tile >= LEAST_SPLIT_TILE) else { continue };
            lines.push(format!(
                "{tile} at {}, on move {}: {} for this tile",
                clock(time),
                grouped(number),
                clock(time - before)
            ));
            // As it was shown, so that the figures add up.
            before = time - time % 100;
        }
        let times = (1..).zip(self.record.milliseconds()).filter_map(|(number, &time)| Some((time?, number)));
        let longest = times.max().filter(|&(time, _)| time > 0);
        lines.extend(longest.map(|(time, number)| {
            format!("The longest thought was {}, on move {}", clock(time.into()), grouped(number))
        }));
        lines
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
