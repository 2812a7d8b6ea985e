//! A hint, written out for people and for scripts.

use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};
use twenty48_ai::{Decision, Endgame, Scale, Unit};
use twenty48_coach::{Advice, Coach, Hint, Level, exact_percent, percent};
use twenty48_game::{Board, Direction};
use twenty48_tables::Problem;

use crate::output::{counted, draw, grouped};

pub struct Answer<'a> {
    pub board: Board,
    /// What was assumed in reading the board.
    pub note: Option<String>,
    pub coach: &'a Coach,
    pub values: Decision,
    pub time: Duration,
}

impl Answer<'_> {
    pub fn hint(&self) -> Result<Hint> {
        Ok(self.coach.hint(&self.board, &self.values, &|| false)?)
    }

    /// The endgame of this board, if the network has not learnt it and no table has helped.
    pub fn missing_table(&self, hint: &Hint) -> Option<Problem> {
        let recipe = &self.coach.recipe;
        let is_alone = recipe.network.is_some() && hint.level == Level::Best && self.values.guided.is_none();
        let unlearnt = Endgame::ALL
            .iter()
            .filter(|endgame| is_alone && !hint.has_exact_chances && endgame.weight.is_none());
        let mut problems = unlearnt.filter_map(|endgame| endgame.problem(*recipe.rules.odds()));
        problems
            .find(|problem| problem.position_of(&self.board).is_some())
            .filter(|problem| !recipe.full_tables.contains(problem))
    }

    /// Holds no timing, so that equal answers are equal text.
    pub fn json(&self, hint: &Hint) -> Value {
        let has_risks = hint.risk_moves > 0 || hint.moves.is_empty();
        let described = |advice: &Advice| {
            let Advice { direction, value, afterstate, risk, is_barred, loss, label, reason, .. } = advice;
            let chance = advice.chance.or(is_barred.then_some(0.0));
            let mut fields = json!({
                "direction": direction, "value": value, "chance": chance, "breaks_formation": is_barred,
                "gained": afterstate.gained, "board": afterstate.board.rows(), "loss": loss, "label": label,
                "reason": reason.as_ref().map(|reason| &reason.text),
            });
            if has_risks {
                fields["risk"] = json!(risk);
            }
            fields
        };
        let mut answer = json!({
            "board": self.board.rows(),
            "note": self.note,
            "best": hint.moves.first().map(|best| best.direction),
            "level": hint.level,
            "goal": hint.goal,
            "unit": self.coach.recipe.scale_of(&self.values).unit(),
            "exact": hint.is_exact,
            "exact_chances": hint.has_exact_chances,
            "guided": self.values.guided.is_some(),
            "moves": Vec::from_iter(hint.moves.iter().map(described)),
            "ai": self.coach.recipe.name_of(&self.values),
            "depth": self.values.depth,
            "simulations": self.values.simulations,
        });
        if has_risks {
            answer["risk_moves"] = hint.risk_moves.into();
        }
        answer
    }

    pub fn line(&self) -> Result<String> {
        let best = match self.coach.level() {
            Level::Best => self.values.best(),
            _ => self.hint()?.moves.first().map(|best| best.direction),
        };
        Ok(format!("{}\t{}", best.map_or("none", Direction::name), self.board))
    }

    pub fn report(&self, hint: &Hint) -> String {
        let mut lines = draw(&self.board);
        lines.push(String::new());
        let Some(best) = hint.moves.first() else {
            let reason = if self.board.max_rank() == 0 { "the board is empty" } else { "the game is over" };
            lines.push(format!("No move is legal: {reason}."));
            return lines.join("\n");
        };
        let chooser = if best.label.is_some() {
            format!("The move of {}", self.coach.recipe.kind.name)
        } else {
            "Best move".into()
        };
        lines.push(format!("{chooser}: {}", best.direction));
        lines.extend((hint.goal.is_some() || hint.is_exact).then(|| hint.headline.clone()));
        lines.push(String::new());
        lines.extend(results_side_by_side(hint));
        lines.push(String::new());
        lines.extend(self.table(hint));
        lines.push(String::new());
        lines.extend(hint.moves.iter().filter_map(remark));
        let mut effort = vec![self.coach.recipe.name_of(&self.values).to_string()];
        effort.extend(self.values.depth.map(|depth| format!("depth {depth}")));
        effort
            .extend(self.values.simulations.map(|games| format!("{} a move", counted(games, "simulation"))));
        effort.extend(self.values.guided.is_some().then(|| "guided by an exact table".into()));
        effort.push(format!("{:.1} ms", twenty48_arena::milliseconds(self.time)));
        lines.push(String::new());
        lines.extend(hint.footnote());
        lines.push(effort.join(", "));
        lines.join("\n")
    }

    fn table(&self, hint: &Hint) -> Vec<String> {
        let scale = self.coach.recipe.scale_of(&self.values);
        let values = match scale {
            Scale::PointsToCome if hint.is_exact => Some("exact points to come"),
            Scale::PointsToCome => Some("AI's points to come"),
            Scale::Points => Some("points"),
            Scale::Safety | Scale::Rating | Scale::Order => Some("heuristic"),
            Scale::Chance => None,
        };
        let (exact, show_chance): (_, fn(f64) -> String) =
            if hint.has_exact_chances { ("exact ", exact_percent) } else { ("", percent) };
        let chances = hint.goal.map(|goal| format!("{exact}chance of {goal}"));
        let headings = [chances.as_deref(), values];
        let columns = |cells: [&str; 2]| {
            let cell =
                |(heading, text): (Option<&str>, _)| Some(format!("  {text:>0$}", heading?.len().max(13)));
            headings.into_iter().zip(cells).filter_map(cell).collect::<String>()
        };
        let risk = format!("lost in {}", counted(hint.risk_moves.into(), "move"));
        let mut lines =
            vec![format!("  move {}  gains  {risk:>15}", columns(headings.map(Option::unwrap_or_default)))];
        for &Advice { direction, value, chance, afterstate, risk, .. } in &hint.moves {
            let is_rounded = scale.unit() == Unit::Points && value >= 1000.0 && !hint.is_exact;
            let value = if is_rounded { grouped(value) } else { format!("{value:.2}") };
            let (chance, gained, risk) =
                (chance.map_or("-".into(), show_chance), afterstate.gained, percent(risk));
            lines.push(format!("  {direction:<5}{}  {gained:>5}  {risk:>15}", columns([&chance, &value])));
        }
        lines
    }
}

fn remark(Advice { direction, label, reason, is_barred, .. }: &Advice) -> Option<String> {
    match (label, reason) {
        (Some(label), Some(reason)) => Some(format!("  {direction:<5}  {}: {}", label.name(), reason.text)),
        (None, Some(reason)) => Some(format!("  {direction:<5}  best: {}", reason.text)),
        (_, None) => is_barred.then(|| format!("  {direction:<5}  It breaks the formation.")),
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
