//! An AI plays seeded games.

use std::{
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use serde::{Deserialize, Serialize};
use twenty48_ai::{Machine, Pace, Player, Recipe, Turn, Workers, player_seed};
use twenty48_game::{Board, Game, Help, Record, Seed};

/// A run of games. Game `i` has the seed `first_seed + i`.
#[derive(Clone, Debug)]
pub struct Arena {
    pub recipe: Recipe,
    pub first_seed: Seed,
    pub games: u64,
    /// Where every game starts, instead of with two new tiles. Tuning uses it to practise late positions.
    pub start: Option<Board>,
    /// The mean thinking time per move, in place of the player's depth or simulations.
    pub time: Option<Duration>,
    /// At most [`Record::MAX_MOVES`] if `record` is set.
    pub max_moves: u64,
    pub stop_at_rank: Option<u8>,
    pub record: bool,
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    GameOver,
    MaxMoves,
    StopAt,
    Interrupted,
}

/// How one game went.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub seed: Seed,
    pub score: u64,
    pub moves: u64,
    pub max_rank: u8,
    pub ending: Ending,
    pub simulated_moves: u64,
    pub thinking: Duration,
    pub longest_thought: Duration,
}

/// Follows a run, from any of its threads.
pub trait Observer: Sync {
    /// A game that an earlier run finished is not played again.
    fn has_result(&self, _seed: Seed) -> bool {
        false
    }
    /// Once true, each game in progress ends as [`Ending::Interrupted`] and no more start.
    fn interrupted(&self) -> bool {
        false
    }
    /// Called about ten times a second by each long game, with the moves made since its last call.
    fn progressed(&self, _moves: u64) {}
    fn finished(&self, _outcome: &Outcome, _record: Option<&Record>) {}
}

impl Observer for () {}

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

impl Arena {
    /// The outcome of every game that started, in the order of their seeds.
    pub fn run(&self, machine: &Machine, observer: &impl Observer) -> Vec<Outcome> {
        // Threads without a game help the others to think. Under a time limit that would favour the last games.
        let keep_apart = self.time.is_some() && self.games > 1;
        let thinker = Machine {
            workers: if keep_apart { Workers::default() } else { machine.workers.clone() },
            ..machine.clone()
        };
        let next_game = AtomicU64::new(0);
        let outcomes = Mutex::new(Vec::new());
        machine.workers.on_each_thread(|| {
            let mut player = None;
            while !observer.interrupted()
                && let index = next_game.fetch_add(1, Relaxed)
                && index < self.games
                && let Ok(seed) = Seed::new(self.first_seed.get() + index)
            {
                if observer.has_result(seed) {
                    continue;
                }
                let player = player.get_or_insert_with(|| self.recipe.build(&thinker));
                let outcome = self.play(player.as_mut(), seed, machine.clock, observer);
                outcomes.lock().expect("no thread panics with the lock").push(outcome);
            }
        });
        let mut outcomes = outcomes.into_inner().expect("no thread panics with the lock");
        outcomes.sort_by_key(|outcome| outcome.seed.get());
        outcomes
    }

    fn play(
        &self,
        player: &mut dyn Player,
        seed: Seed,
        clock: fn() -> Duration,
        observer: &impl Observer,
    ) -> Outcome {
        let rules = self.recipe.rules;
        let from_board = |board| Game::resume(rules, seed, board, 0, 0).expect("the start fits the rules");
        let mut game = self.start.map_or_else(|| Game::new(rules, seed), from_board);
        let mut record = self.record.then(|| Record::new(game).expect("a new game"));
        let mut pace = self.time.map(|mean| player.pace(mean));
        let (mut simulated_moves, mut thinking, mut longest_thought) = (0, Duration::ZERO, Duration::ZERO);
        let (mut reported_moves, mut next_report) = (0, PROGRESS_INTERVAL);
        let interrupted = || observer.interrupted();
        let mut last_tick = clock();
        let ending = loop {
            if let Some(ending) = self.cut(&game) {
                break ending;
            }
            let allowance = pace.as_ref().map(Pace::allowance);
            let decision = player.decide(
                &Turn::new(game.board(), player_seed(&game)).timed(allowance, clock).until(&interrupted),
            );
            let Some(direction) = decision.best() else { break Ending::GameOver };
            if interrupted() {
                break Ending::Interrupted;
            }
            let step = game.play(direction).expect("players choose among the legal moves");
            if let Some(record) = &mut record {
                record.push(step, Help { ai: true, undo: false }).expect("max_moves fits in a record");
            }

            let now = clock();
            let thought = now - std::mem::replace(&mut last_tick, now);
            pace.iter_mut().for_each(|pace| pace.spend(thought));
            simulated_moves += decision.simulated_moves;
            thinking += thought;
            longest_thought = longest_thought.max(thought);
            if thinking >= next_report {
                observer.progressed(game.moves() - reported_moves);
                (reported_moves, next_report) = (game.moves(), thinking + PROGRESS_INTERVAL);
            }
        };
        observer.progressed(game.moves() - reported_moves);
        let (score, moves, max_rank) = (game.score(), game.moves(), game.board().max_rank());
        let outcome =
            Outcome { seed, score, moves, max_rank, ending, simulated_moves, thinking, longest_thought };
        observer.finished(&outcome, record.as_ref());
        outcome
    }

    fn cut(&self, game: &Game) -> Option<Ending> {
        let limit = if self.stop_at_rank.is_some_and(|rank| game.board().max_rank() >= rank) {
            Ending::StopAt
        } else if game.moves() >= self.max_moves {
            Ending::MaxMoves
        } else {
            return None;
        };
        Some(if game.board().is_dead() { Ending::GameOver } else { limit })
    }
}
