//! An arena's results, written out for people and for scripts.

use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::{Map, Value, json};
use twenty48_ai::Machine;
use twenty48_words::{counted, grouped, printable_lines, rounded};

use crate::{
    Ending, Entrant, Outcome, Summary, benchmark, milliseconds,
    stages::{self, Level},
};

const LEAST_TILES_FOR_STAGES: u32 = 4;

/// What played a run's games.
#[derive(Clone)]
pub struct Workforce {
    pub count: usize,
    /// Known for this process's own threads.
    pub instructions: Option<String>,
}

impl Workforce {
    pub fn threads(machine: &Machine) -> Self {
        Self { count: machine.workers.threads(), instructions: Some(machine.instructions.name().into()) }
    }

    /// Guests, or other processes.
    pub fn workers(count: usize) -> Self {
        Self { count, instructions: None }
    }
}

/// One entrant's games.
#[derive(Clone)]
pub struct Report {
    pub entrant: Entrant,
    pub finished: Vec<Outcome>,
    /// In progress at Ctrl-C. They are listed, but their scores would only drag the mean down.
    pub unfinished: Vec<Outcome>,
    pub summary: Option<Summary>,
    pub seconds: f64,
    pub is_complete: bool,
    /// `None` if the games come from files.
    pub workforce: Option<Workforce>,
}

impl Report {
    pub fn new(entrant: Entrant, mut outcomes: Vec<Outcome>, seconds: f64) -> Self {
        outcomes.sort_unstable_by_key(|outcome| outcome.seed);
        let unfinished = outcomes.extract_if(.., |outcome| outcome.ending == Ending::Interrupted).collect();
        let summary = Summary::of(&outcomes);
        Self { entrant, finished: outcomes, unfinished, summary, seconds, is_complete: true, workforce: None }
    }

    /// A player has a least and a most that it can think, so some budgets cannot be met.
    pub fn missed_time(&self) -> Option<String> {
        let (budget, measured) = (self.entrant.time_ms?, milliseconds(self.summary.as_ref()?.mean_thought));
        ((measured / budget - 1.0).abs() > 0.1)
            .then(|| format!("note: {} took {measured:.4} ms a move, not {budget} ms", self.entrant.ai))
    }

    /// Its name, if these are its games.
    pub(crate) fn benchmark(&self) -> Option<&'static str> {
        let counts = [benchmark::games_among(&self.entrant, &self.finished), self.finished.len() as u64];
        (counts == [benchmark::GAMES; 2]).then_some(benchmark::NAME)
    }

    /// Over unfinished games too, since they took their share of the time.
    fn total(&self, count: fn(&Outcome) -> u64) -> u64 {
        self.finished.iter().chain(&self.unfinished).map(count).fold(0, u64::saturating_add)
    }

    pub fn json(&self) -> String {
        serde_json::to_string(self).expect("plain data")
    }

    pub fn text(&self) -> String {
        let mut rows = Vec::from_iter(self.benchmark().map(|name| ("Benchmark", name.into())));
        rows.push(("Games", self.games_played()));
        if let Some(summary) = &self.summary {
            rows.extend(self.statistics(summary));
        }
        rows.extend(self.unfinished.iter().map(|game| {
            let progress = format!("{} after {}", counted(game.score, "point"), counted(game.moves, "move"));
            ("Unfinished", format!("seed {}, {progress}; not counted above", game.seed))
        }));
        let rows = rows.into_iter().map(|(label, text)| format!("{label:<14}{text}"));
        printable_lines([self.title(), String::new()].into_iter().chain(rows))
    }

    fn title(&self) -> String {
        let entrant = &self.entrant;
        let player = entrant.description();
        let start = entrant.board.as_ref().map(|board| format!(", from {board}")).unwrap_or_default();
        format!("{player} on {}, new tiles {}{start}", entrant.size, entrant.spawn)
    }

    fn games_played(&self) -> String {
        let mut text = grouped(self.finished.len() as u64);
        if let Some((first, last)) = self.finished.first().zip(self.finished.last()) {
            let has_gaps = last.seed - first.seed >= self.finished.len() as u64;
            let gaps = if has_gaps { " with gaps" } else { "" };
            text += &format!(", seeds {} to {}{gaps}", first.seed, last.seed);
        }
        let stop_tile = self.entrant.stop_at.unwrap_or(0);
        for (ending, reason) in [
            (Ending::MaxMoves, format!("at {} (--max-moves)", counted(self.entrant.max_moves, "move"))),
            (Ending::StopAt, format!("on making {stop_tile} (--stop-at)")),
        ] {
            let count = self.ended_by(ending);
            if count > 0 {
                text += &format!("; {count} cut short {reason}");
            }
        }
        text
    }

    /// Those of the finished games that were illegal or unreadable.
    fn illegal_answers(&self) -> u64 {
        self.finished.iter().map(|game| game.illegal_answers).fold(0, u64::saturating_add)
    }

    fn answers(&self) -> u64 {
        self.finished.iter().map(|game| game.moves).fold(self.illegal_answers(), u64::saturating_add)
    }

    pub(crate) fn illegal_rate(&self) -> f64 {
        self.illegal_answers() as f64 / self.answers().max(1) as f64
    }

    pub(crate) fn ended_by(&self, ending: Ending) -> u64 {
        self.finished.iter().filter(|game| game.ending == ending).count() as u64
    }

    /// Of games from a board: the tile to stop at, the share that made it, and Wilson's 95% interval for that.
    pub(crate) fn made(&self) -> Option<(u64, f64, [f64; 2])> {
        const Z: f64 = 1.96;
        let tile =
            self.entrant.stop_at.filter(|_| self.entrant.board.is_some() && !self.finished.is_empty())?;
        let games = self.finished.len() as f64;
        let made = self.ended_by(Ending::StopAt) as f64;
        let middle = made + Z * Z / 2.0;
        let reach = Z * (made * (games - made) / games + Z * Z / 4.0).sqrt();
        let interval = [middle - reach, middle + reach].map(|end| (end / (games + Z * Z)).clamp(0.0, 1.0));
        Some((tile, made / games, interval))
    }

    fn levels(&self) -> Vec<Level> {
        stages::levels(self.finished.iter().flat_map(|game| &game.stages))
    }

    fn stage_rows(&self) -> Vec<(&'static str, String)> {
        let levels = self.levels();
        // A player that gets no further is not losing in endgames.
        if levels.last().is_none_or(|level| level.large_tiles < LEAST_TILES_FOR_STAGES) {
            return Vec::new();
        }
        let figures = |played: u64, failed: u64| {
            format!("{:>10}  {:>5.1}%", grouped(played), 100.0 * failed as f64 / played as f64)
        };
        let mut rows = vec![("Stages", format!("{:<22}{:>10}  failed", "large tiles", "played"))];
        for Level { large_tiles, played, failed, formations } in levels {
            rows.push(("", format!("{large_tiles:<22}{}", figures(played, failed))));
            for counts in formations {
                if large_tiles >= LEAST_TILES_FOR_STAGES && 10 * u64::from(counts.played) >= played {
                    let figures = figures(counts.played.into(), counts.failed.into());
                    rows.push(("", format!("  {} {figures}", counts.formation)));
                }
            }
        }
        rows
    }

    fn statistics(&self, summary: &Summary) -> Vec<(&'static str, String)> {
        let interval = summary.score.interval().map_or("one game gives no interval".into(), |[low, high]| {
            format!("95% interval {} to {}", rounded(low.max(0.0)), rounded(high))
        });
        let mut rows = vec![
            ("Mean score", format!("{} ({interval})", rounded(summary.score.mean))),
            ("Median score", rounded(summary.median_score)),
        ];
        rows.extend(self.made().map(|(tile, share, [low, high])| {
            let [share, low, high] = [share, low, high].map(|share| share * 100.0);
            ("Made", format!("{tile} in {share:.1}% of games (95% interval {low:.1}% to {high:.1}%)"))
        }));
        if !self.entrant.on_illegal.is_stop() {
            let (forfeited, rule) = (self.ended_by(Ending::Forfeit), self.entrant.on_illegal.name());
            let share = format!(
                "{:.2}% of answers ({} of {})",
                100.0 * self.illegal_rate(),
                grouped(self.illegal_answers()),
                grouped(self.answers())
            );
            rows.push((
                "Illegal",
                format!("{share}; {} forfeited (--on-illegal {rule})", counted(forfeited, "game")),
            ));
        }
        // Start at the goal, or at the largest tile that every game made if that is smaller.
        let always_reached = summary.reached.iter().rposition(|&(_, share)| share == 1.0).unwrap_or(0);
        let first = always_reached.min(self.entrant.goal.max(2).ilog2() as usize - 1);
        for (index, (tile, share)) in summary.reached[first..].iter().enumerate() {
            let bar = "#".repeat((share * 20.0).ceil() as usize);
            let label = if index == 0 { "Reached" } else { "" };
            rows.push((label, format!("{tile:<8}{:>5.1}%  {bar}", share * 100.0)));
        }
        rows.extend(self.stage_rows());
        let rate = |count: fn(&Outcome) -> u64| rounded(self.total(count) as f64 / self.seconds);
        let simulated = if self.total(|game| game.simulated_moves) == 0 {
            String::new()
        } else {
            format!(" ({} simulated)", rate(|game| game.simulated_moves))
        };
        let (mean, longest) = (milliseconds(summary.mean_thought), milliseconds(summary.longest_thought));
        let machine =
            self.workforce.as_ref().map_or("of thinking".into(), |Workforce { count, instructions }| {
                match instructions {
                    Some(instructions) => format!("on {}, {instructions}", counted(*count as u64, "thread")),
                    None => format!("on {}", counted(*count as u64, "worker")),
                }
            });
        rows.extend([
            ("Speed", format!("{} moves a second{simulated}", rate(|game| game.moves))),
            ("Thinking", format!("{mean:.4} ms a move, at most {longest:.4} ms")),
            ("Time", format!("{:.2} s {machine}", self.seconds)),
        ]);
        rows
    }
}

/// The long lists do not become JSON values, since a tree of those takes thirty times the room of its text.
impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let summary = self.summary.as_ref();
        let reached = summary
            .iter()
            .flat_map(|summary| &summary.reached)
            .map(|(tile, share)| (tile.to_string(), json!(share)));
        let figures = json!({
            "threads": self.workforce.as_ref().map(|workforce| workforce.count),
            "simd": self.workforce.as_ref().and_then(|workforce| workforce.instructions.as_ref()),
            "games": self.finished.len(),
            "cut_short": summary.map_or(0, |summary| summary.cut_short),
            "interrupted": !self.is_complete,
            "forfeited": self.ended_by(Ending::Forfeit),
            "illegal_answers": self.illegal_answers(),
            "illegal_rate": self.illegal_rate(),
            "benchmark": self.benchmark(),
            "mean_score": summary.map(|summary| summary.score.mean),
            "ci95": summary.and_then(|summary| summary.score.interval()),
            "median_score": summary.map(|summary| summary.median_score),
            "reached": reached.collect::<Map<_, _>>(),
            "made": self.made().map(|(tile, share, ci95)| json!({ "tile": tile, "share": share, "ci95": ci95 })),
            "stages": self.levels(),
            "moves": self.total(|game| game.moves),
            "simulated_moves": self.total(|game| game.simulated_moves),
            "seconds": self.seconds,
            "mean_ms_per_move": summary.map(|summary| milliseconds(summary.mean_thought)),
            "max_ms_per_move": summary.map(|summary| milliseconds(summary.longest_thought)),
        });
        let mut fields = serializer.serialize_map(None)?;
        for (name, value) in [json!(self.entrant), figures].iter().filter_map(Value::as_object).flatten() {
            fields.serialize_entry(name, value)?;
        }
        let games = || self.finished.iter();
        fields.serialize_entry("scores", &Vec::from_iter(games().map(|game| game.score)))?;
        fields.serialize_entry("seeds", &Vec::from_iter(games().map(|game| game.seed)))?;
        fields.serialize_entry("max_tiles", &Vec::from_iter(games().map(|game| game.max_tile)))?;
        fields.serialize_entry("endings", &Vec::from_iter(games().map(|game| game.ending)))?;
        let progress =
            |game: &Outcome| json!({ "seed": game.seed, "score": game.score, "moves": game.moves });
        fields.serialize_entry("unfinished", &Vec::from_iter(self.unfinished.iter().map(progress)))?;
        fields.end()
    }
}
