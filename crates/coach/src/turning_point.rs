//! Finds the moment at which a game turned.

use serde::{Deserialize, Serialize};

use crate::{
    Finding, Kind, Verdict,
    hazard::is_in_formation,
    luck::{after_move, name_tile},
    phrase::say,
};

/// A crisis is over once this many cells are empty.
const ROOM_TO_BREATHE: usize = 4;
/// A longer struggle is not one collapse.
const MAX_CRISIS_MOVES: u64 = 12;
const MAX_LASTING: usize = 8;
/// By then a game is nearly always lost already, so a mistake there has little to teach.
const LAST_MOVES: u64 = 3;
/// An earlier fault is the turning point if it has this share of the weight of one of those.
const EARLIER_SHARE: f64 = 0.25;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Suspect {
    pub number: u64,
    pub kind: Kind,
    /// What it threw away, times what there was to keep: a game turns while it is still well alive.
    pub weight: f64,
    /// It is made good once the graph is this high again.
    height: f64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Suspects {
    /// The faults since the board last had room.
    pub crisis: Vec<Suspect>,
    /// The weightiest of those that were never made good.
    lasting: Vec<Suspect>,
    /// Of the whole game: among the slips, and among all other faults.
    weightiest: [Option<Suspect>; 2],
    /// The graph's, when it was last known.
    height: Option<f64>,
    /// For a game without a fault: the new tile that cost most, with that cost, or else where the board began to fill up.
    unluckiest: Option<(f64, Finding)>,
    last_room: Option<Finding>,
}

impl Suspects {
    pub fn add(&mut self, number: u64, verdict: &Verdict) {
        let has_room = verdict.empty_cells >= ROOM_TO_BREATHE;
        self.crisis.retain(|suspect| !has_room && suspect.number.saturating_add(MAX_CRISIS_MOVES) > number);
        self.height = verdict.trend.map(|trend| trend.height).or(self.height);
        match verdict.trend {
            Some(trend) => self.lasting.retain(|suspect| trend.height < suspect.height),
            None if has_room && is_in_formation(&verdict.after) => self.lasting.clear(),
            None => {}
        }
        self.note_new_tile(number, verdict);
        // A new goal starts a new story.
        if verdict.trend.map_or(verdict.after.max_rank() > verdict.largest_rank, |trend| trend.is_made) {
            self.lasting.clear();
            self.unluckiest = None;
        }

        let Some(fault) = &verdict.fault else { return };
        let (kind, height) = (fault.finding.kind, self.height.unwrap_or(1.0));
        let share = fault.figures.map_or(fault.finding.loss, |figures| 1.0 - figures.played / figures.best);
        let suspect = Suspect { number, kind, weight: share * height * height, height };
        let weightiest = &mut self.weightiest[usize::from(kind != Kind::Slip)];
        *weightiest = weightiest.filter(|known| known.weight >= suspect.weight).or(Some(suspect));
        self.crisis.push(suspect);
        // A risk that did not come true is over with its crisis.
        if fault.hazard.is_none_or(|hazard| hazard.breaks_formation) {
            self.lasting.push(suspect);
            self.lasting.sort_by(|a, b| b.weight.total_cmp(&a.weight));
            self.lasting.truncate(MAX_LASTING);
        }
    }

    fn note_new_tile(&mut self, number: u64, verdict: &Verdict) {
        let (board, spawn) = (&verdict.after, verdict.step.spawn);
        let cost = verdict.trend.map_or(0.0, |trend| -trend.luck * trend.height);
        if cost > self.unluckiest.as_ref().map_or(0.0, |known| known.0) {
            let text = say!("costliest-tile", tile = name_tile(board, spawn));
            let plain = || after_move(number, board, spawn, text);
            let finding = verdict.bad_luck.as_ref().map_or_else(plain, |luck| luck.finding.clone());
            self.unluckiest = Some((cost, finding));
        }
        let loses_room =
            verdict.empty_cells >= ROOM_TO_BREATHE && board.empty_cells().count() < ROOM_TO_BREATHE;
        if loses_room || self.last_room.is_none() {
            let text = say!("no-more-room");
            self.last_room = Some(after_move(number, board, spawn, text));
        }
    }

    /// Of a lost game, the weightiest fault that was never made good, or that was part of the last crisis. Slips count
    /// only where they weigh as much.
    pub fn decisive(&self, moves: u64) -> Option<Suspect> {
        let mut decisive = Vec::from_iter(self.lasting.iter().chain(&self.crisis));
        decisive.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        let worst = *decisive.first()?;
        let is_early = |suspect: &&Suspect| {
            suspect.number.saturating_add(LAST_MOVES) <= moves
                && suspect.weight >= EARLIER_SHARE * worst.weight
        };
        Some(*decisive.into_iter().find(is_early).unwrap_or(worst))
    }

    /// A slip only if there is no other fault.
    pub fn weightiest(&self) -> Option<u64> {
        Some(self.weightiest[1].or(self.weightiest[0])?.number)
    }

    pub fn without_fault(&self) -> Option<Finding> {
        let mut finding =
            self.unluckiest.as_ref().map(|(_, finding)| finding).or(self.last_room.as_ref())?.clone();
        finding.lines.push(say!("no-fault"));
        Some(finding)
    }
}
