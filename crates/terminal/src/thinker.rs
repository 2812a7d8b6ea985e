//! The AI, on a thread of its own, so that no key waits for it.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc::{self, Sender},
    },
    time::Duration,
};

use twenty48_ai::{
    Adviser, Choice, Decision, GUEST, IfMissing, Machine, MoveValue, Needs, PLAYERS, Recipe, SetupError,
    Stop, player_seed,
};
use twenty48_coach::{Coach, Hint, Lead, Level, Terms};
use twenty48_game::{Game, Step};
use twenty48_words::percent;

/// At speed, the screen is drawn this often.
const BATCH: Duration = Duration::from_millis(30);

pub enum Task {
    Hint(Level),
    Play { max_moves: u64, level: Level },
}

pub enum Thought {
    Hint(Hint),
    /// The moves, and what there is to say of a guest's last one.
    Played(Vec<Step>, Option<Remark>),
    Failed(SetupError),
}

pub enum Remark {
    /// Its values, and the coach's opinion.
    Opinion(Vec<String>),
    Fault(String),
}

pub struct Reply {
    job: u64,
    thought: Thought,
    /// Who thought it.
    pub recipe: Option<Box<Recipe>>,
}

struct Job {
    number: u64,
    task: Task,
    game: Game,
    /// Empty for the usual one.
    player: String,
}

pub struct Thinker {
    jobs: Sender<Job>,
    /// The number of the one job that is still wanted.
    wanted: Arc<AtomicU64>,
    pub is_busy: bool,
}

/// Passes replies on, and a last `None` if the thread ends, as it does on a panic.
struct Outbox<F: Fn(Option<Reply>)>(F);

impl<F: Fn(Option<Reply>)> Drop for Outbox<F> {
    fn drop(&mut self) {
        self.0(None);
    }
}

impl Thinker {
    /// `given` is the player of the command line, for as long as the rules are its own and no other is chosen.
    pub fn start(
        adviser: Adviser,
        given: Option<Recipe>,
        send: impl Fn(Option<Reply>) + Send + 'static,
    ) -> Self {
        let (jobs, queue) = mpsc::channel::<Job>();
        let thinker = Self { jobs, wanted: Arc::default(), is_busy: false };
        let (wanted, adviser) = (thinker.wanted.clone(), Arc::new(adviser));
        std::thread::spawn(move || {
            let outbox = Outbox(send);
            for job in queue.iter().filter(|job| job.number == wanted.load(Relaxed)) {
                let (recipe, stop) = (recipe_for(&job, given.as_ref(), &adviser.machine), || {
                    wanted.load(Relaxed) != job.number
                });
                let thought = recipe.clone().and_then(|recipe| {
                    think(&adviser, &recipe, given.is_none() && job.player.is_empty(), &job, &stop)
                });
                let thought = thought.unwrap_or_else(Thought::Failed);
                outbox.0(Some(Reply { job: job.number, thought, recipe: recipe.ok().map(Box::new) }));
            }
        });
        thinker
    }

    /// In place of any job under way.
    pub fn ask(&mut self, task: Task, game: Game, player: &str) {
        let number = self.wanted.fetch_add(1, Relaxed) + 1;
        self.is_busy = self.jobs.send(Job { number, task, game, player: player.into() }).is_ok();
    }

    pub fn cancel(&mut self) {
        self.wanted.fetch_add(1, Relaxed);
        self.is_busy = false;
    }

    /// `None` for a job that was cancelled.
    pub fn accept(&mut self, reply: Reply) -> Option<Thought> {
        let is_wanted = reply.job == self.wanted.load(Relaxed);
        self.is_busy &= !is_wanted;
        is_wanted.then_some(reply.thought)
    }
}

fn recipe_for(job: &Job, given: Option<&Recipe>, machine: &Machine) -> Result<Recipe, SetupError> {
    let rules = *job.game.rules();
    let is_wanted = |given: &&Recipe| {
        let is_relieved = given.awaited().is_some_and(|problem| machine.tables.has(&problem));
        job.player.is_empty() && given.rules == rules && !is_relieved
    };
    if let Some(given) = given.filter(is_wanted) {
        return Ok(given.clone());
    }
    // The coach needs a player of its own.
    let guest = machine.guest.as_ref().map(|_| &GUEST).filter(|_| matches!(job.task, Task::Play { .. }));
    let named = PLAYERS.iter().chain(guest).find(|kind| kind.name == job.player && kind.plays(rules.size()));
    Choice { ai: named.map(|kind| kind.name.into()), ..Choice::default() }.recipe_or(
        IfMissing::StandIn,
        rules,
        machine,
    )
}

fn think(
    adviser: &Arc<Adviser>,
    recipe: &Recipe,
    is_usual_player: bool,
    job: &Job,
    stop: Stop,
) -> Result<Thought, SetupError> {
    let (mut game, machine) = (job.game, &adviser.machine);
    let hint = |recipe: Recipe, level, game: &Game, is_usual_player| {
        let level = Level::least_for(game.board()).max(level);
        let coach = Coach::new(recipe, Terms { level, goal: None }, adviser.clone());
        let lead = if is_usual_player || coach.level != Level::Best { Lead::Coach } else { Lead::Player };
        Ok::<_, SetupError>(coach.hint(game.board(), lead, player_seed(game), stop)?.with_risks(&coach))
    };
    let (max_moves, level) = match job.task {
        Task::Play { max_moves, level } => (max_moves, level),
        Task::Hint(level) => return Ok(Thought::Hint(hint(recipe.clone(), level, &game, is_usual_player)?)),
    };
    let mut player = adviser.lend(recipe, stop)?;
    let until = (machine.clock)() + BATCH;
    let in_time = |&made: &u64| made == 0 || ((machine.clock)() < until && !stop());
    let mut last = None;
    let play = |_| game.play(last.insert(player.decide_in(&game)).best()?);
    let steps: Vec<_> = (0..max_moves).take_while(in_time).map_while(play).collect();
    let remark = match last.filter(|_| recipe.kind.needs == Needs::Guest) {
        Some(Decision { fault: Some(cause), .. }) => Some(Remark::Fault(cause)),
        // At speed the coach could not keep up.
        Some(decision) if max_moves == 1 && !steps.is_empty() => {
            let hint = hint(
                Choice::default().recipe_or(IfMissing::StandIn, recipe.rules, machine)?,
                level,
                &job.game,
                true,
            )?;
            Some(Remark::Opinion(opinion(&decision, &hint)))
        }
        _ => None,
    };
    Ok(Thought::Played(steps, remark))
}

/// A line for each move: the guest's value, if it gave one, and what the coach says.
fn opinion(decision: &Decision, hint: &Hint) -> Vec<String> {
    let line = |(place, rated): (usize, &MoveValue)| {
        let advice = hint.moves.iter().find(|advice| advice.direction == rated.direction)?;
        let value = if rated.value.is_nan() { String::new() } else { format!(" ({})", rated.value as f32) };
        let verdict =
            if advice.verdict.is_empty() { "not its choice".into() } else { advice.verdict.to_lowercase() };
        let figure = match hint.goal.zip(advice.chance) {
            Some((goal, chance)) => format!("{} for {goal}", percent(chance)),
            None => format!("{} risk", percent(advice.risk)),
        };
        let played = if place == 0 { "Played " } else { "" };
        Some(format!("{played}{}{value}. Coach: {verdict}, {figure}", rated.direction))
    };
    decision.moves.iter().enumerate().filter_map(line).collect()
}
