//! A review's graphs, gathered a move at a time in a bounded number of columns.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Phrase, Trend, Verdict, assessment::Goal, phrase::say};

const MAX_COLUMNS: usize = 400;
/// A title names no more goals than this.
const MAX_NAMED_GOALS: usize = 3;

/// Each line has a number from 0 to 1 for each column.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Graph {
    pub title: Phrase,
    /// The lowest of each column's moves, so that no crisis is missed. A column that no judge covers has none.
    pub heights: Vec<Option<f32>>,
    pub moves_per_column: u64,
    /// What the moves have lost, and what the new tiles have added. They share a scale, and start at 0.5 for each goal.
    pub skill_and_luck: Option<[Vec<f32>; 2]>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Column {
    height: Option<f32>,
    /// The share of empty cells.
    room: f32,
    /// Skill and luck at its end.
    totals: [f32; 2],
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Columns {
    columns: Vec<Column>,
    /// Each column has two to this power of moves.
    doublings: u32,
    top: f64,
    /// In order. The last is the one in hand.
    pub goals: Vec<Goal>,
    pub goal: Option<Goal>,
    /// The sums of skill and of luck on the way to that goal.
    pub totals: [f64; 2],
}

impl Column {
    fn followed_by(self, next: Self) -> Self {
        let height = self.height.into_iter().chain(next.height).reduce(f32::min);
        Self { height, room: self.room.min(next.room), totals: next.totals }
    }
}

impl Columns {
    /// `index` counts the moves from 0.
    pub fn add(&mut self, index: u64, verdict: &Verdict) {
        if let Some(trend) = verdict.trend {
            if self.goal.replace(trend.goal) != Some(trend.goal) {
                self.totals = [0.0; 2];
            }
            if !self.goals.contains(&trend.goal) {
                self.goals.push(trend.goal);
            }
            self.totals = [self.totals[0] + trend.skill, self.totals[1] + trend.luck];
            self.top = self.top.max(trend.height);
        }
        if self.columns.len() >= MAX_COLUMNS && index.unbounded_shr(self.doublings) >= MAX_COLUMNS as u64 {
            self.columns =
                self.columns.as_chunks().0.iter().map(|&[first, second]| first.followed_by(second)).collect();
            self.doublings = self.doublings.saturating_add(1);
        }
        let is_lost = |trend: Trend| !trend.is_made && verdict.after.is_dead();
        let column = Column {
            height: verdict.trend.map(|trend| if is_lost(trend) { 0.0 } else { trend.height as f32 }),
            room: verdict.empty_cells as f32 / verdict.after.size().cells() as f32,
            totals: self.totals.map(|total| total as f32),
        };
        match self.columns.get_mut(index.unbounded_shr(self.doublings) as usize) {
            Some(open) => *open = open.followed_by(column),
            None => self.columns.push(column),
        }
    }

    /// Unless the game `is_judged`, it shows the room on the board.
    pub fn graph(&self, is_judged: bool) -> Graph {
        let moves_per_column = 1_u64.unbounded_shl(self.doublings);
        if !is_judged || self.goals.is_empty() {
            let heights = self.columns.iter().map(|column| Some(column.room)).collect();
            return Graph { title: say!("graph-room"), heights, moves_per_column, skill_and_luck: None };
        }
        let tiles = Vec::from_iter(self.goals.iter().filter_map(|goal| goal.tile().map(Phrase::from)));
        let (count, top) = (tiles.len(), Phrase::percent(self.top));
        let title = match tiles.into_iter().reduce(|first, second| say!("two-steps", first, second)) {
            None => say!("graph-points", top = self.top.round() as u64),
            Some(tiles) if count <= MAX_NAMED_GOALS => say!("graph-chance", tiles, top),
            Some(_) => say!("graph-chances", top),
        };
        let top = self.top.max(1e-9) as f32;
        let widest = self
            .columns
            .iter()
            .flat_map(|column| column.totals)
            .fold(1e-9, |widest, total| total.abs().max(widest));
        let line = |part: usize| {
            self.columns.iter().map(|column| 0.5 + column.totals[part] / widest / 2.0).collect()
        };
        Graph {
            title,
            heights: self.columns.iter().map(|column| Some(column.height? / top)).collect(),
            moves_per_column,
            skill_and_luck: Some([0, 1].map(line)),
        }
    }
}
