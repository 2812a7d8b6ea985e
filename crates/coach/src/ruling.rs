//! Judges one move of a game. Each gets a quick look, and only one that seems to cost something gets a careful one.

use twenty48_ai::SetupError;
use twenty48_game::Direction;

use crate::{
    Accuracy, Alternative, Coach, Fault, Finding, Hazard, Kind, Label, Trend, Verdict,
    assessment::{Assessment, Goal},
    hazard::breaks_formation,
    judge::{Care, Case},
    phrase::say,
    reason::Contrast,
    verdict::Move,
};

/// A move that seemed sound is looked at again if the chance then falls by this many times the least for a label.
const SETBACK: f64 = 3.5;

/// A quick look at a board.
pub(crate) struct Glance<'a> {
    case: Case<'a>,
    goal: Goal,
    /// For that goal.
    assessment: Option<Assessment>,
    /// For the graph.
    pub trend: Option<Assessment>,
}

impl Coach {
    pub(crate) fn glance<'a>(&self, case: Case<'a>) -> Glance<'a> {
        let (goal, steady_goal) = (self.goal(&case), self.steady_goal(&case));
        let assessment = self.assess(&case, goal, Care::Quick);
        let steady = (steady_goal != goal).then(|| self.assess(&case, steady_goal, Care::Quick)).flatten();
        Glance { trend: steady.or(assessment.clone()), case, goal, assessment }
    }

    /// `now` is of the board before the move, and `next` of the one after it.
    pub(crate) fn judge_move(&self, made: &Move, now: &Glance, next: &Glance) -> Result<Verdict, SetupError> {
        let (board, played) = (made.before.board(), made.step.direction);
        let has_choice = board.legal_moves().count() > 1;
        let is_examined = has_choice && (self.examines_every_move || now.casts_doubt_on(played, next));
        let ruling = if is_examined { self.examine(&now.case, now.goal) } else { now.assessment.clone() };
        let judged = ruling.as_ref().and_then(|ruling| ruling.judging(played));
        let choice = judged.filter(|_| has_choice);
        let may_be_faulted = is_examined || choice.is_some_and(|(ruling, kept)| ruling.is_slip(kept));
        let fault = if may_be_faulted { self.fault(made, &now.case, ruling.as_ref())? } else { None };

        let share_kept =
            choice.map_or(1.0, |(ruling, kept)| if kept < ruling.top() { kept / ruling.top() } else { 1.0 });
        // A judge need not speak of a board with no move.
        let lost = now.trend.as_ref().filter(|_| made.after.board().is_dead()).map(Assessment::lost);
        let next_trend = lost.as_ref().or(next.trend.as_ref());
        let luck = self.luck(made, now.trend.as_ref(), next_trend);
        let trend = now.trend.as_ref().map(|trend| Trend {
            goal: trend.goal,
            is_made: trend.goal.rank().is_some_and(|rank| made.makes(rank)),
            height: trend.top(),
            skill: trend.top() * (share_kept - 1.0),
            luck: luck.unwrap_or(0.0),
        });
        let bad_luck =
            luck.zip(next_trend).and_then(|(luck, trend)| self.bad_luck(made, luck, trend, now.case.stop));
        // A move that a judge leaves out, and that has a fault, keeps as good as nothing.
        let charged = choice.or(ruling.as_ref().filter(|_| fault.is_some()).map(|ruling| (ruling, 0.0)));
        Ok(Verdict {
            step: made.step,
            after: *made.after.board(),
            trend,
            figures: choice.map(|(ruling, kept)| ruling.figures(kept)),
            fault: fault.map(Box::new),
            bad_luck: bad_luck.map(Box::new),
            // Where only the doubtful moves are judged, they say nothing of the rest.
            accuracy: match charged.filter(|_| now.assessment.is_some()) {
                Some((ruling, kept)) => Accuracy::of(ruling, kept, board.legal_moves().count()),
                None if has_choice => Accuracy::UNJUDGED,
                None => Accuracy::default(),
            },
            is_exact: judged.is_some_and(|(ruling, _)| ruling.is_exact),
            has_choice,
            empty_cells: board.empty_cells().count(),
            largest_rank: board.max_rank(),
        })
    }

    fn fault(
        &self,
        made: &Move,
        case: &Case,
        ruling: Option<&Assessment>,
    ) -> Result<Option<Fault>, SetupError> {
        let played = made.step.direction;
        let best = match ruling.and_then(Assessment::best) {
            Some(best) => Some(best),
            // The player is slow, and is asked only if the move has anything against it.
            None if has_hazard(case, played) => case.decide(&self.player)?.best(),
            None => None,
        };
        let Some((best, (kind, hazard))) =
            best.and_then(|best| Some((best, charge(case, ruling, played, best)?)))
        else {
            return Ok(None);
        };
        let judged = ruling.and_then(|ruling| ruling.judging(played));
        let figures = judged.map(|(ruling, kept)| ruling.figures(kept));
        let label = judged.and_then(|(ruling, kept)| ruling.label(kept));
        let headline = match (hazard, figures) {
            (Some(hazard), _) => hazard.describe(played, best),
            (_, Some(figures)) if label.is_some() => figures.fall(played, best),
            _ => say!("cost-little", way = played),
        };
        let Contrast { fault: reason, merit, habit } = Contrast::new(&case.board, &case.odds, played, best);
        let number = made.after.moves();
        let loss = judged.map(|(ruling, kept)| ruling.loss(ruling.top(), kept));
        Ok(Some(Fault {
            finding: Finding {
                kind,
                number,
                moves_made: number - 1,
                board: case.board.ranks().into(),
                arrows: Some([played, best]),
                marked: reason.cells.clone(),
                heading: say!("move-heading", number, kind = kind.name()),
                lines: vec![headline, reason.text.clone(), merit.text.clone()],
                loss: loss.or(hazard.map(|hazard| hazard.loss())).unwrap_or(0.0),
            },
            is_warning: label >= Some(Label::Mistake)
                || kind == Kind::Risky
                || label.is_some() && breaks_formation(&case.board, played),
            goal: ruling.and_then(|ruling| ruling.goal.tile()),
            is_exact: ruling.is_some_and(|ruling| ruling.is_exact),
            figures,
            alternatives: alternatives(case, ruling, best, kind),
            board: case.board,
            played,
            best,
            label,
            hazard,
            reason,
            merit,
            habit,
        }))
    }
}

impl Glance<'_> {
    fn casts_doubt_on(&self, played: Direction, next: &Self) -> bool {
        let setback =
            self.trend.as_ref().zip(next.trend.as_ref()).filter(|(now, next)| now.goal == next.goal);
        if setback.is_some_and(|(now, next)| now.top() - next.top() >= SETBACK * now.least_labelled_fall()) {
            return true;
        }
        match self.assessment.as_ref().map(|glance| (glance, glance.value_of(played))) {
            // A slip needs no more than a quick look. Any other loss may be that look's error, and must not be charged.
            Some((glance, Some(kept))) => {
                glance.is_suspect(kept)
                    || glance.costs_something(kept) && !glance.is_slip(kept)
                    || breaks_formation(&self.case.board, played)
            }
            Some((_, None)) => true,
            None => {
                let far = self.trend.as_ref().and_then(|far| Some((far.top(), far.value_of(played)?)));
                far.is_some_and(|(top, kept)| kept < (1.0 - Label::Mistake.least_loss()) * top)
                    || has_hazard(&self.case, played)
            }
        }
    }
}

fn has_hazard(case: &Case, played: Direction) -> bool {
    case.board.legal_moves().any(|(other, _)| other != played && Hazard::of(case, played, other).is_some())
}

/// What is held against a move, if anything is. Hints and reviews both go by it.
pub(crate) fn charge(
    case: &Case,
    ruling: Option<&Assessment>,
    played: Direction,
    best: Direction,
) -> Option<(Kind, Option<Hazard>)> {
    let risky = |hazard| (Kind::Risky, Some(hazard));
    if ruling.is_some_and(|ruling| ruling.bars(played)) {
        return Hazard::given(true, case, played, best).map(risky);
    }
    let Some((ruling, kept)) = ruling.and_then(|ruling| ruling.judging(played)) else {
        return Hazard::of(case, played, best).map(risky);
    };
    if let Some(label) = ruling.label(kept) {
        return Some((label.into(), None));
    }
    // A broken formation costs a person more than it costs an AI. And at a poor chance, even a grave risk loses little.
    let is_costly = ruling.is_slip(kept) || ruling.fine_loss(kept) >= Label::Blunder.least_loss();
    let may_be_broken = kept < ruling.top() && breaks_formation(&case.board, played);
    let hazard = (!ruling.is_exact && (is_costly || may_be_broken)).then(|| Hazard::of(case, played, best));
    let hazard = hazard.flatten().filter(|hazard| is_costly || hazard.breaks_formation);
    hazard.map(risky).or(ruling.is_slip(kept).then_some((Kind::Slip, None)))
}

/// A slip is a wrong answer only where a slip is what was played.
fn alternatives(case: &Case, ruling: Option<&Assessment>, best: Direction, played: Kind) -> Vec<Alternative> {
    let alternative = |(direction, _): (Direction, _)| {
        let value = ruling.and_then(|ruling| ruling.value_of(direction));
        let is_right = match charge(case, ruling, direction, best) {
            Some((kind, _)) => kind == Kind::Slip && played != Kind::Slip,
            None => value.is_some() || ruling.is_none(),
        };
        Alternative { direction, value, is_right }
    };
    let mut all = Vec::from_iter(case.board.legal_moves().map(alternative));
    all.sort_by(|a, b| b.value.unwrap_or(-1.0).total_cmp(&a.value.unwrap_or(-1.0)));
    all.sort_by_key(|alternative| (alternative.direction != best, !alternative.is_right));
    all
}
