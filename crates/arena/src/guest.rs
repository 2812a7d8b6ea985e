//! Games for a player from outside.

use std::time::{Duration, Instant};

use twenty48_ai::{Answer, Fault, Guest, Reply};
use twenty48_game::{Board, Game, Seed};

use crate::{Ending, Run, live_game::LiveGame};

/// A guest's fault, and where it happened. It ends the run, since to leave the game out would flatter the player.
#[derive(Debug, thiserror::Error)]
#[error("the player {cause}\nat {place}, on the board {board}{among}")]
pub struct Foul {
    /// `None` in the exam.
    pub seed: Option<Seed>,
    pub board: Board,
    place: String,
    cause: String,
    among: String,
}

/// A game's seed, a board, and its place in words.
type Whereabouts = (Option<Seed>, Board, String);

impl Foul {
    /// `locate` is given an index among the boards that were `asked`.
    pub(crate) fn of(
        Fault { index, cause }: Fault,
        asked: usize,
        locate: impl Fn(usize) -> Whereabouts,
    ) -> Self {
        let (seed, board, place) = locate(index.unwrap_or(0));
        let is_unsure = index.is_none() && asked > 1;
        let among = if is_unsure { format!(", the first of a batch of {asked}") } else { String::new() };
        Self { seed, board, place, cause, among }
    }
}

fn whereabouts(game: &Game) -> Whereabouts {
    (Some(game.seed()), *game.board(), format!("move {} of seed {}", game.moves() + 1, game.seed()))
}

/// Kept from one move to the next, since allocating would slow a quick guest.
#[derive(Default)]
struct Exchange {
    boards: Vec<Board>,
    replies: Vec<Reply>,
}

impl Run<'_> {
    /// Plays games on this thread, up to `width` at once. Other threads may bring guests of their own.
    pub fn with_guest(&self, guest: &mut dyn Guest, width: usize) {
        let mut games = Vec::<LiveGame>::new();
        let mut exchange = Exchange::default();
        let ending = |LiveGame { game, illegal_in_a_row, .. }: &LiveGame| {
            let is_forfeited = *illegal_in_a_row >= self.arena.on_illegal.tries();
            self.arena.ending(game).or(is_forfeited.then_some(Ending::Forfeit))
        };
        // Its first answer may wait for a program to start or a model to load, so it is not timed.
        let mut is_timed = false;
        loop {
            for live in games.extract_if(.., |live| ending(live).is_some()) {
                let ending = ending(&live).expect("it has just been found");
                self.finish(live, ending);
            }
            while games.len() < width
                && let Some(live) = self.deal()
            {
                match ending(&live) {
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
        Exchange { boards, replies }: &mut Exchange,
        is_timed: bool,
    ) -> anyhow::Result<()> {
        boards.clear();
        replies.clear();
        boards.extend(games.iter().map(|live| *live.game.board()));
        let started = Instant::now();
        guest
            .answer(boards, &|| false, replies)
            .map_err(|fault| Foul::of(fault, boards.len(), |index| whereabouts(&games[index].game)))?;
        let thought = if is_timed { started.elapsed() / boards.len() as u32 } else { Duration::ZERO };
        for (live, reply) in games.iter_mut().zip(replies.drain(..)) {
            let played = reply.and_then(|Answer { direction, .. }| {
                self.advance(live, direction, thought)
                    .ok_or_else(|| format!("chose {direction}, which moves nothing"))
            });
            match played {
                Ok(()) => live.illegal_in_a_row = 0,
                Err(cause) if self.arena.on_illegal.is_stop() => {
                    return Err(Foul::of(Fault { index: None, cause }, 1, |_| whereabouts(&live.game)).into());
                }
                Err(_) => {
                    live.illegal_in_a_row += 1;
                    live.illegal_answers += 1;
                    live.thinking += thought;
                }
            }
        }
        Ok(())
    }
}
