//! Judges one move of a game. Each gets a quick look, and only one that seems to cost something gets a careful one.

use twenty48_ai::{MoveValue, SetupError, Stop};

use crate::{
    Accuracy, Alternative, Basis, Coach, Gamble, Label, Mistake, Verdict,
    assessment::{Assessment, Measure},
    coach::Glance,
    judge::{Judge, is_suspect},
    reason::{Contrast, home_corner},
    verdict::{Move, Notes},
};

/// A move that seemed sound is looked at again if the chance then falls by this many times the least for a label.
const SETBACK: f64 = 3.5;

impl Coach {
    /// `now` is of the board before the move, and `next` of the one after it.
    pub(crate) fn judge_move(
        &self,
        made: &Move,
        now: &Glance,
        next: &Glance,
        stop: Stop,
    ) -> Result<Verdict, SetupError> {
        let (board, played) = (made.before.board(), made.step.direction);
        let empty_cells = board.empty_cells().count();
        let room =
            if self.basis() == Basis::Facts { empty_cells as f64 / board.size().cells() as f64 } else { 0.0 };
        let mut verdict = Verdict {
            played,
            best: played,
            height: now.own.as_ref().map_or(room, Assessment::top),
            goal: now.own.as_ref().and_then(Assessment::goal),
            skill: 0.0,
            luck: 0.0,
            figures: None,
            mistake: None,
            slip: None,
            bad_luck: None,
            gamble: None,
            notes: Notes {
                empty_cells,
                largest: [board.max_rank(), made.after.board().max_rank()],
                keeps_corner: home_corner(made.after.board()).is_some(),
                ends_game: made.after.board().is_dead(),
                ..Notes::default()
            },
        };
        // Once the goal is made, the next board's chance is that of another.
        let both = now.own.as_ref().zip(next.own.as_ref()).filter(|(now, next)| now.measure == next.measure);
        if let Some((now, next)) = both {
            let gained =
                if now.measure == Measure::Points { made.after.score() - made.before.score() } else { 0 };
            let reached = next.top() + gained as f64;
            verdict.luck = self.luck(made, reached - now.value_of(played).unwrap_or(0.0));
            verdict.skill = reached - now.top() - verdict.luck;
            verdict.bad_luck = self.bad_luck(made, verdict.luck, next, stop)?.map(Box::new);
        }
        let setback = both.map_or(0.0, |(now, next)| now.top() - next.top());
        match self.ruling(made, now, setback, stop)? {
            Some(ruling) => self.pass_verdict(made, &ruling, &mut verdict),
            None => verdict.gamble = Gamble::find(&made.before, played).map(Box::new),
        }
        Ok(verdict)
    }

    /// The assessment that judges the move: a table's, unless the move leaves its formation.
    fn ruling(
        &self,
        made: &Move,
        now: &Glance,
        setback: f64,
        stop: Stop,
    ) -> Result<Option<Assessment>, SetupError> {
        let (board, played) = (made.before.board(), made.step.direction);
        let exact = self.look_up(board, stop).or(now.exact.clone());
        if let Some(exact) = exact.filter(|exact| exact.value_of(played).is_some()) {
            return Ok(Some(exact));
        }
        let Some((glance, kept)) = now.own.as_ref().and_then(|own| Some((own, own.value_of(played)?))) else {
            return Ok(None);
        };
        // The network's quick look is shallower than its advice, which it must not charge for.
        let is_charged = matches!(self.judge, Judge::Network(_)) && Accuracy::of(glance, kept).is_charged();
        let is_in_doubt =
            is_charged || is_suspect(glance, kept) || setback >= SETBACK * glance.least_labelled_fall();
        let needs_care = glance.moves.len() > 1 && (is_in_doubt || self.examines_every_move);
        Ok(Some(if needs_care { self.examine(board, glance, stop)? } else { glance.clone() }))
    }

    fn pass_verdict(&self, made: &Move, ruling: &Assessment, verdict: &mut Verdict) {
        let (board, played) = (made.before.board(), made.step.direction);
        verdict.notes.is_exact = ruling.is_exact();
        let (Some(kept), Some(best), 2..) =
            (ruling.value_of(played), ruling.best(), board.legal_moves().count())
        else {
            return;
        };
        let (figures, accuracy) = (ruling.figures(kept), Accuracy::of(ruling, kept));
        (verdict.figures, verdict.notes.accuracy) = (Some(figures), accuracy);
        if !ruling.is_exact() {
            verdict.height = ruling.top();
        }
        if kept < ruling.top() {
            verdict.best = best;
        }
        let is_slip = accuracy.is_charged() && matches!(self.judge, Judge::Model(_));
        let Some(label) = ruling.label(kept).or(is_slip.then_some(Label::Slip)) else { return };
        let Contrast { fault: reason, merit, habit } =
            Contrast::new(board, self.recipe.rules.odds(), played, best);
        let (slot, headline) = match label {
            Label::Slip => (&mut verdict.slip, "It cost only a little, but such moves add up.".into()),
            _ => (&mut verdict.mistake, figures.contrast(best, played)),
        };
        let (number, board, loss) = (made.after.moves(), *board, ruling.loss(ruling.top(), kept));
        let alternative = |&MoveValue { direction, value }: &MoveValue| Alternative {
            direction,
            value,
            is_right: ruling.label(value).is_none(),
        };
        *slot = Some(Box::new(Mistake {
            number,
            board,
            played,
            best,
            loss,
            label,
            figures,
            headline,
            reason,
            merit,
            habit,
            alternatives: ruling.moves.iter().map(alternative).collect(),
        }));
    }
}
