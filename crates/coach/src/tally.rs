//! Sums up verdicts as they come. Its size does not grow with the game, so the page can carry it from one request to
//! the next.

use serde::{Deserialize, Serialize};

use crate::{Accuracy, Habits, Kind, Verdict, graph::Columns, reason::home_corner, turning_point::Suspects};

/// The rank of the first tile whose making is an endgame of its own. All before it is one stretch.
const FIRST_ENDGAME: u8 = 13;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tally {
    pub moves: u64,
    pub exact_moves: u64,
    pub unjudged_moves: u64,
    pub(crate) is_lost: bool,
    /// By [`Kind`].
    pub(crate) counts: [u64; 6],
    /// In order. The last is the one in hand.
    pub(crate) stretches: Vec<Stretch>,
    /// Of the slips, and of all other faults.
    pub(crate) habits: [Habits; 2],
    pub(crate) suspects: Suspects,
    pub(crate) columns: Columns,
}

/// The moves that were played for one tile.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Stretch {
    pub rank: u8,
    pub is_made: bool,
    pub first_move: u64,
    pub last_move: u64,
    pub accuracy: Accuracy,
    pub mistakes: u64,
}

impl Tally {
    pub fn add(&mut self, verdict: &Verdict) {
        self.columns.add(self.moves, verdict);
        self.moves += 1;
        self.exact_moves += u64::from(verdict.is_exact);
        self.unjudged_moves += u64::from(verdict.is_unjudged());
        self.is_lost = verdict.after.is_dead();
        self.counts[Kind::Luck as usize] += u64::from(verdict.bad_luck.is_some());
        if let Some(fault) = &verdict.fault {
            let finding = &fault.finding;
            self.counts[finding.kind as usize] += 1;
            self.habits[usize::from(finding.kind != Kind::Slip)].add_move(
                fault.habit,
                finding.number,
                finding.loss,
            );
        }
        self.habits[0].note_corner(home_corner(&verdict.after).is_some());
        self.suspects.add(self.moves, verdict);
        self.add_to_stretch(verdict);
    }

    pub fn accuracy(&self) -> Accuracy {
        let mut whole = Accuracy::default();
        self.stretches.iter().for_each(|stretch| whole += stretch.accuracy);
        whole
    }

    fn add_to_stretch(&mut self, verdict: &Verdict) {
        let rank = (verdict.largest_rank + 1).max(FIRST_ENDGAME - 1);
        if self.stretches.last().is_none_or(|last| last.rank != rank) {
            self.stretches.push(Stretch { rank, first_move: self.moves, ..Stretch::default() });
        }
        let stretch = self.stretches.last_mut().expect("there is one now");
        stretch.last_move = self.moves;
        stretch.is_made = verdict.after.max_rank() >= rank;
        stretch.accuracy += verdict.accuracy;
        stretch.mistakes +=
            u64::from(verdict.fault.as_ref().is_some_and(|fault| fault.finding.kind != Kind::Slip));
    }
}
