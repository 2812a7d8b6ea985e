//! Makes a network's book, from the boards of exact endgames on which it would otherwise lose most.

mod survey;
mod visits;

use anyhow::{Context, Result};
use twenty48_ai::{Endgame, Machine, TableReader};
use twenty48_network::{Book, Cache, Chapter, Network};

use self::survey::Survey;

pub struct BookMaker {
    /// The most that the book may take.
    pub bytes: usize,
    /// Of the boards that one endgame meets less often than this, only a sample is followed.
    pub least_visits: f32,
    /// The survey takes a board to have an entry if it is worth this much. So the boards that it finds should only
    /// just exceed `bytes`.
    pub least_worth: f32,
}

impl BookMaker {
    /// The book, and the numbers of boards that it has and that were found. It solves any endgame that is missing.
    pub fn run(
        &self,
        network: &Network,
        endgames: &[Endgame],
        machine: &Machine,
    ) -> Result<(Book, usize, usize)> {
        let (mut chapters, mut candidates) = (Vec::new(), Vec::new());
        let learnt = endgames.iter().filter_map(|endgame| Some((endgame, endgame.weight?)));
        for (place, (endgame, weight)) in learnt.enumerate() {
            let problem = endgame.problem(*network.odds()).context("an endgame's goal is a new tile")?;
            machine.solve(&problem, &|| false)?;
            let Self { least_visits, least_worth, .. } = *self;
            let survey = Survey {
                network,
                machine,
                endgame,
                weight,
                problem,
                reader: TableReader::new(machine),
                cache: Cache::default(),
                least_visits,
                least_worth,
            };
            candidates.extend(survey.candidates().into_iter().map(|candidate| (place, candidate)));
            chapters.push(Chapter { formation: endgame.formation().bits(), goal: endgame.goal });
        }
        candidates.sort_by(|a, b| b.1.worth.total_cmp(&a.1.worth));
        let book_of = |count: usize| {
            let entries =
                candidates[..count].iter().map(|&(place, entry)| (place, entry.board, entry.allowed));
            Book::new(chapters.clone(), entries)
        };
        let (mut fitting, mut too_many) = (0, candidates.len() + 1);
        while too_many - fitting > 1 + fitting / 2000 {
            let count = fitting.midpoint(too_many);
            *(if book_of(count)?.bytes() <= self.bytes { &mut fitting } else { &mut too_many }) = count;
        }
        Ok((book_of(fitting)?, fitting, candidates.len()))
    }
}
