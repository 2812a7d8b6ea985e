//! The offer to solve a board, and the thread that does it.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::Sender,
    },
    time::Duration,
};

use indicatif::HumanDuration;
use twenty48_ai::{Machine, Offer, Recipe};
use twenty48_game::Rules;
use twenty48_tables::{Error, News, Problem};

use crate::events::Event;

pub struct Solving {
    machine: Machine,
    events: Sender<Event>,
    /// With the title of the player that is standing in.
    offer: Option<(Problem, Offer, &'static str)>,
    /// The flag that stops the solver, while it runs.
    running: Option<Arc<AtomicBool>>,
    pub percent: u8,
}

impl Solving {
    pub fn new(machine: Machine, events: Sender<Event>) -> Self {
        Self { machine, events, offer: None, running: None, percent: 0 }
    }

    /// Is told of each player that the AI has used.
    pub fn notice(&mut self, recipe: &Recipe) {
        let offer = recipe.awaited().zip(Offer::awaited_by(recipe, &self.machine));
        self.offer = offer.map(|(problem, offer)| (problem, offer, recipe.kind.title));
    }

    pub fn line(&self, rules: &Rules) -> Option<String> {
        if self.running.is_some() {
            return Some(format!("Solving the board: {}%. X cancels.", self.percent));
        }
        let (problem, offer, stand_in) = self.offer_for(rules)?;
        let time = HumanDuration(Duration::from_secs_f64(offer.seconds.max(2.0)));
        let megabytes = offer.bytes / 1_000_000;
        let size = problem.size;
        Some(format!("{stand_in} is standing in. X solves {size}: about {time} and {megabytes} MB."))
    }

    fn offer_for(&self, rules: &Rules) -> Option<(Problem, Offer, &'static str)> {
        self.offer.filter(|(problem, ..)| (problem.size, &problem.odds) == (rules.size(), rules.odds()))
    }

    pub fn toggle(&mut self, rules: &Rules) {
        if let Some(stop) = &self.running {
            return stop.store(true, Relaxed);
        }
        let Some((problem, ..)) = self.offer_for(rules) else { return };
        let stop = self.running.insert(Arc::default()).clone();
        self.percent = 0;
        let events = self.events.clone();
        let progress = self.events.clone();
        let report = Arc::new(move |news: News| {
            if let News::Solving(_, share) = news {
                let _ = progress.send(Event::Solving((share * 100.0) as u8));
            }
        });
        let machine = Machine { report, ..self.machine.clone() };
        std::thread::spawn(move || {
            let _ = events.send(Event::SolverEnded(match machine.solve(&problem, &|| stop.load(Relaxed)) {
                Ok(_) => format!("{} is solved: hints and the AI's moves are now exact.", problem.size),
                Err(Error::Stopped(_)) => "The solver has stopped. Its work so far is kept.".into(),
                Err(error) => format!("The table could not be made: {error}."),
            }));
        });
    }

    pub fn end(&mut self) {
        self.running = None;
        self.offer.take_if(|(problem, ..)| self.machine.tables.has(problem));
    }
}
