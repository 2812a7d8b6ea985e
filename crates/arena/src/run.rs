//! One player's games, dealt out to any number of threads.

use std::{
    sync::{
        Mutex, OnceLock,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use anyhow::Result;
use twenty48_ai::{Machine, Pace, Player, REFLEX_SEATS, Recipe, Turn, player_seed};
use twenty48_game::{Direction, Help, Record, Seed, tile_value};

use crate::{Arena, Ending, Outcome, Rated, live_game::LiveGame, sprint::Sprint, stages::Stages};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Follows a run, from any of its threads.
pub trait Observer: Sync {
    /// A game that an earlier run finished is not played again.
    fn has_result(&self, _seed: u64) -> bool {
        false
    }
    /// Called about ten times a second by each long game, with the moves made since its last call.
    fn progressed(&self, _moves: u64) {}
    /// Whether it wants to be given [`Self::decided`].
    fn wants_decisions(&self) -> bool {
        false
    }
    /// Is given what a built-in player made of each board of a game, just before that game is [`Self::finished`].
    fn decided(&self, _outcome: &Outcome, _decisions: Vec<Rated>) -> Result<()> {
        Ok(())
    }
    /// Is given every game that started. An error stops the run.
    fn finished(&self, outcome: Outcome, record: Option<Record>) -> Result<()>;
}

/// Keeps the games in memory.
#[derive(Default)]
pub struct Collector(Mutex<Vec<(Outcome, Option<Record>)>>);

impl Collector {
    pub fn games(self) -> Vec<(Outcome, Option<Record>)> {
        self.0.into_inner().expect("no thread panics with the lock")
    }
}

impl Observer for Collector {
    fn finished(&self, outcome: Outcome, record: Option<Record>) -> Result<()> {
        self.0.lock().expect("no thread panics with the lock").push((outcome, record));
        Ok(())
    }
}

pub struct Run<'a> {
    pub(crate) arena: &'a Arena,
    observer: &'a dyn Observer,
    /// Once it is true, each game in progress ends as [`Ending::Interrupted`] and no more start.
    stop: &'a AtomicBool,
    next_game: AtomicU64,
    failure: OnceLock<anyhow::Error>,
}

struct Stopwatch {
    clock: fn() -> Duration,
    last_tick: Duration,
}

impl Stopwatch {
    fn start(clock: fn() -> Duration) -> Self {
        Self { clock, last_tick: clock() }
    }

    fn lap(&mut self) -> Duration {
        let now = (self.clock)();
        now - std::mem::replace(&mut self.last_tick, now)
    }
}

impl Arena {
    /// A run that nobody watches or stops.
    pub fn outcomes(&self, recipe: &Recipe, machine: &Machine) -> Vec<Outcome> {
        let collector = Collector::default();
        Run::new(self, &collector, &AtomicBool::new(false)).with_built_in(recipe, machine);
        collector.games().into_iter().map(|(outcome, _)| outcome).collect()
    }
}

impl<'a> Run<'a> {
    pub fn new(arena: &'a Arena, observer: &'a dyn Observer, stop: &'a AtomicBool) -> Self {
        Self { arena, observer, stop, next_game: 0.into(), failure: OnceLock::new() }
    }

    /// Plays the games on all of the machine's threads.
    pub fn with_built_in(&self, recipe: &Recipe, machine: &Machine) {
        // Threads without a game help the others to think. Under a time limit that would favour the last games.
        let recipe =
            Recipe { is_single_threaded: recipe.time.is_some() && self.arena.games > 1, ..recipe.clone() };
        machine.workers.on_each_thread(|| {
            let Some(first) = self.deal() else { return };
            let mut player = match recipe.build(machine, &|| self.is_stopped()) {
                Ok(player) => player,
                Err(_) if self.is_stopped() => return,
                Err(error) => return self.fail(error.into()),
            };
            let (games, player) =
                ([first].into_iter().chain(std::iter::from_fn(|| self.deal())), player.as_mut());
            let has_reflex =
                recipe.time.is_none() && !self.observer.wants_decisions() && player.reflex().is_some();
            match Sprint::new(self.arena, machine.instructions.level()).filter(|_| has_reflex) {
                Some(sprint) => self.play_in_sprints(games, player, &sprint, machine.clock),
                None => games.for_each(|live| self.play(live, player, recipe.time, machine.clock)),
            }
        });
    }

    /// An error is what stopped the run, unless its caller did.
    pub fn end(self) -> Result<()> {
        self.failure.into_inner().map_or(Ok(()), Err)
    }

    fn play(
        &self,
        mut live: LiveGame,
        player: &mut dyn Player,
        time: Option<Duration>,
        clock: fn() -> Duration,
    ) {
        let (mut pace, mut watch) = (time.map(|mean| player.pace(mean)), Stopwatch::start(clock));
        loop {
            if let Some(ending) = self.take_turn(&mut live, player, pace.as_mut(), &mut watch) {
                return self.finish(live, ending);
            }
        }
    }

    /// Any move that a sprint cannot make is an ordinary turn, and so is each ending.
    fn play_in_sprints(
        &self,
        mut waiting: impl Iterator<Item = LiveGame>,
        player: &mut dyn Player,
        sprint: &Sprint,
        clock: fn() -> Duration,
    ) {
        let mut games: Vec<_> = waiting.by_ref().take(REFLEX_SEATS).collect();
        let mut watch = Stopwatch::start(clock);
        while !games.is_empty() {
            let (moves, stuck) = sprint.run(&mut games, player.reflex().expect("it had one"));
            let thought = watch.lap() / moves.iter().sum::<u32>().max(1);
            games.iter_mut().zip(moves).for_each(|(live, moves)| self.charge(live, moves, thought));
            if let Some(seat) = stuck.or(self.is_stopped().then_some(0))
                && let Some(ending) = self.take_turn(&mut games[seat], player, None, &mut watch)
            {
                self.finish(games.remove(seat), ending);
                games.extend(waiting.next());
                watch = Stopwatch::start(clock);
            }
        }
    }

    /// Makes one move, or says why the game ends.
    fn take_turn(
        &self,
        live: &mut LiveGame,
        player: &mut dyn Player,
        pace: Option<&mut Pace>,
        watch: &mut Stopwatch,
    ) -> Option<Ending> {
        if let Some(ending) = self.arena.cut(&live.game) {
            return Some(ending);
        }
        let is_stopped = || self.is_stopped();
        let turn = Turn::new(live.game.board(), player_seed(&live.game));
        let decision =
            player.decide(&turn.timed(pace.as_deref().map(Pace::allowance), watch.clock).until(&is_stopped));
        let Some(direction) = decision.best() else { return Some(Ending::GameOver) };
        if is_stopped() {
            return Some(Ending::Interrupted);
        }
        let thought = watch.lap();
        pace.into_iter().for_each(|pace| pace.spend(thought));
        live.simulated_moves += decision.simulated_moves;
        if let Some(decisions) = &mut live.decisions {
            decisions.push(Rated::of(&live.game, &decision));
        }
        self.advance(live, direction, thought).expect("players choose among the legal moves");
        None
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// The next game that nobody has taken.
    pub(crate) fn deal(&self) -> Option<LiveGame> {
        let Arena { first_seed, games, record, .. } = *self.arena;
        let indices = std::iter::repeat_with(|| self.next_game.fetch_add(1, Relaxed));
        let seed = indices
            .take_while(|&index| index < games && !self.is_stopped())
            .map_while(|index| Seed::new(first_seed.get() + index).ok())
            .find(|&seed| !self.observer.has_result(seed.get()))?;
        let game = self.arena.new_game(seed);
        let mut stages = Stages::default();
        stages.see(game.board());
        Some(LiveGame {
            game,
            stages,
            record: record.then(|| Record::new(game).expect("a new game")),
            decisions: self.observer.wants_decisions().then(Vec::new),
            simulated_moves: 0,
            illegal_answers: 0,
            illegal_in_a_row: 0,
            thinking: Duration::ZERO,
            longest_thought: Duration::ZERO,
            reported_moves: 0,
            next_report: PROGRESS_INTERVAL,
        })
    }

    /// `None` if the move is illegal.
    pub(crate) fn advance(&self, live: &mut LiveGame, direction: Direction, thought: Duration) -> Option<()> {
        let step = live.game.play(direction)?;
        if let Some(record) = &mut live.record {
            record.push(step, Help { ai: true, undo: false }).expect("max_moves fits in a record");
        }
        live.stages.see(live.game.board());
        self.charge(live, 1, thought);
        Some(())
    }

    /// For moves that have been made, each of which took `thought`.
    fn charge(&self, live: &mut LiveGame, moves: u32, thought: Duration) {
        if moves == 0 {
            return;
        }
        live.thinking += thought * moves;
        live.longest_thought = live.longest_thought.max(thought);
        if live.thinking >= live.next_report {
            self.observer.progressed(live.game.moves() - live.reported_moves);
            (live.reported_moves, live.next_report) = (live.game.moves(), live.thinking + PROGRESS_INTERVAL);
        }
    }

    pub(crate) fn finish(&self, live: LiveGame, ending: Ending) {
        self.observer.progressed(live.game.moves() - live.reported_moves);
        let outcome = Outcome {
            seed: live.game.seed().get(),
            score: live.game.score(),
            moves: live.game.moves(),
            max_tile: tile_value(live.game.board().max_rank()),
            ending,
            simulated_moves: live.simulated_moves,
            illegal_answers: live.illegal_answers,
            thinking: live.thinking,
            longest_thought: live.longest_thought,
            stages: if self.arena.has_stages() {
                live.stages.end(ending == Ending::GameOver)
            } else {
                Vec::new()
            },
        };
        let decided = live.decisions.map_or(Ok(()), |decisions| self.observer.decided(&outcome, decisions));
        if let Err(failure) = decided.and_then(|()| self.observer.finished(outcome, live.record)) {
            self.fail(failure);
        }
    }

    pub(crate) fn fail(&self, failure: anyhow::Error) {
        self.failure.get_or_init(|| failure);
        self.stop.store(true, Relaxed);
    }
}
