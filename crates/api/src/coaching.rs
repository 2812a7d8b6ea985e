//! The requests for hints and review.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use twenty48_ai::{Offer, Recipe, Stop, player_seed};
use twenty48_coach::{
    self as coach, Coach, Fault, Finding, Lead, Level, NewTiles, Phrase, Report, Tally, Terms, fitting_level,
};
use twenty48_game::{Direction, Game};

use crate::{
    Engine, Error,
    position::{Advance, Position, Trail},
    steps::{self, decoded},
    thinking::{MAX_THINKING, Think},
};

/// A reply comes after the batch of moves that passes this.
const REVIEW_TIME: Duration = Duration::from_millis(80);

#[derive(Deserialize, TS)]
pub(crate) struct Question {
    think: Think,
    level: Level,
}

/// A coach, and what the page must know of its player.
struct Coaching {
    game: Game,
    coach: Coach,
    note: Option<String>,
    offer: Option<Offer>,
}

impl Question {
    fn check(&self, engine: &Engine, is_single_threaded: bool) -> Result<Coaching, Error> {
        if !self.think.settings.is_empty() {
            return Err(Error::invalid("the coach keeps to the default settings, which bound its time"));
        }
        let (game, recipe) = self.think.check(engine)?;
        let note = recipe.note();
        let offer = Offer::awaited_by(&recipe, &engine.adviser.machine);
        let terms = Terms { level: self.level, goal: None };
        let coach = Coach::new(Recipe { is_single_threaded, ..recipe }, terms, engine.adviser.clone());
        // A model's chances need no network.
        Ok(Coaching { game, note: note.filter(|_| coach.level == Level::Best), offer, coach })
    }
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Hint {
    #[serde(flatten)]
    hint: coach::Hint,
    /// Whose chances they are, or why there are none.
    footnote: Phrase,
    /// The ranks that may spawn.
    new_tiles: Vec<u8>,
    note: Option<String>,
    /// For the table that a stand-in lacks.
    offer: Option<Offer>,
}

pub(crate) fn hint(question: Question, engine: &Engine, abandoned: Stop) -> Result<Hint, Error> {
    let Coaching { game, coach, note, offer } = question.check(engine, false)?;
    let _seat = engine.take_seat()?;
    let stop = engine.stop_after(MAX_THINKING, abandoned);
    let hint = coach.hint(game.board(), Lead::Coach, player_seed(&game), &stop)?.with_risks(&coach);
    Ok(Hint {
        footnote: hint.footnote(),
        new_tiles: game.rules().odds().tiles().map(|(rank, _)| rank).collect(),
        note: note.filter(|_| !hint.is_exact),
        offer,
        hint,
    })
}

/// How play might go on from a move.
#[derive(Deserialize, TS)]
pub(crate) struct Line {
    question: Question,
    #[ts(type = "Direction")]
    first: Direction,
}

pub(crate) fn line(
    Line { question, first }: Line,
    engine: &Engine,
    abandoned: Stop,
) -> Result<Vec<Advance>, Error> {
    let Coaching { mut game, coach, .. } = question.check(engine, false)?;
    let _seat = engine.take_seat()?;
    let line = coach.line(game.board(), first, abandoned)?;
    let advance = |step| {
        let mut trail = Trail::new(game);
        trail.replay(step)?;
        game = trail.game;
        Ok(trail.finish())
    };
    line.into_iter().map(advance).collect()
}

pub(crate) fn new_tiles(
    Line { question, first }: Line,
    engine: &Engine,
    abandoned: Stop,
) -> Result<Option<NewTiles>, Error> {
    let Coaching { game, coach, .. } = question.check(engine, false)?;
    let _seat = engine.take_seat()?;
    Ok(coach.rate_new_tiles(game.board(), first, &engine.stop_after(MAX_THINKING, abandoned)))
}

/// The level that fits a game.
#[derive(Deserialize, TS)]
pub(crate) struct Fit {
    position: Position,
    /// Its first moves will do.
    steps: String,
    end: Position,
}

pub(crate) fn fit(Fit { position, steps, end }: &Fit, engine: &Engine) -> Result<Level, Error> {
    let _seat = engine.take_seat()?;
    Ok(fitting_level(position.game()?, &decoded(steps)?, end.game()?.board(), &engine.adviser))
}

/// Judge as many of `steps` as there is time for.
#[derive(Deserialize, TS)]
pub(crate) struct Review {
    question: Question,
    steps: String,
    /// For a warning, which has the time to take as much care as a hint.
    thorough: bool,
    /// As the last reply gave it.
    #[ts(type = "unknown")]
    tally: Option<Box<Tally>>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Verdict {
    #[ts(type = "Direction")]
    played: Direction,
    remark: Phrase,
    fault: Option<Box<Fault>>,
    bad_luck: Option<Finding>,
}

impl From<coach::Verdict> for Verdict {
    fn from(verdict: coach::Verdict) -> Self {
        Self {
            played: verdict.step.direction,
            remark: verdict.remark(),
            fault: verdict.fault,
            bad_luck: verdict.bad_luck.map(|luck| luck.finding),
        }
    }
}

/// The verdicts on some moves, and how the review stands after them.
#[derive(Serialize, TS)]
pub(crate) struct Reviewed {
    verdicts: Vec<Verdict>,
    /// The numbers of the faults among them that the AI made or advised.
    aided: Vec<u64>,
    position: Position,
    #[ts(type = "unknown")]
    tally: Tally,
    report: Report,
    note: Option<String>,
    offer: Option<Offer>,
}

pub(crate) fn review(request: Review, engine: &Engine, abandoned: Stop) -> Result<Reviewed, Error> {
    let Coaching { mut game, mut coach, note, offer } = request.question.check(engine, true)?;
    let _seat = engine.take_seat()?;
    coach.examines_every_move = request.thorough;
    let is_due = engine.stop_after(REVIEW_TIME, abandoned);
    let mut verdicts = Vec::new();
    for batch in decoded(&request.steps)?.chunks(coach.batch()) {
        verdicts.extend(coach.review(&mut game, batch, abandoned)?);
        if is_due() {
            break;
        }
    }
    let mut tally = *request.tally.unwrap_or_default();
    verdicts.iter().for_each(|verdict| tally.add(verdict));
    let is_aided = steps::decode(&request.steps).map(|step| step.is_ok_and(|(_, help)| help.ai));
    let aided = verdicts.iter().zip(is_aided).filter(|&(_, is_aided)| is_aided);
    Ok(Reviewed {
        aided: aided.filter_map(|(verdict, _)| Some(verdict.fault.as_ref()?.finding.number)).collect(),
        verdicts: verdicts.into_iter().map(Verdict::from).collect(),
        position: Position::of(&game),
        report: Report::new(&tally, &coach),
        tally,
        note,
        offer,
    })
}
