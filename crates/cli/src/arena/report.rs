//! An arena's results, written out for people and for scripts.

use std::time::Duration;

use serde_json::{Map, Value, json};
use twenty48_ai::Machine;
use twenty48_game::tile_value;
use twenty48_lab::{Arena, Ending, Outcome, Summary};

use crate::output::{counted, grouped};

pub struct Report<'a> {
    arena: &'a Arena,
    machine: &'a Machine,
    finished: Vec<Outcome>,
    /// In progress at Ctrl-C. They are listed, but their scores would only drag the mean down.
    unfinished: Vec<Outcome>,
    summary: Option<Summary>,
    seconds: f64,
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

impl<'a> Report<'a> {
    pub fn new(arena: &'a Arena, machine: &'a Machine, outcomes: Vec<Outcome>, wall_time: Duration) -> Self {
        let (unfinished, finished): (Vec<_>, Vec<_>) =
            outcomes.into_iter().partition(|outcome| outcome.ending == Ending::Interrupted);
        Self {
            arena,
            machine,
            summary: Summary::of(&finished),
            finished,
            unfinished,
            seconds: wall_time.as_secs_f64(),
        }
    }

    pub fn is_complete(&self) -> bool {
        self.finished.len() as u64 == self.arena.games
    }

    /// A player has a least and a most that it can think, so some budgets cannot be met.
    pub fn missed_time(&self) -> Option<String> {
        let (budget, measured) =
            (milliseconds(self.arena.time?), milliseconds(self.summary.as_ref()?.mean_thought));
        ((measured / budget - 1.0).abs() > 0.1)
            .then(|| format!("note: thinking took {measured:.4} ms a move, not {budget} ms"))
    }

    /// Over unfinished games too, since they took their share of the time.
    fn total(&self, count: fn(&Outcome) -> u64) -> u64 {
        self.finished.iter().chain(&self.unfinished).map(count).sum()
    }

    pub fn json(&self) -> Value {
        let (recipe, summary) = (&self.arena.recipe, self.summary.as_ref());
        let column = |field: fn(&Outcome) -> Value| self.finished.iter().map(field).collect::<Vec<_>>();
        let reached = summary
            .iter()
            .flat_map(|summary| &summary.reached)
            .map(|(tile, share)| (tile.to_string(), json!(share)));
        let unfinished = self
            .unfinished
            .iter()
            .map(|game| json!({ "seed": game.seed.get(), "score": game.score, "moves": game.moves }));
        json!({
            "ai": recipe.kind.name,
            "settings": recipe.settings.iter().map(|(name, value)| (name.into(), json!(value))).collect::<Map<_, _>>(),
            "time_ms": self.arena.time.map(milliseconds),
            "size": recipe.rules.size().to_string(),
            "spawn": recipe.rules.odds().to_string(),
            "goal": tile_value(recipe.rules.goal_rank()),
            "max_moves": self.arena.max_moves,
            "threads": self.machine.workers.threads(),
            "simd": self.machine.instructions.name(),
            "games": self.finished.len(),
            "cut_short": summary.map_or(0, |summary| summary.cut_short),
            "interrupted": !self.is_complete(),
            "mean_score": summary.map(|summary| summary.score.mean),
            "ci95": summary.and_then(|summary| summary.score.interval()),
            "median_score": summary.map(|summary| summary.median_score),
            "reached": reached.collect::<Map<_, _>>(),
            "moves": self.total(|game| game.moves),
            "simulated_moves": self.total(|game| game.simulated_moves),
            "seconds": self.seconds,
            "mean_ms_per_move": summary.map(|summary| milliseconds(summary.mean_thought)),
            "max_ms_per_move": summary.map(|summary| milliseconds(summary.longest_thought)),
            "scores": column(|game| json!(game.score)),
            "seeds": column(|game| json!(game.seed.get())),
            "max_tiles": column(|game| json!(tile_value(game.max_rank))),
            "endings": column(|game| json!(game.ending)),
            "unfinished": unfinished.collect::<Vec<_>>(),
        })
    }

    pub fn text(&self) -> String {
        let mut rows = vec![("Games", self.games_played())];
        if let Some(summary) = &self.summary {
            rows.extend(self.statistics(summary));
        }
        rows.extend(self.unfinished.iter().map(|game| {
            let progress = format!("{} after {}", counted(game.score, "point"), counted(game.moves, "move"));
            ("Unfinished", format!("seed {}, {progress}; not counted above", game.seed))
        }));
        let rows = rows.into_iter().map(|(label, text)| format!("{label:<14}{text}"));
        [self.title(), String::new()].into_iter().chain(rows).collect::<Vec<_>>().join("\n")
    }

    fn title(&self) -> String {
        let (recipe, rules) = (&self.arena.recipe, &self.arena.recipe.rules);
        let mut parts = vec![recipe.kind.name.to_string()];
        parts.extend(self.arena.time.map(|time| format!("{} ms a move", milliseconds(time))));
        // The first setting is the budget, which always matters unless time replaces it.
        let shown = recipe.kind.settings.iter().enumerate().filter_map(|(index, setting)| {
            let value = recipe.settings.find(setting.name)?;
            let is_default = (setting.default)(rules.size()) == Some(value);
            let matters = if index == 0 { self.arena.time.is_none() } else { setting.whole || !is_default };
            matters.then(|| format!("{} {value}", setting.name))
        });
        parts.extend(shown);
        format!("{} on {}, new tiles {}", parts.join(", "), rules.size(), rules.odds())
    }

    fn games_played(&self) -> String {
        let mut text =
            format!("{}, seeds from {}", grouped(self.finished.len() as f64), self.arena.first_seed);
        let stop_tile = tile_value(self.arena.stop_at_rank.unwrap_or(0));
        for (ending, reason) in [
            (Ending::MaxMoves, format!("at {} (--max-moves)", counted(self.arena.max_moves, "move"))),
            (Ending::StopAt, format!("on making {stop_tile} (--stop-at)")),
        ] {
            let count = self.finished.iter().filter(|game| game.ending == ending).count();
            if count > 0 {
                text += &format!("; {count} cut short {reason}");
            }
        }
        text
    }

    fn statistics(&self, summary: &Summary) -> Vec<(&'static str, String)> {
        let interval = summary.score.interval().map_or("one game gives no interval".into(), |[low, high]| {
            format!("95% interval {} to {}", grouped(low.max(0.0)), grouped(high))
        });
        let mut rows = vec![
            ("Mean score", format!("{} ({interval})", grouped(summary.score.mean))),
            ("Median score", grouped(summary.median_score)),
        ];
        // Start at the goal, or at the largest tile that every game made if that is smaller.
        let always_reached = summary.reached.iter().rposition(|&(_, share)| share == 1.0).unwrap_or(0);
        let first = always_reached.min(usize::from(self.arena.recipe.rules.goal_rank()) - 1);
        for (index, (tile, share)) in summary.reached[first..].iter().enumerate() {
            let bar = "#".repeat((share * 20.0).ceil() as usize);
            rows.push((
                if index == 0 { "Reached" } else { "" },
                format!("{tile:<8}{:>5.1}%  {bar}", share * 100.0),
            ));
        }
        let rate = |count: fn(&Outcome) -> u64| grouped(self.total(count) as f64 / self.seconds);
        let simulated = if self.total(|game| game.simulated_moves) == 0 {
            String::new()
        } else {
            format!(" ({} simulated)", rate(|game| game.simulated_moves))
        };
        let (mean, longest) = (milliseconds(summary.mean_thought), milliseconds(summary.longest_thought));
        let threads = counted(self.machine.workers.threads() as u64, "thread");
        rows.extend([
            ("Speed", format!("{} moves a second{simulated}", rate(|game| game.moves))),
            ("Thinking", format!("{mean:.4} ms a move, at most {longest:.4} ms")),
            ("Time", format!("{:.2} s on {threads}, {}", self.seconds, self.machine.instructions.name())),
        ]);
        rows
    }
}
