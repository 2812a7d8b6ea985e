//! The review of a game, a batch of moves at a time.

use std::sync::Arc;

use twenty48_ai::{Adviser, Choice, IfMissing, Recipe, SetupError, Stop};
use twenty48_game::{Game, GameError, Record, RulesError, Step};

use crate::{
    BadLuck, Coach, Fault, Finding, Kind, Level, Phrase, Report, Tally, Terms, Verdict, fitting_level,
    verdict::Move,
};

/// The moves that a thread takes at a time.
const PIECE: usize = 16;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ReviewError {
    #[error(transparent)]
    Goal(#[from] RulesError),
    #[error(transparent)]
    Player(#[from] SetupError),
    #[error(transparent)]
    Move(#[from] GameError),
}

fn steps_of(record: &Record) -> Vec<Step> {
    record.steps().map(|(step, _)| step).collect()
}

impl Coach {
    /// Without a `level`, it takes the one that fits the game. `goal` is a tile's rank.
    pub fn for_game(
        record: &Record,
        level: Option<Level>,
        goal: Option<u8>,
        adviser: Arc<Adviser>,
    ) -> Result<Self, ReviewError> {
        let start = *record.start();
        goal.map(|goal| start.rules().with_goal(goal)).transpose()?;
        let player = Choice::default().recipe_or(IfMissing::StandIn, *start.rules(), &adviser.machine)?;
        let level =
            level.unwrap_or_else(|| fitting_level(start, &steps_of(record), record.end().board(), &adviser));
        let player = Recipe { is_single_threaded: true, ..player };
        let mut coach = Self::new(player, Terms { level, goal }, adviser);
        coach.start = Some(*start.board());
        Ok(coach)
    }

    /// A number of moves that keeps every thread busy, and is soon done.
    pub fn batch(&self) -> usize {
        4 * PIECE * self.adviser.machine.workers.threads()
    }

    /// A verdict on each of `steps`, which `game` makes next and is moved past. None once `stop` is true.
    pub fn review(&self, game: &mut Game, steps: &[Step], stop: Stop) -> Result<Vec<Verdict>, ReviewError> {
        let mut moves = Vec::with_capacity(steps.len());
        for &step in steps {
            let before = *game;
            game.replay(step)?;
            moves.push(Move { before, step, after: *game });
        }
        let pieces = Vec::from_iter(moves.chunks(PIECE));
        let verdicts = self.adviser.machine.workers.map(&pieces, |piece| self.judge_all(piece, stop));
        if stop() {
            return Ok(Vec::new());
        }
        Ok(verdicts.into_iter().collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// A player that is stopped still does the least work that gives an answer, so it is not even asked.
    fn judge_all(&self, moves: &[Move], stop: Stop) -> Result<Vec<Verdict>, SetupError> {
        let glance = |game: &Game| self.glance(self.case(game.board(), stop));
        let mut verdicts = Vec::new();
        let mut known = None;
        for made in moves.iter().take_while(|_| !stop()) {
            let now = known.take().unwrap_or_else(|| glance(&made.before));
            let next = known.insert(glance(&made.after));
            verdicts.push(self.judge_move(made, &now, next)?);
        }
        Ok(verdicts)
    }
}

/// The verdicts on a whole game, or on its first moves, and what they add up to.
pub struct Review {
    pub verdicts: Vec<Verdict>,
    pub tally: Tally,
    pub report: Report,
}

impl Review {
    /// `progress` is told of the tally after each batch. Once `stop` is true, it ends with the moves that are done.
    pub fn of(
        coach: &Coach,
        record: &Record,
        stop: Stop,
        progress: impl Fn(&Tally),
    ) -> Result<Self, ReviewError> {
        let mut game = *record.start();
        let mut verdicts = Vec::new();
        let mut tally = Tally::default();
        for batch in steps_of(record).chunks(coach.batch()).take_while(|_| !stop()) {
            let judged = coach.review(&mut game, batch, stop)?;
            judged.iter().for_each(|verdict| tally.add(verdict));
            verdicts.extend(judged);
            progress(&tally);
        }
        Ok(Self { report: Report::new(&tally, coach), verdicts, tally })
    }

    /// Of the move with this number, counted from 1.
    pub fn fault(&self, number: u64) -> Option<&Fault> {
        self.verdicts.get(number.checked_sub(1)? as usize)?.fault.as_deref()
    }

    /// With its title.
    pub fn turning_point(&self) -> Option<(&Phrase, &Finding)> {
        let point = self.report.turning_point.as_ref()?;
        let at_fault = || Some(&self.fault(point.number)?.finding);
        Some((&point.title, point.finding.as_ref().or_else(at_fault)?))
    }

    /// Costliest first.
    pub fn faults(&self, kinds: &[Kind]) -> Vec<&Fault> {
        let all = self.verdicts.iter().filter_map(|verdict| verdict.fault.as_deref());
        let mut faults = Vec::from_iter(all.filter(|fault| kinds.contains(&fault.finding.kind)));
        faults.sort_by(|a, b| b.finding.loss.total_cmp(&a.finding.loss));
        faults
    }

    /// Every labelled move.
    pub fn mistakes(&self) -> Vec<&Fault> {
        self.faults(&[Kind::Blunder, Kind::Mistake, Kind::Inaccuracy])
    }

    pub fn bad_luck(&self) -> Vec<&BadLuck> {
        let mut found =
            Vec::from_iter(self.verdicts.iter().filter_map(|verdict| verdict.bad_luck.as_deref()));
        found.sort_by(|a, b| b.finding.loss.total_cmp(&a.finding.loss));
        found
    }
}
