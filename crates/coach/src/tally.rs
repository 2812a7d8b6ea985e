//! Sums up verdicts as they come. Its size does not grow with the game, so the page can carry it from one request to
//! the next.

use serde::{Deserialize, Serialize};

use crate::{Accuracy, Habit, Habits, Label, Verdict};

/// A crisis is over once this many cells are empty.
const ROOM_TO_BREATHE: usize = 4;
/// A longer struggle is not one collapse.
const MAX_COLLAPSE_MOVES: u64 = 12;
const MAX_LASTING: usize = 8;
/// The rank of the first tile whose making is an endgame of its own. All before it is one stretch.
const FIRST_ENDGAME: u8 = 13;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tally {
    pub moves: u64,
    pub accuracy: Accuracy,
    pub(crate) is_lost: bool,
    /// In order. The last is the one in hand.
    pub(crate) stretches: Vec<Stretch>,
    /// Each mistake that is no part of the crisis in hand.
    pub(crate) settled: Faults,
    /// The first move of that crisis, and its mistakes.
    pub(crate) crisis_start: u64,
    pub(crate) crisis: Vec<Fault>,
    /// The costliest mistakes since which the chance has never been as high again.
    pub(crate) lasting: Vec<Fault>,
    pub(crate) costliest: Option<Fault>,
    pub(crate) unlucky_tiles: u64,
    pub(crate) gambles: u64,
    pub exact_moves: u64,
    /// The habits of the moves that cost too little for a label.
    pub(crate) slips: Habits,
    /// The goals so far, and the sums of skill and of luck on the way to the last.
    pub(crate) goals: Vec<u64>,
    pub(crate) skill: f64,
    pub(crate) luck: f64,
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

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Fault {
    pub number: u64,
    pub label: Label,
    pub habit: Option<Habit>,
    pub loss: f64,
    /// What it threw away, times what there was to keep: a game turns while it is still well alive.
    pub weight: f64,
    /// Of the graph, before the move.
    height: f64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Faults {
    /// By label.
    pub counts: [u64; 4],
    pub habits: Habits,
}

impl Faults {
    pub fn add(&mut self, &Fault { number, label, habit, loss, .. }: &Fault) {
        self.counts[label as usize] += 1;
        self.habits.add_move(habit, number, loss);
    }
}

impl Tally {
    pub fn add(&mut self, verdict: &Verdict) {
        self.moves += 1;
        self.accuracy += verdict.notes.accuracy;
        self.is_lost = verdict.notes.ends_game;
        self.unlucky_tiles += u64::from(verdict.bad_luck.is_some());
        self.gambles += u64::from(verdict.gamble.is_some());
        self.exact_moves += u64::from(verdict.notes.is_exact);
        if verdict.goal.is_some() && verdict.goal != self.goals.last().copied() {
            self.goals.extend(verdict.goal);
            (self.skill, self.luck) = (0.0, 0.0);
            self.lasting.clear();
        }
        (self.skill, self.luck) = (self.skill + verdict.skill, self.luck + verdict.luck);
        verdict.slip.iter().for_each(|slip| self.slips.add_move(slip.habit, slip.number, slip.loss));
        self.slips.note_corner(verdict.notes.keeps_corner);
        self.add_to_stretch(verdict);
        self.add_to_faults(verdict);
    }

    fn add_to_stretch(&mut self, verdict: &Verdict) {
        let [before, after] = verdict.notes.largest;
        let rank = (before + 1).max(FIRST_ENDGAME - 1);
        if self.stretches.last().is_none_or(|last| last.rank != rank) {
            self.stretches.push(Stretch { rank, first_move: self.moves, ..Stretch::default() });
        }
        let stretch = self.stretches.last_mut().expect("there is one now");
        (stretch.last_move, stretch.is_made) = (self.moves, after >= rank);
        stretch.accuracy += verdict.notes.accuracy;
        stretch.mistakes += u64::from(verdict.mistake.is_some());
    }

    fn add_to_faults(&mut self, verdict: &Verdict) {
        let earliest = self.moves.saturating_sub(MAX_COLLAPSE_MOVES) + 1;
        let has_room = verdict.notes.empty_cells >= ROOM_TO_BREATHE;
        self.crisis_start = if has_room { self.moves } else { self.crisis_start.max(earliest) };
        for fault in self.crisis.extract_if(.., |fault| fault.number < self.crisis_start) {
            self.settled.add(&fault);
        }
        self.lasting.retain(|fault| verdict.height < fault.height);

        let Some(made) = &verdict.mistake else { return };
        let (number, weight) = (self.moves, (made.figures.best - made.figures.played) * made.figures.best);
        let fault = Fault {
            number,
            label: made.label,
            habit: made.habit,
            loss: made.loss,
            weight,
            height: verdict.height,
        };
        self.crisis.push(fault);
        self.lasting.push(fault);
        self.lasting.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        self.lasting.truncate(MAX_LASTING);
        self.costliest = self.costliest.filter(|known| known.weight >= weight).or(Some(fault));
    }
}
