//! What requests share: the players, and a limit on how many think at once.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use twenty48_ai::{Adviser, Machine, Stop};
use twenty48_tables::{Problem, Shelf};

use crate::{Error, ErrorKind};

const MAX_CONCURRENT: usize = 4;

/// Answers requests. Any number of threads may call it at once.
pub struct Engine {
    pub(crate) adviser: Arc<Adviser>,
    busy: AtomicUsize,
    practice_tables: Arc<Shelf>,
}

/// One of the [`MAX_CONCURRENT`] places, given back on drop.
pub(crate) struct Seat<'a>(&'a AtomicUsize);

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

impl Engine {
    pub fn new(machine: Machine) -> Self {
        let practice_tables = Shelf::in_memory().into();
        Self { adviser: Adviser::new(machine).into(), busy: AtomicUsize::new(0), practice_tables }
    }

    /// Any endgame in the cache folder would judge the player's real games too, so one for practice is kept apart.
    pub(crate) fn machine_for_practice(&self, problem: &Problem) -> Machine {
        let machine = self.adviser.machine.clone();
        if machine.tables.folder().is_none() || machine.tables.has(problem) {
            return machine;
        }
        Machine { tables: self.practice_tables.clone(), ..machine }
    }

    /// True once this time has passed, or the request is abandoned.
    pub(crate) fn stop_after<'a>(&self, time: Duration, abandoned: Stop<'a>) -> impl Fn() -> bool + use<'a> {
        let clock = self.adviser.machine.clock;
        let deadline = clock() + time;
        move || abandoned() || clock() >= deadline
    }

    pub(crate) fn take_seat(&self) -> Result<Seat<'_>, Error> {
        let others = self.busy.fetch_add(1, Relaxed);
        let seat = Seat(&self.busy);
        let busy = || Error {
            kind: ErrorKind::Busy,
            message: format!("{MAX_CONCURRENT} searches are running already"),
        };
        (others < MAX_CONCURRENT).then_some(seat).ok_or_else(busy)
    }
}
