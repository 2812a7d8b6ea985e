//! Shares one decision among engines that have no memory in common, such as a browser's workers.
//!
//! Each engine runs the whole decision, but does only its own share of the tasks, and notes their results. A last run
//! takes every result from the notes. With a budget in depth or simulations the tasks depend on the board alone, so that
//! run decides exactly as one engine would have.

use std::{collections::BTreeMap, sync::Mutex};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Turn, Workers};

/// One of `count` equal shares.
#[derive(Clone, Copy, Deserialize, TS)]
pub struct Share {
    pub index: usize,
    pub count: usize,
}

/// A task's number within the decision, and its result. It is text, since JavaScript's numbers would round it.
#[derive(Serialize, Deserialize, TS)]
pub struct Note(usize, String);

pub struct Sharing {
    /// `None` for the last run.
    share: Option<Share>,
    state: Mutex<State>,
}

struct State {
    tasks_so_far: usize,
    notes: BTreeMap<usize, String>,
}

impl Sharing {
    pub fn of(share: Share) -> Self {
        Self { share: Some(share), ..Self::joining([]) }
    }

    pub fn joining(notes: impl IntoIterator<Item = Note>) -> Self {
        let notes = notes.into_iter().map(|Note(task, result)| (task, result)).collect();
        Self { share: None, state: Mutex::new(State { tasks_so_far: 0, notes }) }
    }

    pub fn into_notes(self) -> Vec<Note> {
        let notes = self.state.into_inner().expect("no thread panics with the lock").notes;
        notes.into_iter().map(|(task, result)| Note(task, result)).collect()
    }
}

/// A task's result. The default stands in for one that another engine works out.
pub(crate) trait Noted: Default + Send {
    fn write(&self) -> String;
    fn read(note: &str) -> Option<Self>;
}

impl Turn<'_> {
    /// The result of `job` for each task, in order. It gives `None` once the turn is stopped.
    pub(crate) fn share_out<Task: Sync, Outcome: Noted>(
        &self,
        workers: &Workers,
        tasks: &[Task],
        job: impl Fn(&Task) -> Option<Outcome> + Sync + Send,
    ) -> Vec<Option<Outcome>> {
        let Some(Sharing { share, state }) = self.sharing else { return workers.map(tasks, job) };
        let mut state = state.lock().expect("no thread panics with the lock");
        let first = state.tasks_so_far;
        state.tasks_so_far += tasks.len();
        let run = |(number, task): (usize, &Task)| match share {
            // A share is a run of neighbours, since a search's neighbouring tasks reach the same boards.
            Some(Share { index, count })
                if (number - first).saturating_mul(*count) / tasks.len() != *index =>
            {
                Some(Outcome::default())
            }
            Some(_) => job(task).inspect(|outcome| drop(state.notes.insert(number, outcome.write()))),
            None => state.notes.get(&number).and_then(|note| Outcome::read(note)).or_else(|| job(task)),
        };
        (first..).zip(tasks).map(run).collect()
    }

    /// Whether other engines work on this decision too.
    pub(crate) fn is_shared(&self) -> bool {
        self.sharing.is_some()
    }
}
