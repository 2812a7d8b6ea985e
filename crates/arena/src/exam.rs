//! A test of positions with exact answers. A player is scored by the chance that its moves give away.

use std::{collections::BTreeMap, sync::LazyLock};

use serde_json::{Value, json};
use twenty48_ai::{Adviser, Guest, Recipe, SetupError, Stop};
use twenty48_game::{Board, Direction, Game, Seed};
use twenty48_words::{counted, printable_lines, table};

use crate::{Entrant, Estimate, Foul};

/// `examples/make_exam.rs` writes it.
const POSITIONS: &str = include_str!("exam.txt");

pub struct Position {
    /// Its formation and the tile to make.
    pub endgame: &'static str,
    pub board: Board,
    /// With perfect play after up, right, down and left, in percent. `None` for an illegal move.
    pub chances: [Option<f64>; 4],
}

impl Position {
    /// No move, or an illegal one, loses the whole chance.
    fn loss(&self, answer: Option<Direction>) -> f64 {
        let best = self.chances.into_iter().flatten().fold(0.0, f64::max);
        best - self.chance_after(answer).unwrap_or(0.0)
    }

    fn chance_after(&self, answer: Option<Direction>) -> Option<f64> {
        self.chances[answer? as usize]
    }
}

pub fn positions() -> &'static [Position] {
    static ALL: LazyLock<Vec<Position>> = LazyLock::new(|| {
        let read = |endgame, line: &str| {
            let mut words = line.split(' ');
            let board =
                words.next().and_then(|board| board.parse().ok()).expect("a line starts with a board");
            Position { endgame, board, chances: std::array::from_fn(|_| words.next()?.parse().ok()) }
        };
        let parts = POSITIONS.split("# ").filter_map(|part| part.split_once('\n'));
        parts.flat_map(|(endgame, lines)| lines.lines().map(move |line| read(endgame, line))).collect()
    });
    &ALL
}

/// One player's answers, in the order of the [`positions`].
pub struct Paper {
    pub entrant: Entrant,
    pub answers: Vec<Option<Direction>>,
}

/// Each thread takes one position at a time.
pub fn ask_built_in(
    recipe: &Recipe,
    adviser: &Adviser,
    stop: Stop,
) -> Result<Vec<Option<Direction>>, SetupError> {
    let recipe = Recipe { is_single_threaded: true, ..recipe.clone() };
    let numbered = Vec::from_iter((0..).zip(positions()));
    let answer = |&(seed, position): &(u64, &Position)| {
        let game =
            Seed::new(seed).ok().and_then(|seed| Game::resume(recipe.rules, seed, position.board, 0, 0).ok());
        Ok(adviser.lend(&recipe, stop)?.decide_in(&game.expect("the positions are on 4x4")).best())
    };
    adviser.machine.workers.map(&numbered, answer).into_iter().collect()
}

/// It is shown up to `width` positions at once. An error is a [`Foul`].
pub fn ask_guest(guest: &mut dyn Guest, width: usize) -> anyhow::Result<Vec<Option<Direction>>> {
    let mut replies = Vec::new();
    for (number, batch) in (0..).step_by(width).zip(positions().chunks(width)) {
        let boards = Vec::from_iter(batch.iter().map(|position| position.board));
        guest.answer(&boards, &|| false, &mut replies).map_err(|fault| {
            Foul::of(fault, boards.len(), |index| {
                (None, boards[index], format!("position {}", number + index + 1))
            })
        })?;
    }
    Ok(replies.into_iter().map(|reply| reply.ok().map(|answer| answer.direction)).collect())
}

impl Paper {
    fn marked(&self) -> impl Iterator<Item = (&'static Position, Option<Direction>)> {
        positions().iter().zip(self.answers.iter().copied())
    }

    /// In percentage points.
    fn loss(&self) -> Estimate {
        let losses = Vec::from_iter(self.marked().map(|(position, answer)| position.loss(answer)));
        Estimate::of(&losses).expect("there are positions")
    }

    fn losses_by_endgame(&self) -> BTreeMap<&'static str, f64> {
        let mut losses = BTreeMap::<_, Vec<_>>::new();
        self.marked().for_each(|(position, answer)| {
            losses.entry(position.endgame).or_default().push(position.loss(answer))
        });
        losses.into_iter().map(|(name, all)| (name, all.iter().sum::<f64>() / all.len() as f64)).collect()
    }

    fn share(&self, is_counted: impl Fn(&Position, Option<Direction>) -> bool) -> f64 {
        self.marked().filter(|&(position, answer)| is_counted(position, answer)).count() as f64
            / positions().len() as f64
    }

    fn best_rate(&self) -> f64 {
        self.share(|position, answer| position.loss(answer) == 0.0)
    }

    fn illegal_rate(&self) -> f64 {
        self.share(|position, answer| position.chance_after(answer).is_none())
    }

    pub fn json(&self) -> Value {
        let Entrant { ai, settings, time_ms, weights, .. } = &self.entrant;
        let loss = self.loss();
        json!({
            "ai": ai, "settings": settings, "time_ms": time_ms, "weights": weights, "positions": positions().len(),
            "loss": loss.mean, "ci95": loss.interval(), "best_rate": self.best_rate(),
            "illegal_rate": self.illegal_rate(), "endgames": self.losses_by_endgame(),
        })
    }
}

pub fn text(papers: &[Paper]) -> String {
    let endgames = papers.iter().take(1).flat_map(|paper| paper.losses_by_endgame().into_keys());
    let head = Vec::from_iter(
        ["Player", "Loss", "±", "Best", "Illegal"].into_iter().chain(endgames).map(String::from),
    );
    let row = |paper: &Paper| {
        let (loss, rates) = (paper.loss(), [paper.best_rate(), paper.illegal_rate()]);
        let mut row = vec![paper.entrant.description()];
        row.extend([loss.mean, loss.margin.unwrap_or(0.0)].map(|points| format!("{points:.2}")));
        row.extend(rates.map(|share| format!("{:.1}%", 100.0 * share)));
        row.extend(paper.losses_by_endgame().values().map(|points| format!("{points:.2}")));
        row
    };
    let figures = 1..head.len();
    let rows = table([head].into_iter().chain(papers.iter().map(row)), figures);
    let about = format!(
        "Loss: the chance that a move gives away, in percentage points, over {}. Lower is better.",
        counted(positions().len() as u64, "position")
    );
    printable_lines(rows.into_iter().chain([String::new(), about]))
}
