//! A player's games as Parquet, a row a move. Internal to twenty48: anything here may change in any release.
//!
//! A Parquet file can be read only once it is finished. So the games go into small finished files, the parts, from
//! which a killed run goes on. At the end those are joined.

mod columns;
mod parts;

use std::{
    collections::BTreeMap,
    path::Path,
    sync::{Mutex, atomic::AtomicBool},
    time::{Duration, Instant},
};

use anyhow::Result;
use twenty48_ai::{Machine, Recipe};
use twenty48_arena::{Arena, Ending, Entrant, Observer, Outcome, Rated, Run, Tally};
use twenty48_game::{Record, Seed};
use twenty48_system::{files, output::note};
use twenty48_words::counted;

pub use self::parts::Progress;
use self::{columns::Played, parts::Parts};

/// A part ends with the game that brings it to this many rows, or that ends this long after it began.
const PART_ROWS: usize = 1 << 16;
const PART_TIME: Duration = Duration::from_secs(30);

/// The file appears only once it has all the games.
pub fn write(
    path: &Path,
    arena: &Arena,
    recipe: &Recipe,
    machine: &Machine,
    stop: &AtomicBool,
) -> Result<Progress> {
    files::check_free(path)?;
    let _lock = files::lock(path)?;
    let entrant = Entrant::built_in(arena, recipe);
    let parts = Parts::open(path, arena, &entrant)?;
    let earlier = parts.progress()?.games;
    if earlier > 0 {
        note(format_args!("Going on after {}.", counted(earlier, "game")));
    }
    if earlier < arena.games {
        let first_seed = Seed::new(arena.first_seed.get() + earlier)?;
        let queue = Queue {
            next_seed: first_seed.get(),
            early: BTreeMap::new(),
            ready: Vec::new(),
            rows: 0,
            since: Instant::now(),
        };
        let writer = Writer {
            parts: &parts,
            queue: Mutex::new(queue),
            tally: Tally::new(&entrant, arena.games, earlier)?,
        };
        let rest = Arena { first_seed, games: arena.games - earlier, ..*arena };
        let run = Run::new(&rest, &writer, stop);
        run.with_built_in(recipe, machine);
        run.end()?;
        parts.add(&writer.queue.into_inner().expect("no thread panics with the lock").ready)?;
    }
    let progress = parts.progress()?;
    if progress.games == arena.games {
        parts.join()?;
    }
    Ok(progress)
}

/// Puts the games in the order of their seeds, so that the rows are the same on any number of threads.
struct Queue {
    next_seed: u64,
    /// Those that ended before an earlier game did.
    early: BTreeMap<u64, Played>,
    ready: Vec<Played>,
    rows: usize,
    since: Instant,
}

impl Queue {
    /// Gives the games of a part, if one is full.
    fn next_part(&mut self) -> Option<Vec<Played>> {
        while let Some(game) = self.early.remove(&self.next_seed) {
            self.next_seed += 1;
            self.rows += game.moves.len();
            self.ready.push(game);
            if self.rows >= PART_ROWS || self.since.elapsed() >= PART_TIME {
                (self.rows, self.since) = (0, Instant::now());
                return Some(std::mem::take(&mut self.ready));
            }
        }
        None
    }
}

struct Writer<'a> {
    parts: &'a Parts,
    queue: Mutex<Queue>,
    tally: Tally,
}

impl Observer for Writer<'_> {
    fn wants_decisions(&self) -> bool {
        true
    }

    /// Whichever thread fills a part writes it, while the others play on.
    fn decided(&self, outcome: &Outcome, moves: Vec<Rated>) -> Result<()> {
        let queue = || self.queue.lock().expect("no thread panics with the lock");
        if outcome.ending != Ending::Interrupted {
            queue().early.insert(outcome.seed, Played { outcome: outcome.clone(), moves });
        }
        std::iter::from_fn(|| queue().next_part()).try_for_each(|games| self.parts.add(&games))
    }

    fn progressed(&self, moves: u64) {
        self.tally.add_moves(moves);
    }

    fn finished(&self, outcome: Outcome, _: Option<Record>) -> Result<()> {
        self.tally.add_game(outcome.score);
        Ok(())
    }
}
