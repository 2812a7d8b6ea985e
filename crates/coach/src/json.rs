//! A review for scripts. `docs/coach.md` lists its fields.

use std::io::{self, Write};

use serde_json::{Value, json};
use twenty48_game::{Board, Record, tile_value};

use crate::{BadLuck, Basis, Coach, Endgame, Gamble, Lesson, Mistake, Review};

pub struct GameJson<'a> {
    pub record: &'a Record,
    /// What each move took, where the replay has it.
    pub milliseconds: &'a [Option<u32>],
    pub review: &'a Review,
    pub coach: &'a Coach,
    /// The player whose values `evaluation` has.
    pub ai: &'a str,
    pub evaluation: &'a [f64],
}

impl GameJson<'_> {
    /// `more_fields` is JSON that goes into the object, with a comma in front.
    pub fn write(&self, out: &mut dyn Write, more_fields: &str) -> io::Result<()> {
        let (review, lessons, end) = (self.review, &self.review.lessons, self.record.end());
        let endgame = |Endgame { tile, is_made, first_move, last_move, accuracy, mistakes }: &Endgame| {
            json!({
                "tile": tile, "made": is_made, "first_move": first_move, "last_move": last_move, "accuracy": accuracy,
                "mistakes": mistakes,
            })
        };
        let head = json!({
            "moves": end.moves(), "score": end.score(), "final_board": end.board().rows(),
            "level": lessons.level, "goal": self.coach.goal_on(self.record.start().board()),
            "accuracy": lessons.accuracy.unwrap_or(1.0), "judged_moves": review.tally.accuracy.choices, "reviewed_moves": review.tally.moves,
            "turning_point": lessons.turning_point.as_ref().map(|point| point.number),
            "habits": Vec::from_iter(lessons.habits.iter().map(|lesson| habit(lesson, json!(lesson.examples)))),
            "collapse": lessons.collapse.as_ref().map(|collapse| {
                json!({ "first_move": collapse.first_move, "move": collapse.number, "other_moves": collapse.folded })
            }),
            "endgames": Vec::from_iter(lessons.endgames.iter().map(endgame)),
            "ai": self.ai, "unit": self.coach.recipe.scale.unit(),
            "exact": review.tally.moves > 0 && review.tally.exact_moves == review.tally.moves, "exact_moves": review.tally.exact_moves,
        });
        // The lists are written an entry at a time: as one tree, a long game's would take gigabytes.
        write!(out, "{}{more_fields}", head.to_string().strip_suffix('}').expect("it is an object"))?;
        write_list(
            out,
            "mistakes",
            review.mistakes().into_iter().map(|made| {
                mistake(made, self.milliseconds.get(made.number as usize - 1).copied().flatten())
            }),
        )?;
        write_list(out, "bad_luck", review.bad_luck().into_iter().map(bad_luck))?;
        write_list(out, "risky_moves", review.gambles().into_iter().map(gamble))?;
        let rounded = |number: f64| json!((number * 1e4).round() / 1e4);
        let chanced = || review.verdicts.iter().filter(|_| lessons.basis == Basis::Chance);
        write_list(out, "chances", chanced().map(|verdict| rounded(verdict.height)))?;
        write_list(out, "skill", chanced().map(|verdict| rounded(verdict.skill)))?;
        write_list(out, "luck", chanced().map(|verdict| rounded(verdict.luck)))?;
        write_list(out, "evaluation", self.evaluation.iter().copied().map(rounded))?;
        writeln!(out, "}}")
    }
}

pub fn habit(Lesson { habit, title, advice, count, cost, .. }: &Lesson, examples: Value) -> Value {
    json!({ "name": habit, "title": title, "advice": advice, "count": count, "cost": cost, "examples": examples })
}

fn mistake(mistake: &Mistake, milliseconds: Option<u32>) -> Value {
    let Mistake { number, board, played, best, loss, label, figures, reason, merit, habit, .. } = mistake;
    let (chances, points) = (figures.goal.map(|_| figures), figures.goal.is_none().then_some(figures));
    json!({
        "move": number, "played": played, "best": best, "loss": loss, "label": label, "reason": reason.text,
        "best_reason": merit.text, "habit": habit, "tiles": Vec::from_iter(reason.cells.iter().map(|&cell| place(board, cell))),
        "board": board.rows(), "exact": figures.is_exact, "goal": figures.goal, "milliseconds": milliseconds,
        "chance_best": chances.map(|chances| chances.best), "chance_played": chances.map(|chances| chances.played),
        "value_best": points.map(|points| points.best), "value_played": points.map(|points| points.played),
    })
}

fn bad_luck(BadLuck { number, board, cell, loss, chance, .. }: &BadLuck) -> Value {
    let [row, column] = place(board, *cell);
    json!({
        "move": number, "tile": tile_value(board.ranks()[*cell]), "row": row, "column": column, "loss": loss,
        "chance": chance, "board": board.rows(),
    })
}

fn gamble(Gamble { number, board, played, safest, risk, least_risk, risk_moves, .. }: &Gamble) -> Value {
    json!({
        "move": number, "played": played, "safest": safest, "risk": risk, "least_risk": least_risk,
        "risk_moves": risk_moves, "board": board.rows(),
    })
}

/// The row and the column, counted from 1.
fn place(board: &Board, cell: usize) -> [usize; 2] {
    [cell / board.size().columns() + 1, cell % board.size().columns() + 1]
}

fn write_list(out: &mut dyn Write, name: &str, entries: impl Iterator<Item = Value>) -> io::Result<()> {
    write!(out, ",\"{name}\":[")?;
    for (index, entry) in entries.enumerate() {
        write!(out, "{}{entry}", if index == 0 { "" } else { "," })?;
    }
    write!(out, "]")
}
