//! A review for scripts. `docs/coach.md` lists its fields.

use std::cell::RefCell;

use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::{Value, json};
use twenty48_game::{Board, Record, tile_value};

use crate::{BadLuck, Collapse, Endgame, Fault, Kind, Lesson, Review, Trend};

/// A list that is written once, an entry at a time: as one tree, a long game's would take gigabytes.
pub fn list(entries: impl Iterator<Item: Serialize>) -> impl Serialize {
    List(RefCell::new(entries))
}

struct List<Entries>(RefCell<Entries>);

impl<Entries: Iterator<Item: Serialize>> Serialize for List<Entries> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&mut *self.0.borrow_mut())
    }
}

pub struct GameJson<'a> {
    pub record: &'a Record,
    pub review: &'a Review,
}

impl Serialize for GameJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { record, review } = *self;
        let (end, milliseconds) = (record.end(), record.milliseconds());
        let Review { verdicts, tally, report } = review;
        let goal =
            verdicts.first().and_then(|first| first.trend?.goal.tile().or_else(|| first.figures?.goal));
        let habits = report.habits.iter().map(|lesson| habit(lesson, json!(lesson.examples)));
        let timed = |fault| mistake(fault, milliseconds);
        let risky_moves = review.faults(&[Kind::Risky]).into_iter().filter_map(risky_move);

        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("moves", &end.moves())?;
        fields.serialize_entry("score", &end.score())?;
        fields.serialize_entry("final_board", &end.board().rows())?;
        fields.serialize_entry("level", &report.level)?;
        fields.serialize_entry("goal", &goal)?;
        fields.serialize_entry("accuracy", &report.accuracy)?;
        fields.serialize_entry("judged_moves", &tally.accuracy().choices)?;
        fields.serialize_entry("unjudged_moves", &tally.unjudged_moves)?;
        fields.serialize_entry("reviewed_moves", &tally.moves)?;
        fields.serialize_entry("exact", &(tally.moves > 0 && tally.exact_moves == tally.moves))?;
        fields.serialize_entry("exact_moves", &tally.exact_moves)?;
        fields.serialize_entry("turning_point", &report.turning_point.as_ref().map(|point| point.number))?;
        fields.serialize_entry("habits", &list(habits))?;
        fields.serialize_entry("collapse", &report.collapse.as_ref().map(collapse))?;
        fields.serialize_entry("endgames", &list(report.endgames.iter().map(endgame)))?;
        fields.serialize_entry("mistakes", &list(review.mistakes().into_iter().map(timed)))?;
        fields.serialize_entry("slips", &list(review.faults(&[Kind::Slip]).into_iter().map(timed)))?;
        fields.serialize_entry("risky_moves", &list(risky_moves))?;
        fields.serialize_entry("bad_luck", &list(review.bad_luck().into_iter().map(bad_luck)))?;
        fields.serialize_entry("splits", &record.splits())?;
        fields.serialize_entry("chances", &each_move(review, |trend| trend.height))?;
        fields.serialize_entry("skill", &each_move(review, |trend| trend.skill))?;
        fields.serialize_entry("luck", &each_move(review, |trend| trend.luck))?;
        fields.end()
    }
}

/// Empty for a game without chances.
fn each_move(review: &Review, part: fn(Trend) -> f64) -> impl Serialize {
    let has_chances = review.tally.columns.goals.iter().any(|goal| goal.tile().is_some());
    list(review.verdicts.iter().filter(move |_| has_chances).map(move |verdict| {
        let trend = verdict.trend.filter(|_| verdict.figures.is_some() || !verdict.has_choice)?;
        Some((part(trend) * 1e4).round() / 1e4)
    }))
}

fn collapse(Collapse { number, moves, .. }: &Collapse) -> Value {
    let others = Vec::from_iter(moves.iter().filter(|&other| other != number));
    json!({ "first_move": moves[0], "move": number, "other_moves": others })
}

pub fn habit(Lesson { habit, title, advice, count, cost, .. }: &Lesson, examples: Value) -> Value {
    let [title, advice] = [title, advice].map(ToString::to_string);
    json!({ "name": habit, "title": title, "advice": advice, "count": count, "cost": cost, "examples": examples })
}

fn endgame(Endgame { tile, is_made, first_move, last_move, accuracy, mistakes, .. }: &Endgame) -> Value {
    json!({
        "tile": tile, "made": is_made, "first_move": first_move, "last_move": last_move, "accuracy": accuracy,
        "mistakes": mistakes,
    })
}

fn mistake(fault: &Fault, milliseconds: &[Option<u32>]) -> Value {
    let Fault { finding, board, played, best, label, figures, reason, merit, habit, .. } = fault;
    let chances = figures.filter(|figures| figures.goal.is_some());
    let points = figures.filter(|figures| figures.goal.is_none());
    json!({
        "move": finding.number, "played": played, "best": best, "loss": finding.loss, "label": label,
        "reason": reason.text.to_string(), "best_reason": merit.text.to_string(), "habit": habit,
        "tiles": Vec::from_iter(reason.cells.iter().map(|&cell| place(board, cell))),
        "board": board.rows(), "milliseconds": milliseconds.get(finding.moves_made as usize),
        "exact": fault.is_exact, "goal": fault.goal,
        "chance_best": chances.map(|chances| chances.best), "chance_played": chances.map(|chances| chances.played),
        "value_best": points.map(|points| points.best), "value_played": points.map(|points| points.played),
    })
}

fn risky_move(Fault { finding, board, played, best, hazard, reason, habit, .. }: &Fault) -> Option<Value> {
    let hazard = hazard.as_ref()?;
    Some(json!({
        "move": finding.number, "played": played, "safest": best, "risk": hazard.risk, "least_risk": hazard.better_risk,
        "risk_moves": hazard.risk_moves, "breaks_formation": hazard.breaks_formation, "reason": reason.text.to_string(),
        "habit": habit, "board": board.rows(),
    }))
}

fn bad_luck(BadLuck { finding, board, cell, chance }: &BadLuck) -> Value {
    let [row, column] = place(board, *cell);
    json!({
        "move": finding.number, "tile": tile_value(board.ranks()[*cell]), "row": row, "column": column,
        "loss": finding.loss, "chance": chance, "board": board.rows(),
    })
}

/// The row and the column, counted from 1.
fn place(board: &Board, cell: usize) -> [usize; 2] {
    [cell / board.size().columns() + 1, cell % board.size().columns() + 1]
}
