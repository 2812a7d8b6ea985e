//! A hint, written out for people and for scripts.

use std::time::Duration;

use serde_json::{Value, json};
use twenty48_ai::{Decision, Scale, Unit};
use twenty48_coach::{Advice, Coach, Hint, Lead};
use twenty48_words::{capitalised, counted, draw, exact_percent, percent, rounded, table};

use crate::board_input::Found;

pub struct Answer<'a> {
    pub found: Found,
    pub coach: &'a Coach,
    pub lead: Lead,
    pub hint: Hint,
    /// The player's, or else a table's.
    pub values: Decision,
    pub time: Duration,
}

impl Answer<'_> {
    /// Holds no timing, so that equal answers are equal text.
    pub fn json(&self) -> Value {
        let hint = &self.hint;
        let has_risks = hint.risk_moves > 0 || hint.moves.is_empty();
        let described = |advice: &Advice| {
            let Advice { direction, afterstate, chance, risk, breaks_formation, loss, label, reason, .. } =
                advice;
            let value = self.values.value_of(*direction);
            let mut fields = json!({
                "direction": direction, "value": value, "chance": chance, "breaks_formation": breaks_formation,
                "gained": afterstate.gained, "board": afterstate.board.rows(), "loss": loss, "label": label,
                "reason": reason.as_ref().map(|reason| reason.text.to_string()),
            });
            if has_risks {
                fields["risk"] = json!(risk);
            }
            fields
        };
        let mut answer = json!({
            "board": self.found.board.rows(),
            "note": self.found.note,
            "unsure": Vec::from_iter(self.found.unsure.iter().map(|(row, column)| json!({ "row": row, "column": column }))),
            "best": hint.moves.first().map(|best| best.direction),
            "level": hint.level,
            "goal": hint.goal,
            "unit": self.coach.player.scale_of(&self.values).unit(),
            "exact": self.values.exact.is_some(),
            "exact_chances": hint.is_exact && hint.goal.is_some(),
            "table": hint.missing_table.map(|problem| problem.command()),
            "guided": self.values.is_guided,
            "moves": Vec::from_iter(hint.moves.iter().map(described)),
            "ai": self.coach.player.name_of(&self.values),
            "depth": self.values.depth,
            "simulations": self.values.simulations,
        });
        if has_risks {
            answer["risk_moves"] = hint.risk_moves.into();
        }
        answer
    }

    pub fn report(&self) -> String {
        let hint = &self.hint;
        let mut lines = draw(&self.found.board);
        lines.push(String::new());
        lines.extend(self.found.doubt().map(|doubt| format!("{}.", capitalised(&doubt))));
        let Some(best) = hint.moves.first() else {
            let reason =
                if self.found.board.max_rank() == 0 { "the board is empty" } else { "the game is over" };
            lines.push(format!("No move is legal: {reason}."));
            return lines.join("\n");
        };
        let chooser = if best.is_faulted {
            format!("The move of {}", self.coach.player.kind.name)
        } else {
            "Best move".into()
        };
        lines.push(format!("{chooser}: {}", best.direction));
        lines.push(hint.headline.to_string());
        lines.push(String::new());
        lines.extend(results_side_by_side(hint));
        lines.push(String::new());
        lines.extend(self.table());
        lines.push(String::new());
        lines.extend(hint.moves.iter().filter_map(remark));
        let mut effort = vec![self.coach.player.name_of(&self.values).to_string()];
        effort.extend(self.values.depth.map(|depth| format!("depth {depth}")));
        effort
            .extend(self.values.simulations.map(|games| format!("{} a move", counted(games, "simulation"))));
        effort.extend(self.values.is_guided.then(|| "guided by an exact table".into()));
        effort.push(format!("{:.1} ms", twenty48_arena::milliseconds(self.time)));
        lines.push(String::new());
        lines.push(hint.footnote().to_string());
        lines.push(effort.join(", "));
        lines.join("\n")
    }

    fn table(&self) -> Vec<String> {
        let hint = &self.hint;
        let scale = self.coach.player.scale_of(&self.values);
        let is_exact = self.values.exact.is_some();
        let values = match scale {
            Scale::PointsToCome if is_exact => Some("exact points to come"),
            // They mean something only to somebody who is studying that player.
            _ if self.lead == Lead::Coach => None,
            Scale::PointsToCome => Some("points to come"),
            Scale::Points => Some("points"),
            Scale::Safety | Scale::Rating | Scale::Order => Some("heuristic"),
            Scale::Chance => None,
        };
        let (exact, show_chance): (_, fn(f64) -> String) =
            if hint.is_exact { ("exact ", exact_percent) } else { ("", percent) };
        let show_value = |advice: &Advice| {
            let value = self.values.value_of(advice.direction).unwrap_or_default();
            let is_rounded = scale.unit() == Unit::Points && value >= 1000.0 && !is_exact;
            if is_rounded { rounded(value) } else { format!("{value:.2}") }
        };

        let mut rows = vec![Vec::new(); 1 + hint.moves.len()];
        let mut add_column = |heading: &str, cell: &dyn Fn(&Advice) -> String| {
            rows[0].push(heading.into());
            rows[1..].iter_mut().zip(&hint.moves).for_each(|(row, advice)| row.push(cell(advice)));
        };
        add_column("move", &|advice| advice.direction.to_string());
        if let Some(goal) = hint.goal {
            let heading = format!("{exact}chance of {goal}");
            add_column(&heading, &|advice| advice.chance.map_or("-".into(), show_chance));
        }
        if let Some(heading) = values {
            add_column(heading, &show_value);
        }
        add_column("gains", &|advice| advice.afterstate.gained.to_string());
        let heading = format!("lost in {}", counted(hint.risk_moves.into(), "move"));
        add_column(&heading, &|advice| percent(advice.risk));
        table(rows, 1..5)
    }
}

fn remark(Advice { direction, verdict, reason, .. }: &Advice) -> Option<String> {
    Some(format!("  {direction:<5}  {}: {}", verdict.to_string().to_lowercase(), reason.as_ref()?.text))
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
        let padded = String::from_iter(group.iter().map(|column| format!("{:<width$}", column[row])));
        padded.trim_end().to_string()
    };
    columns.chunks(abreast).flat_map(|group| (0..group[0].len()).map(move |row| line(group, row))).collect()
}
