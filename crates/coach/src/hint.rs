//! What each move of a board would bring, in terms that people use.

use std::rc::Rc;

use serde::{Serialize, Serializer};
use ts_rs::TS;
use twenty48_ai::{Decision, Exact, Scale, SetupError, Stop};
use twenty48_game::{Board, Direction, Slid};
use twenty48_tables::Problem;

use crate::{
    Coach, Figures, Hazard, Kind, Label, Level, Phrase, Reason,
    assessment::{Assessment, Goal},
    hazard::breaks_formation,
    judge::{Care, Case},
    phrase::say,
    reason::{Contrast, describe},
    risk::Risks,
    ruling::charge,
    words::{table_offer, whose_chances},
};

const RISK_MOVES: u8 = 8;
/// Some 15 ms of work.
const RISK_BOARDS: u32 = 20_000;

/// Whose choice a hint puts first.
#[derive(Clone, Copy, PartialEq)]
pub enum Lead {
    Coach,
    /// The coach's player, if the user chose it.
    Player,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Hint {
    /// The legal moves, best first.
    pub moves: Vec<Advice>,
    /// Empty when no move is legal.
    pub headline: Phrase,
    #[serde(skip)]
    pub level: Level,
    /// The tile that the chances refer to, if there are any.
    pub goal: Option<u64>,
    /// Whether the chances, or the points, come from a complete table.
    pub is_exact: bool,
    /// The moves that each risk looks ahead. It is 0 until [`Hint::with_risks`].
    pub risk_moves: u8,
    /// The table that would give the chances which are missing.
    #[serde(skip)]
    pub missing_table: Option<Problem>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Advice {
    #[ts(type = "Direction")]
    pub direction: Direction,
    /// The afterstate.
    #[serde(serialize_with = "serialize_ranks")]
    #[serde(rename = "cells")]
    #[ts(type = "Array<number>")]
    pub afterstate: Slid,
    /// To come, with perfect play. `None` where no judge has been checked, as are the chance, the loss and the label.
    pub points: Option<f64>,
    pub chance: Option<f64>,
    #[serde(skip)]
    pub loss: Option<f64>,
    #[serde(skip)]
    pub breaks_formation: bool,
    pub risk: f64,
    /// In a word or three. Empty for a move of which nothing is known.
    pub verdict: Phrase,
    /// Whether it has a label, is risky or breaks the formation.
    pub is_faulted: bool,
    pub label: Option<Label>,
    /// For the best move, and for each that is faulted.
    pub reason: Option<Reason>,
}

fn serialize_ranks<S: Serializer>(slid: &Slid, serializer: S) -> Result<S::Ok, S::Error> {
    slid.board.ranks().serialize(serializer)
}

impl Coach {
    /// A hint's first move, without the rest of it. `seed` is for the player's own randomness.
    pub fn advise(
        &self,
        board: &Board,
        lead: Lead,
        seed: u64,
        stop: Stop,
    ) -> Result<Option<Direction>, SetupError> {
        let case = Case { seed, ..self.case(board, stop) };
        match lead {
            Lead::Coach => self.best_move(&case, Care::Full),
            Lead::Player => Ok(case.decide(&self.player)?.best()),
        }
    }

    pub fn hint(&self, board: &Board, lead: Lead, seed: u64, stop: Stop) -> Result<Hint, SetupError> {
        self.hint_for(&Case { seed, ..self.case(board, stop) }, lead)
    }

    /// With the values of an endgame's table that it follows, or else the player's own.
    pub fn hint_with_values(
        &self,
        board: &Board,
        lead: Lead,
        seed: u64,
        stop: Stop,
    ) -> Result<(Hint, Decision), SetupError> {
        let case = Case { seed, ..self.case(board, stop) };
        let hint = self.hint_for(&case, lead)?;
        let values = match hint.chances().filter(|_| lead == Lead::Coach && case.cells().is_some()) {
            Some(chances) => chances,
            None => Rc::unwrap_or_clone(case.decide(&self.player)?),
        };
        Ok((hint, values))
    }

    fn hint_for(&self, case: &Case, lead: Lead) -> Result<Hint, SetupError> {
        let (board, goal) = (&case.board, self.goal(case));
        let assessment = self.examine(case, goal).filter(|assessment| assessment.best().is_some());
        let follows_player = lead == Lead::Player || assessment.is_none();
        let values = follows_player.then(|| case.decide(&self.player)).transpose()?;

        let players_order = values.iter().flat_map(|values| &values.moves);
        let judges_order = assessment.iter().filter(|_| !follows_player).flat_map(|judged| &judged.moves);
        let mut order = Vec::from_iter(judges_order.chain(players_order).map(|rated| rated.direction));
        order.extend(board.legal_moves().map(|(direction, _)| direction));
        let mut slides = Vec::from_iter(board.legal_moves());
        slides.sort_by_key(|(direction, _)| order.iter().position(|ranked| ranked == direction));

        let best = assessment.as_ref().and_then(Assessment::best).or(order.first().copied());
        let advise = |slide| Some(advice(case, assessment.as_ref(), slide, best?));
        let mut moves: Vec<_> = slides.into_iter().filter_map(advise).collect();
        praise_best(case, &mut moves, best);
        let is_answered = assessment.as_ref().is_some_and(|judged| judged.goal != Goal::Points);
        Ok(Hint {
            headline: headline(&moves, assessment.as_ref()),
            moves,
            level: self.level,
            goal: assessment.as_ref().and_then(|judged| judged.goal.tile()),
            is_exact: assessment.as_ref().is_some_and(|judged| judged.is_exact),
            risk_moves: 0,
            missing_table: self.missing_table(case, goal).filter(|_| !is_answered),
        })
    }
}

fn advice(case: &Case, assessment: Option<&Assessment>, slide: (Direction, Slid), best: Direction) -> Advice {
    let (direction, afterstate) = slide;
    let judged = assessment.and_then(|assessment| assessment.judging(direction));
    let kept_if = |is_chance| {
        judged.filter(|(judged, _)| judged.goal.rank().is_some() == is_chance).map(|(_, kept)| kept)
    };
    let charge = charge(case, assessment, direction, best);
    let verdict = match charge {
        _ if direction == best => say!("verdict-best"),
        Some((_, Some(Hazard { breaks_formation: true, .. }))) => say!("verdict-breaks"),
        Some((kind, _)) => kind.title(),
        None if judged.is_some_and(|(judged, kept)| judged.is_sound(kept)) => say!("verdict-good"),
        None => Phrase::NOTHING,
    };
    let is_faulted = charge.is_some_and(|(kind, _)| kind != Kind::Slip);
    Advice {
        direction,
        afterstate,
        chance: kept_if(true),
        points: kept_if(false),
        loss: judged.map(|(judged, kept)| judged.loss(judged.top(), kept)),
        label: judged.and_then(|(judged, kept)| judged.label(kept)),
        breaks_formation: assessment.is_some_and(|judged| judged.bars(direction))
            || breaks_formation(&case.board, direction),
        risk: 0.0,
        verdict,
        is_faulted,
        reason: is_faulted.then(|| Contrast::new(&case.board, &case.odds, direction, best).fault),
    }
}

/// The best move is set against the first that is faulted. So is any sound move that a player puts before it.
fn praise_best(case: &Case, moves: &mut [Advice], best: Option<Direction>) {
    let faulted = moves.iter().find(|advice| advice.reason.is_some()).map(|advice| advice.direction);
    let praised = moves.first().filter(|first| first.reason.is_none()).map(|first| first.direction).or(best);
    if let Some(advice) = moves.iter_mut().find(|advice| Some(advice.direction) == praised) {
        advice.reason = Some(match faulted.filter(|_| best == praised) {
            Some(bad) => Contrast::new(&case.board, &case.odds, bad, advice.direction).merit,
            None => describe(&case.board, advice.direction),
        });
    }
}

fn headline(moves: &[Advice], assessment: Option<&Assessment>) -> Phrase {
    let Some(first) = moves.first() else { return Phrase::NOTHING };
    let breaking = moves[1..].iter().find(|advice| advice.breaks_formation && !first.breaks_formation);
    let Some((assessment, best)) = assessment.and_then(|assessment| Some((assessment, assessment.best()?)))
    else {
        let way = first.direction;
        return match breaking {
            Some(bad) => say!("choice-other-breaks", way, other = bad.direction),
            None => say!("choice", way),
        };
    };
    // A player that the user named may prefer a move that the judge does not.
    let kept = assessment.value_of(first.direction).filter(|&kept| assessment.label(kept).is_none());
    let (best, top) = kept.map_or((best, assessment.top()), |kept| (first.direction, kept));
    let figures = |value| Figures { best: top, ..assessment.figures(value) };
    let keeping = figures(top).keeping(best);
    let labelled = assessment.moves.iter().find(|rated| assessment.label(rated.value).is_some());
    let is_sound = |advice: &Advice| {
        !advice.is_faulted
            && assessment.value_of(advice.direction).is_some_and(|kept| assessment.is_sound(kept))
    };
    match (labelled, breaking.filter(|bad| bad.reason.is_some())) {
        (Some(bad), _) => figures(bad.value).contrast(best, bad.direction),
        (_, Some(bad)) => say!("keeping-other-breaks", keeping, other = bad.direction),
        _ if moves.len() == 1 => say!("keeping-only-move", keeping),
        _ if assessment.is_hopeless() => say!("keeping-hopeless", keeping),
        _ if moves.iter().all(is_sound) => say!("keeping-all-sound", keeping),
        _ => say!("whole-sentence", clause = keeping),
    }
}

impl Hint {
    /// They can take longer than all the rest.
    pub fn with_risks(mut self, coach: &Coach) -> Self {
        let slides: Vec<_> = self.moves.iter().map(|advice| advice.afterstate.board).collect();
        let risks = Risks::after(&slides, coach.player.rules.odds(), RISK_MOVES, RISK_BOARDS);
        self.moves.iter_mut().zip(risks.chances).for_each(|(advice, risk)| advice.risk = risk);
        Self { risk_moves: risks.moves, ..self }
    }

    /// A table's chances, as the decision of a player that follows it.
    fn chances(&self) -> Option<Decision> {
        let goal = self.goal.filter(|_| self.is_exact)?.ilog2() as u8;
        let barred =
            self.moves.iter().filter(|advice| advice.chance.is_none()).map(|advice| advice.direction);
        Some(Decision {
            scale: Some(Scale::Chance),
            exact: Some(Exact { goal: Some(goal), barred: barred.collect() }),
            ..Decision::new(
                self.moves.iter().map(|advice| (advice.direction, advice.chance.unwrap_or(0.0))),
                0,
            )
        })
    }

    /// Whose chances they are, or why there are none.
    pub fn footnote(&self) -> Phrase {
        let whose = whose_chances(self.level);
        let source = match self.goal {
            _ if self.is_exact => say!("figures-exact"),
            Some(_) if self.moves.iter().all(|advice| advice.chance.is_some()) => whose,
            Some(_) => whose.followed_by(say!("figures-missing")),
            None => say!("figures-none"),
        };
        self.missing_table.and_then(table_offer).into_iter().fold(source, Phrase::followed_by)
    }
}
