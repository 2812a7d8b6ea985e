//! The requests for hints, review and import.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use serde::Deserialize;
use serde_json::{Value, json};
use twenty48_ai::Recipe;
use twenty48_coach::{Advice, Coach, Hint, Verdict, accuracy, import::Imported};

use crate::{
    Error,
    position::Position,
    steps,
    thinking::{Consulted, Think, Thinkers},
    whole_game::WholeGame,
};

/// A reply comes after the batch of moves that passes this.
const REVIEW_TIME: Duration = Duration::from_millis(80);

pub(crate) fn import(file: &[u8]) -> Result<Value, Error> {
    let Imported { record, fault, note } = twenty48_coach::import::read(file)?;
    Ok(json!({ "record": WholeGame::of(&record), "fault": fault, "note": note }))
}

pub(crate) fn hint(
    thinkers: &Thinkers,
    request: &Think,
    abandoned: &(dyn Fn() -> bool + Sync),
) -> Result<Value, Error> {
    let game = request.position.game()?;
    let Consulted { decision, note, value_of_losing, promises_points, .. } =
        thinkers.think(request, abandoned)?;
    let hint = Hint::new(game.board(), game.rules().odds(), &decision, value_of_losing);
    let advice = |Advice { direction, value, slid, risk, loss, fault }: Advice| {
        let (points, (label, reason)) = (promises_points.then_some(value), fault.unzip());
        json!({
            "direction": direction, "cells": slid.board.ranks(), "points": points, "risk": risk, "loss": loss,
            "label": label, "reason": reason,
        })
    };
    Ok(json!({
        "moves": hint.moves.into_iter().map(advice).collect::<Vec<_>>(),
        "riskMoves": hint.risk_moves,
        "newTiles": game.rules().odds().tiles().map(|(rank, _)| rank).collect::<Vec<_>>(),
        "note": note,
    }))
}

/// Judge as many of `steps` as there is time for.
#[derive(Deserialize)]
pub(crate) struct ReviewRequest {
    think: Think,
    steps: String,
    /// The total loss and the number of choices so far, as the last reply gave them.
    tally: (f64, u32),
}

/// Keeps the last coach, whose players take long to build.
#[derive(Default)]
pub(crate) struct Coaches(Mutex<Option<Arc<Coach>>>);

impl Coaches {
    pub fn review(
        &self,
        thinkers: &Thinkers,
        request: &ReviewRequest,
        abandoned: &(dyn Fn() -> bool + Sync),
    ) -> Result<Value, Error> {
        if !request.think.settings.is_empty() {
            return Err(Error::invalid("a review keeps to the default settings, which bound its time"));
        }
        let mut game = request.think.position.game()?;
        let steps =
            steps::decode(&request.steps).map(|step| Ok(step?.0)).collect::<Result<Vec<_>, Error>>()?;
        let (recipe, note) = thinkers.recipe(&request.think, *game.rules())?;
        let (_seat, coach) = (thinkers.take_seat()?, self.coach_for(recipe, thinkers)?);

        let clock = thinkers.machine.clock;
        let (started, mut verdicts) = (clock(), Vec::new());
        for batch in steps.chunks(coach.batch()) {
            verdicts.extend(coach.review(&mut game, batch, abandoned)?);
            if clock() > started + REVIEW_TIME || abandoned() {
                break;
            }
        }
        let losses = || verdicts.iter().filter_map(|verdict| verdict.loss);
        let tally =
            (request.tally.0 + losses().sum::<f64>(), u64::from(request.tally.1) + losses().count() as u64);
        Ok(json!({
            "verdicts": verdicts.iter().map(describe).collect::<Vec<_>>(),
            "position": Position::of(&game),
            "tally": tally,
            "accuracy": accuracy(tally.0, tally.1),
            "unit": coach.recipe().kind.unit,
            "promisesPoints": coach.recipe().promises_points(),
            "note": note,
        }))
    }

    fn coach_for(&self, recipe: Recipe, thinkers: &Thinkers) -> Result<Arc<Coach>, Error> {
        let mut last = self.0.lock().expect("no thread panics with the lock");
        match &*last {
            Some(coach) if *coach.recipe() == recipe => Ok(coach.clone()),
            _ => Ok(last.insert(Coach::new(recipe, None, &thinkers.machine)?.into()).clone()),
        }
    }
}

fn describe(Verdict { played, best, prospects, loss, mistake, bad_luck }: &Verdict) -> Value {
    let mut verdict = json!({ "played": played, "best": best, "prospects": prospects, "loss": loss });
    if let Some(mistake) = mistake {
        verdict["mistake"] =
            json!({ "cells": mistake.board.ranks(), "label": mistake.label, "reason": mistake.reason });
    }
    if let Some(luck) = bad_luck {
        verdict["badLuck"] = json!({ "cells": luck.board.ranks(), "cell": luck.spawn.cell, "loss": luck.loss, "chance": luck.chance });
    }
    verdict
}
