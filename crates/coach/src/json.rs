//! A review for scripts. `docs/coach.md` lists its fields.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use twenty48_game::{Board, Record, tile_value};

use crate::{BadLuck, Endgame, Fault, Kind, Lesson, Level, Review, Trend, Verdict};

/// A list that is written an entry at a time: as one tree, a long game's would take gigabytes.
struct List<'a>(Box<dyn Fn() -> Box<dyn Iterator<Item = Value> + 'a> + 'a>);

impl<'a> List<'a> {
    fn of<Entries: Iterator<Item = Value> + 'a>(entries: impl Fn() -> Entries + 'a) -> Self {
        Self(Box::new(move || Box::new(entries())))
    }
}

impl Serialize for List<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

#[derive(Serialize)]
pub struct GameJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<&'a str>,
    moves: u64,
    score: u64,
    final_board: Vec<Vec<u64>>,
    level: Level,
    goal: Option<u64>,
    accuracy: Option<f64>,
    judged_moves: u64,
    unjudged_moves: u64,
    reviewed_moves: u64,
    exact: bool,
    exact_moves: u64,
    turning_point: Option<u64>,
    habits: Vec<Value>,
    collapse: Option<Value>,
    endgames: Vec<Value>,
    mistakes: List<'a>,
    slips: List<'a>,
    risky_moves: List<'a>,
    bad_luck: List<'a>,
    chances: List<'a>,
    skill: List<'a>,
    luck: List<'a>,
}

impl<'a> GameJson<'a> {
    /// `milliseconds` is what each move took, where the replay has it.
    pub fn new(record: &Record, milliseconds: &'a [Option<u32>], review: &'a Review) -> Self {
        let (report, tally, end) = (&review.report, &review.tally, record.end());
        let timed = move |fault: &Fault| {
            mistake(fault, milliseconds.get(fault.finding.moves_made as usize).copied().flatten())
        };
        let has_chances = tally.columns.goals.iter().any(|goal| goal.tile().is_some());
        let each_move = |part: fn(Trend) -> f64| {
            let rounded = move |trend| (part(trend) * 1e4).round() / 1e4;
            let trend = |verdict: &Verdict| {
                verdict.trend.filter(|_| verdict.figures.is_some() || !verdict.has_choice)
            };
            let verdicts = move || review.verdicts.iter().filter(move |_| has_chances);
            List::of(move || verdicts().map(move |verdict| json!(trend(verdict).map(rounded))))
        };
        let first = review.verdicts.first();
        Self {
            file: None,
            moves: end.moves(),
            score: end.score(),
            final_board: end.board().rows(),
            level: report.level,
            goal: first.and_then(|verdict| verdict.trend?.goal.tile().or_else(|| verdict.figures?.goal)),
            accuracy: report.accuracy,
            judged_moves: tally.accuracy().choices,
            unjudged_moves: tally.unjudged_moves,
            reviewed_moves: tally.moves,
            exact: tally.moves > 0 && tally.exact_moves == tally.moves,
            exact_moves: tally.exact_moves,
            turning_point: report.turning_point.as_ref().map(|point| point.number),
            habits: report.habits.iter().map(|lesson| habit(lesson, json!(lesson.examples))).collect(),
            collapse: report.collapse.as_ref().map(|collapse| {
                let others =
                    Vec::from_iter(collapse.moves.iter().filter(|&&number| number != collapse.number));
                json!({ "first_move": collapse.moves[0], "move": collapse.number, "other_moves": others })
            }),
            endgames: report.endgames.iter().map(endgame).collect(),
            mistakes: List::of(move || review.mistakes().into_iter().map(timed)),
            slips: List::of(move || review.faults(&[Kind::Slip]).into_iter().map(timed)),
            risky_moves: List::of(|| review.faults(&[Kind::Risky]).into_iter().filter_map(risky_move)),
            bad_luck: List::of(|| review.bad_luck().into_iter().map(bad_luck)),
            chances: each_move(|trend| trend.height),
            skill: each_move(|trend| trend.skill),
            luck: each_move(|trend| trend.luck),
        }
    }
}

pub fn habit(Lesson { habit, title, advice, count, cost, .. }: &Lesson, examples: Value) -> Value {
    json!({ "name": habit, "title": title, "advice": advice, "count": count, "cost": cost, "examples": examples })
}

fn endgame(Endgame { tile, is_made, first_move, last_move, accuracy, mistakes, .. }: &Endgame) -> Value {
    json!({
        "tile": tile, "made": is_made, "first_move": first_move, "last_move": last_move, "accuracy": accuracy,
        "mistakes": mistakes,
    })
}

fn mistake(fault: &Fault, milliseconds: Option<u32>) -> Value {
    let Fault { finding, board, played, best, label, figures, reason, merit, habit, .. } = fault;
    let chances = figures.filter(|figures| figures.goal.is_some());
    let points = figures.filter(|figures| figures.goal.is_none());
    json!({
        "move": finding.number, "played": played, "best": best, "loss": finding.loss, "label": label,
        "reason": reason.text, "best_reason": merit.text, "habit": habit,
        "tiles": Vec::from_iter(reason.cells.iter().map(|&cell| place(board, cell))),
        "board": board.rows(), "milliseconds": milliseconds,
        "exact": fault.is_exact, "goal": fault.goal,
        "chance_best": chances.map(|chances| chances.best), "chance_played": chances.map(|chances| chances.played),
        "value_best": points.map(|points| points.best), "value_played": points.map(|points| points.played),
    })
}

fn risky_move(Fault { finding, board, played, best, hazard, reason, habit, .. }: &Fault) -> Option<Value> {
    let hazard = hazard.as_ref()?;
    Some(json!({
        "move": finding.number, "played": played, "safest": best, "risk": hazard.risk, "least_risk": hazard.better_risk,
        "risk_moves": hazard.risk_moves, "breaks_formation": hazard.breaks_formation, "reason": reason.text,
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
