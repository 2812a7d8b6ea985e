//! Games for a player from outside.

use std::time::{Duration, Instant};

use twenty48_ai::{Answer, Fault, Guest};
use twenty48_game::{Board, Direction, Game, Seed};

use crate::{Ending, Run, live_game::LiveGame};

/// The direction with this name or initial, in upper or lower case.
pub fn direction_named(word: &str) -> Option<Direction> {
    let is_named = |name: &str| word.eq_ignore_ascii_case(name) || word.eq_ignore_ascii_case(&name[..1]);
    Direction::ALL.into_iter().find(|direction| is_named(direction.name()))
}

/// A guest's fault, and where it happened. It ends the run, since to leave the game out would flatter the player.
#[derive(Debug, thiserror::Error)]
#[error("the player {cause}\nat move {move_number} of seed {seed}, on the board {board}{among}")]
pub struct Foul {
    pub seed: Seed,
    pub board: Board,
    move_number: u64,
    cause: String,
    among: String,
}

impl Foul {
    fn new(game: &Game, cause: String, suspects: usize) -> Self {
        let among =
            if suspects > 1 { format!(", the first of a batch of {suspects}") } else { String::new() };
        Self { seed: game.seed(), board: *game.board(), move_number: game.moves() + 1, cause, among }
    }
}

/// Kept from one move to the next, since allocating would slow a quick guest.
#[derive(Default)]
struct Exchange {
    boards: Vec<Board>,
    answers: Vec<Answer>,
}

impl Run<'_> {
    /// Plays games on this thread, up to `width` at once. Other threads may bring guests of their own.
    pub fn with_guest(&self, guest: &mut dyn Guest, width: usize) {
        let mut games = Vec::<LiveGame>::new();
        let mut exchange = Exchange::default();
        let ending =
            |game: &Game| self.cut(game).or_else(|| game.board().is_dead().then_some(Ending::GameOver));
        // Its first answer may wait for a program to start or a model to load, so it is not timed.
        let mut is_timed = false;
        loop {
            for live in games.extract_if(.., |live| ending(&live.game).is_some()) {
                let ending = ending(&live.game).expect("it has just been found");
                self.finish(live, ending);
            }
            while games.len() < width
                && let Some(live) = self.deal()
            {
                match ending(&live.game) {
                    Some(ending) => self.finish(live, ending),
                    None => games.push(live),
                }
            }
            if games.is_empty() || self.is_stopped() {
                break;
            }
            // A guest that was stopped in the middle of its answer is not at fault.
            if let Err(foul) = self.ask(guest, &mut games, &mut exchange, is_timed)
                && !self.is_stopped()
            {
                self.fail(foul);
            }
            is_timed = true;
        }
        games.into_iter().for_each(|live| self.finish(live, Ending::Interrupted));
    }

    fn ask(
        &self,
        guest: &mut dyn Guest,
        games: &mut [LiveGame],
        Exchange { boards, answers }: &mut Exchange,
        is_timed: bool,
    ) -> anyhow::Result<()> {
        boards.clear();
        answers.clear();
        boards.extend(games.iter().map(|live| *live.game.board()));
        let started = Instant::now();
        guest.answer(boards, &|| false, answers).map_err(|Fault { index, cause }| {
            Foul::new(&games[index.unwrap_or(0)].game, cause, index.map_or(boards.len(), |_| 1))
        })?;
        let thought = if is_timed { started.elapsed() / boards.len() as u32 } else { Duration::ZERO };
        for (live, &Answer { direction, .. }) in games.iter_mut().zip(&*answers) {
            let illegal = |game: &Game| Foul::new(game, format!("chose {direction}, which moves nothing"), 1);
            self.advance(live, direction, thought).ok_or_else(|| illegal(&live.game))?;
        }
        Ok(())
    }
}
