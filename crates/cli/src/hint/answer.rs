//! A hint, written out for people and for scripts.

use std::time::Duration;

use serde_json::{Value, json};
use twenty48_ai::{Decision, Endgame, MoveValue, Recipe, Scale, Unit};
use twenty48_coach::{Advice, Hint, exact_percent, percent};
use twenty48_game::{Board, Direction, Slid, tile_value};
use twenty48_tables::Problem;

use crate::output::{counted, draw, grouped};

pub struct Answer {
    pub board: Board,
    /// What was assumed in reading the board.
    pub note: Option<String>,
    pub recipe: Recipe,
    pub decision: Decision,
    /// From a table, whichever player decided.
    pub chances: Option<Decision>,
    pub time: Duration,
}

impl Answer {
    pub fn explain(&self) -> Hint {
        Hint::new(&self.recipe, &self.board, &self.decision)
    }

    /// The endgame of this board, if the network has not learnt it and no table has helped.
    pub fn missing_table(&self) -> Option<Problem> {
        let is_alone =
            self.recipe.network.is_some() && self.decision.guided.is_none() && self.chances.is_none();
        let unlearnt = Endgame::ALL.iter().filter(|endgame| is_alone && endgame.weight.is_none());
        let mut problems = unlearnt.filter_map(|endgame| endgame.problem(*self.recipe.rules.odds()));
        problems
            .find(|problem| problem.position_of(&self.board).is_some())
            .filter(|problem| !self.recipe.full_tables.contains(problem))
    }

    fn moves(&self) -> impl Iterator<Item = (&MoveValue, Slid)> {
        self.decision.moves.iter().filter_map(|choice| Some((choice, self.board.slide(choice.direction)?)))
    }

    fn goal(&self) -> Option<u64> {
        self.chances.as_ref()?.goal().map(tile_value)
    }

    fn chance(&self, direction: Direction) -> Option<f64> {
        self.chances.as_ref()?.value_of(direction)
    }

    fn is_barred(&self, direction: Direction) -> bool {
        self.chances.as_ref().unwrap_or(&self.decision).is_barred(direction)
    }

    /// Holds no timing, so that equal answers are equal text.
    pub fn json(&self) -> Value {
        let moves = self.moves().map(|(choice, afterstate)| {
            let MoveValue { direction, value } = *choice;
            json!({
                "direction": direction, "value": value, "chance": self.chance(direction),
                "breaks_formation": self.is_barred(direction), "gained": afterstate.gained, "board": afterstate.board.rows(),
            })
        });
        json!({
            "board": self.board.rows(),
            "note": self.note,
            "best": self.decision.best(),
            "unit": self.recipe.scale_of(&self.decision).unit(),
            "exact": self.decision.exact.is_some(),
            "guided": self.decision.guided.is_some(),
            "goal": self.goal(),
            "moves": moves.collect::<Vec<_>>(),
            "ai": self.recipe.name_of(&self.decision),
            "depth": self.decision.depth,
            "simulations": self.decision.simulations,
        })
    }

    /// [`Self::json`], with the coach's fields.
    pub fn explained_json(&self, hint: &Hint) -> Value {
        let mut answer = self.json();
        answer["risk_moves"] = hint.risk_moves.into();
        for (index, advice) in hint.moves.iter().enumerate() {
            let (label, reason) = advice.fault.clone().unzip();
            let fields = [
                ("risk", json!(advice.risk)),
                ("loss", json!(advice.loss)),
                ("label", json!(label)),
                ("reason", json!(reason)),
            ];
            fields.into_iter().for_each(|(name, value)| answer["moves"][index][name] = value);
        }
        answer
    }

    pub fn line(&self) -> String {
        format!("{}\t{}", self.decision.best().map_or("none", Direction::name), self.board)
    }

    pub fn report(&self, hint: &Hint) -> String {
        let mut lines = draw(&self.board);
        lines.push(String::new());
        let Some(best) = self.decision.best() else {
            let reason = if self.board.max_rank() == 0 { "the board is empty" } else { "the game is over" };
            lines.push(format!("No move is legal: {reason}."));
            return lines.join("\n");
        };
        lines.extend([format!("Best move: {best}"), String::new()]);
        lines.extend(results_side_by_side(hint));
        lines.push(String::new());
        lines.extend(self.table(hint));
        let mut effort = vec![self.recipe.name_of(&self.decision).to_string()];
        effort.extend(self.decision.depth.map(|depth| format!("depth {depth}")));
        effort.extend(
            self.decision.simulations.map(|games| format!("{} a move", counted(games, "simulation"))),
        );
        effort.extend(self.decision.guided.is_some().then(|| "guided by an exact table".into()));
        effort.push(format!("{:.1} ms", twenty48_arena::milliseconds(self.time)));
        lines.extend([String::new(), effort.join(", ")]);
        lines.join("\n")
    }

    fn table(&self, hint: &Hint) -> Vec<String> {
        let scale = self.recipe.scale_of(&self.decision);
        let values = match scale {
            Scale::PointsToCome if hint.is_exact => Some("exact points to come"),
            Scale::PointsToCome => Some("points to come"),
            Scale::Points => Some("points"),
            Scale::Safety | Scale::Order => Some("heuristic"),
            Scale::Chance => None,
        };
        let chances = self.goal().map(|goal| format!("exact chance of {goal}"));
        let headings = [values, chances.as_deref()];
        let columns = |cells: [&str; 2]| {
            let cell =
                |(heading, text): (Option<&str>, _)| Some(format!(" {text:>0$}", heading?.len().max(14)));
            headings.into_iter().zip(cells).filter_map(cell).collect::<String>()
        };
        let risk = format!("lost in {}", counted(hint.risk_moves.into(), "move"));
        let mut lines =
            vec![format!("  move {}  gains  {risk:>15}", columns(headings.map(Option::unwrap_or_default)))];
        for &Advice { direction, value, afterstate, risk, ref fault, .. } in &hint.moves {
            let is_rounded = scale.unit() == Unit::Points && value >= 1000.0 && !hint.is_exact;
            let value = if is_rounded { grouped(value) } else { format!("{value:.2}") };
            let chance = self
                .chance(direction)
                .filter(|_| !self.is_barred(direction))
                .map_or("-".into(), exact_percent);
            let remark = match fault {
                Some((label, reason)) => format!("  {}: {reason}", label.name()),
                None if self.is_barred(direction) => "  It breaks the formation.".into(),
                None => String::new(),
            };
            let (gained, risk) = (afterstate.gained, percent(risk));
            lines.push(format!(
                "  {direction:<5}{}  {gained:>5}  {risk:>15}{remark}",
                columns([&value, &chance])
            ));
        }
        lines
    }
}

/// The board after each move, as many abreast as a plain terminal holds.
fn results_side_by_side(hint: &Hint) -> Vec<String> {
    const GAP: usize = 3;
    let column =
        |advice: &Advice| [vec![format!("  {}", advice.direction)], draw(&advice.afterstate.board)].concat();
    let columns: Vec<_> = hint.moves.iter().map(column).collect();
    let width = GAP + columns.iter().flatten().map(String::len).max().unwrap_or(0);
    let abreast = [4, 2].into_iter().find(|count| count * width <= 80 + GAP).unwrap_or(1);
    let line = |group: &[Vec<String>], row: usize| {
        group
            .iter()
            .map(|column| format!("{:<width$}", column[row]))
            .collect::<String>()
            .trim_end()
            .to_string()
    };
    columns.chunks(abreast).flat_map(|group| (0..group[0].len()).map(move |row| line(group, row))).collect()
}
