//! The AI, on a thread of its own, so that no key waits for it.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc::{self, Sender},
    },
    time::Duration,
};

use twenty48_ai::{
    Adviser, Choice, Decision, IfMissing, Machine, MoveValue, Needs, PlayerKind, Recipe, SetupError, Stop,
    player_seed,
};
use twenty48_coach::{Coach, Hint, Lead, Level, Phrase, Terms};
use twenty48_game::Game;
use twenty48_words::percent;

use crate::events::{Event, Reply, Thought};

/// At speed, the screen is drawn this often.
const BATCH: Duration = Duration::from_millis(30);

pub enum Task {
    Hint,
    Play { max_moves: u64 },
}

pub struct Job {
    pub task: Task,
    pub game: Game,
    pub level: Level,
    /// `None` for the usual one.
    pub player: Option<&'static PlayerKind>,
}

pub struct Thinker {
    jobs: Sender<(u64, Job)>,
    /// The number of the one job that is still wanted.
    wanted: Arc<AtomicU64>,
    pub is_busy: bool,
}

impl Thinker {
    /// `given` is the player of the command line, for as long as the rules are its own and no other is chosen.
    pub fn start(machine: Machine, given: Option<Recipe>, events: Sender<Event>) -> Self {
        let (jobs, queue) = mpsc::channel();
        let thinker = Self { jobs, wanted: Arc::default(), is_busy: false };
        let wanted = thinker.wanted.clone();
        let adviser = Arc::new(Adviser::new(machine));
        std::thread::spawn(move || {
            for (number, job) in queue.iter().filter(|&(number, _)| number == wanted.load(Relaxed)) {
                let answer = || {
                    let stop = || wanted.load(Relaxed) != number;
                    let is_usual_player = given.is_none() && job.player.is_none();
                    let recipe = recipe_for(&job, given.as_ref(), &adviser.machine);
                    let thought = recipe
                        .clone()
                        .and_then(|recipe| think(&adviser, &recipe, is_usual_player, &job, &stop));
                    Event::Thought(Reply { job: number, thought, recipe: recipe.ok().map(Box::new) })
                };
                let _ = events.send(catch_unwind(AssertUnwindSafe(answer)).unwrap_or(Event::ThinkerFailed));
            }
        });
        thinker
    }

    /// In place of any job under way.
    pub fn ask(&mut self, job: Job) {
        let number = self.wanted.fetch_add(1, Relaxed) + 1;
        self.is_busy = self.jobs.send((number, job)).is_ok();
    }

    pub fn cancel(&mut self) {
        self.wanted.fetch_add(1, Relaxed);
        self.is_busy = false;
    }

    /// `None` for a job that was cancelled.
    pub fn accept(&mut self, reply: Reply) -> Option<Result<Thought, SetupError>> {
        let is_wanted = reply.job == self.wanted.load(Relaxed);
        self.is_busy &= !is_wanted;
        is_wanted.then_some(reply.thought)
    }
}

fn recipe_for(job: &Job, given: Option<&Recipe>, machine: &Machine) -> Result<Recipe, SetupError> {
    let rules = *job.game.rules();
    let is_wanted = |given: &&Recipe| {
        let is_relieved = given.awaited().is_some_and(|problem| machine.tables.has(&problem));
        job.player.is_none() && given.rules == rules && !is_relieved
    };
    if let Some(given) = given.filter(is_wanted) {
        return Ok(given.clone());
    }
    // The coach needs a player of its own.
    let can_play = |kind: &&PlayerKind| {
        kind.plays(rules.size()) && (kind.needs != Needs::Guest || matches!(job.task, Task::Play { .. }))
    };
    let ai = job.player.filter(can_play).map(|kind| kind.name.into());
    Choice { ai, ..Choice::default() }.recipe_or(IfMissing::StandIn, rules, machine)
}

fn think(
    adviser: &Arc<Adviser>,
    recipe: &Recipe,
    is_usual_player: bool,
    job: &Job,
    stop: Stop,
) -> Result<Thought, SetupError> {
    let machine = &adviser.machine;
    let board = job.game.board();
    let hint = |recipe: Recipe, is_usual_player| {
        let level = Level::least_for(board).max(job.level);
        let coach = Coach::new(recipe, Terms { level, goal: None }, adviser.clone());
        let lead = if is_usual_player || coach.level != Level::Best { Lead::Coach } else { Lead::Player };
        Ok::<_, SetupError>(coach.hint(board, lead, player_seed(&job.game), stop)?.with_risks(&coach))
    };
    let Task::Play { max_moves } = job.task else {
        return hint(recipe.clone(), is_usual_player).map(Thought::Hint);
    };
    let mut game = job.game;
    let mut player = adviser.lend(recipe, stop)?;
    let until = (machine.clock)() + BATCH;
    let in_time = |&made: &u64| made == 0 || ((machine.clock)() < until && !stop());
    let mut last = None;
    let play = |_| game.play(last.insert(player.decide_in(&game)).best()?);
    let steps: Vec<_> = (0..max_moves).take_while(in_time).map_while(play).collect();
    let of_guest = last.filter(|_| recipe.kind.needs == Needs::Guest);
    let opinion = match &of_guest {
        // At speed the coach could not keep up.
        Some(decision) if max_moves == 1 && !steps.is_empty() => {
            let usual = Choice::default().recipe_or(IfMissing::StandIn, recipe.rules, machine)?;
            opinion(decision, &hint(usual, true)?)
        }
        _ => Vec::new(),
    };
    Ok(Thought::Played { steps, opinion, fault: of_guest.and_then(|decision| decision.fault) })
}

/// A line for each move: the guest's value, if it gave one, and what the coach says.
fn opinion(decision: &Decision, hint: &Hint) -> Vec<String> {
    let line = |(place, rated): (usize, &MoveValue)| {
        let advice = hint.moves.iter().find(|advice| advice.direction == rated.direction)?;
        let value = if rated.value.is_nan() { String::new() } else { format!(" ({})", rated.value as f32) };
        let verdict = if advice.verdict == Phrase::NOTHING {
            "not its choice".into()
        } else {
            advice.verdict.to_string().to_lowercase()
        };
        let figure = match hint.goal.zip(advice.chance) {
            Some((goal, chance)) => format!("{} for {goal}", percent(chance)),
            None => format!("{} risk", percent(advice.risk)),
        };
        let played = if place == 0 { "Played " } else { "" };
        Some(format!("{played}{}{value}. Coach: {verdict}, {figure}", rated.direction))
    };
    decision.moves.iter().enumerate().filter_map(line).collect()
}
