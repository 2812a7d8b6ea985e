//! The learning curve: how the trainer's own whole games went.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use twenty48_arena::chart::{Axis, Chart, Point, Series};

const POINTS: f64 = 100.0;
/// 2048, 8192, 16384 and 32768.
const RANKS: [u8; 4] = [11, 13, 14, 15];

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Curve {
    points: Vec<CurvePoint>,
    open: CurvePoint,
    share_at_last_point: f64,
}

/// The games that ended since the point before.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct CurvePoint {
    moves: u64,
    seconds: f64,
    games: u64,
    total_score: u64,
    reached: [u64; RANKS.len()],
}

impl CurvePoint {
    pub fn games(&self) -> u64 {
        self.games
    }

    pub fn mean_score(&self) -> f64 {
        self.total_score as f64 / self.games as f64
    }
}

impl Curve {
    pub const CSV_START: &str = "moves,seconds,games,mean_score";

    pub fn count(&mut self, games: &[(u64, u8)]) {
        for &(score, max_rank) in games {
            self.open.games += 1;
            self.open.total_score += score;
            self.open
                .reached
                .iter_mut()
                .zip(RANKS)
                .for_each(|(count, rank)| *count += u64::from(max_rank >= rank));
        }
    }

    pub fn reach(&mut self, moves: u64, seconds: f64, share_done: f64) {
        let is_due = (share_done * POINTS).floor() > (self.share_at_last_point * POINTS).floor();
        if is_due && self.open.games > 0 {
            self.points.push(CurvePoint { moves, seconds, ..std::mem::take(&mut self.open) });
            self.share_at_last_point = share_done;
        }
    }

    /// Ends it with a point for games of the finished network alone.
    pub fn conclude(&mut self, moves: u64, seconds: f64, games: &[(u64, u8)]) {
        self.points.retain(|point| point.moves < moves);
        self.open = CurvePoint { moves, seconds, ..CurvePoint::default() };
        self.count(games);
        self.points.push(std::mem::take(&mut self.open));
    }

    pub fn latest(&self) -> Option<&CurvePoint> {
        self.points.last().or(Some(&self.open)).filter(|point| point.games > 0)
    }

    pub fn csv(&self) -> String {
        let mut text = String::from(Self::CSV_START);
        text.extend(RANKS.map(|rank| format!(",reached_{}", 1 << rank)));
        for point in &self.points {
            let CurvePoint { moves, seconds, games, .. } = point;
            let _ = write!(text, "\n{moves},{seconds:.1},{games},{:.0}", point.mean_score());
            text.extend(point.reached.map(|count| format!(",{:.4}", count as f64 / *games as f64)));
        }
        text + "\n"
    }

    pub fn svg(&self) -> String {
        let point = |point: &CurvePoint| Point {
            label: String::new(),
            x: point.moves as f64,
            y: point.mean_score(),
            interval: None,
        };
        let series =
            Series { name: String::new(), points: self.points.iter().map(point).collect(), measured: true };
        Chart {
            title: "Learning curve",
            x: Axis::Linear("Moves trained"),
            y_title: "Mean score without search",
            series: vec![series],
        }
        .svg()
    }
}
