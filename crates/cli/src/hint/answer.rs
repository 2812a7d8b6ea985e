//! A hint, written out for people and for scripts.

use std::time::Duration;

use serde_json::{Value, json};
use twenty48_ai::{Decision, MoveValue, PlayerKind, Unit};
use twenty48_game::{Board, Direction, Slid, tile_value};

use crate::output::counted;

pub struct Answer {
    pub board: Board,
    pub kind: &'static PlayerKind,
    pub decision: Decision,
    pub time: Duration,
}

impl Answer {
    fn moves(&self) -> impl Iterator<Item = (&MoveValue, Slid)> {
        self.decision.moves.iter().filter_map(|choice| Some((choice, self.board.slide(choice.direction)?)))
    }

    /// Holds no timing, so that equal answers are equal text.
    pub fn json(&self) -> Value {
        let moves = self.moves().map(|(choice, slid)| {
            json!({ "direction": choice.direction, "value": choice.value, "gained": slid.gained, "board": slid.board.rows() })
        });
        json!({
            "board": self.board.rows(),
            "best": self.decision.best(),
            "unit": self.kind.unit,
            "moves": moves.collect::<Vec<_>>(),
            "ai": self.kind.name,
            "depth": self.decision.depth,
            "simulations": self.decision.simulations,
        })
    }

    pub fn line(&self) -> String {
        format!("{}\t{}", self.decision.best().map_or("none", Direction::name), self.board)
    }

    pub fn report(&self) -> String {
        let mut lines = draw(&self.board);
        lines.push(String::new());
        let Some(best) = self.decision.best() else {
            let reason = if self.board.max_rank() == 0 { "the board is empty" } else { "the game is over" };
            lines.push(format!("No move is legal: {reason}."));
            return lines.join("\n");
        };
        let heading = if self.kind.unit == Unit::Points { "points" } else { "heuristic" };
        lines.extend([format!("Best move: {best}"), String::new(), format!("  move  {heading:>14}  gains")]);
        for (choice, slid) in self.moves() {
            lines.push(format!("  {:<5} {:>14.2}  {:>5}", choice.direction, choice.value, slid.gained));
        }
        let mut effort = vec![self.kind.name.to_string()];
        effort.extend(self.decision.depth.map(|depth| format!("depth {depth}")));
        effort.extend(
            self.decision.simulations.map(|games| format!("{} a move", counted(games, "simulation"))),
        );
        effort.push(format!("{:.1} ms", self.time.as_secs_f64() * 1000.0));
        lines.extend([String::new(), effort.join(", ")]);
        lines.join("\n")
    }
}

/// A grid that reads back as the same board.
fn draw(board: &Board) -> Vec<String> {
    let width = tile_value(board.max_rank()).to_string().len() + 2;
    let cell =
        |&value: &u64| if value == 0 { format!("{:>width$}", ".") } else { format!("{value:>width$}") };
    board.rows().iter().map(|row| row.iter().map(cell).collect()).collect()
}
