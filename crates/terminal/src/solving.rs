//! The offer to solve a board, and the thread that does it.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use indicatif::HumanDuration;
use twenty48_ai::{Machine, Offer, Recipe};
use twenty48_game::Rules;
use twenty48_tables::{Error, News, Problem};

pub enum Update {
    /// In percent.
    Progress(u8),
    /// With what to tell the player.
    Ended(String),
    Damage(String),
}

pub type Sender = Arc<dyn Fn(Update) + Send + Sync>;

pub struct Solving {
    machine: Machine,
    send: Sender,
    /// With the title of the player that is standing in.
    offer: Option<(Problem, Offer, &'static str)>,
    running: Option<(Arc<AtomicBool>, u8)>,
}

impl Solving {
    pub fn new(machine: Machine, send: Sender) -> Self {
        Self { machine, send, offer: None, running: None }
    }

    /// For the machine's `report`, since standard error is under the game.
    pub fn report_damage(send: Sender) -> Arc<dyn Fn(News) + Send + Sync> {
        Arc::new(move |news| {
            if let News::Damaged { path, cause, .. } = news {
                send(Update::Damage(format!("The table {path:?} was damaged: {cause}.")));
            }
        })
    }

    /// Is told of each player that the AI has used.
    pub fn notice(&mut self, recipe: &Recipe) {
        let offer = recipe.awaited().zip(Offer::awaited_by(recipe, &self.machine));
        self.offer = offer.map(|(problem, offer)| (problem, offer, recipe.kind.title));
    }

    pub fn line(&self, rules: &Rules) -> Option<String> {
        if let Some((_, percent)) = self.running {
            return Some(format!("Solving the board: {percent}%. X cancels."));
        }
        let (problem, offer, stand_in) = self.offer_for(rules)?;
        let (time, megabytes) =
            (HumanDuration(Duration::from_secs_f64(offer.seconds.max(2.0))), offer.bytes / 1_000_000);
        Some(format!(
            "{stand_in} is standing in. X solves {}: about {time} and {megabytes} MB.",
            problem.size
        ))
    }

    fn offer_for(&self, rules: &Rules) -> Option<(Problem, Offer, &'static str)> {
        self.offer.filter(|(problem, ..)| (problem.size, &problem.odds) == (rules.size(), rules.odds()))
    }

    pub fn toggle(&mut self, rules: &Rules) {
        if let Some((stop, _)) = &self.running {
            return stop.store(true, Relaxed);
        }
        let Some((problem, ..)) = self.offer_for(rules) else { return };
        let (stop, send, progress) = (Arc::new(AtomicBool::new(false)), self.send.clone(), self.send.clone());
        self.running = Some((stop.clone(), 0));
        let report = Arc::new(move |news: News| {
            if let News::Solving(_, share) = news {
                progress(Update::Progress((share * 100.0) as u8));
            }
        });
        let machine = Machine { report, ..self.machine.clone() };
        std::thread::spawn(move || {
            send(Update::Ended(match machine.solve(&problem, &|| stop.load(Relaxed)) {
                Ok(_) => format!("{} is solved: hints and the AI's moves are now exact.", problem.size),
                Err(Error::Stopped(_)) => "The solver has stopped. Its work so far is kept.".into(),
                Err(error) => format!("The table could not be made: {error}."),
            }));
        });
    }

    /// Gives any notice for the player.
    pub fn take(&mut self, update: Update) -> Option<String> {
        match update {
            Update::Progress(percent) => {
                self.running.iter_mut().for_each(|running| running.1 = percent);
                None
            }
            Update::Ended(notice) => {
                self.running = None;
                self.offer.take_if(|(problem, ..)| self.machine.tables.has(problem));
                Some(notice)
            }
            Update::Damage(notice) => Some(notice),
        }
    }
}
