//! A player from outside: a Python function, or another program. It is shown boards and nothing else.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use twenty48_game::{Board, Direction};

use crate::{MoveValue, Stop};

pub trait Guest {
    /// Adds a reply for each board to `replies`. Every board has a legal move.
    fn answer(&mut self, boards: &[Board], stop: Stop, replies: &mut Vec<Reply>) -> Result<(), Fault>;
}

/// An error says why it names no move, as the cause of a [`Fault`] does. The guest can still be asked again.
pub type Reply = Result<Answer, String>;

pub struct Answer {
    pub direction: Direction,
    /// For any of the moves, or for none.
    pub values: Vec<MoveValue>,
}

/// Why a guest gave no reply.
pub struct Fault {
    /// The board that it failed on, if that is known.
    pub index: Option<usize>,
    /// Completes a sentence that starts "the player", as in "gave no answer".
    pub cause: String,
}

impl Answer {
    /// For a guest that takes one board at a time.
    pub fn each(
        boards: &[Board],
        replies: &mut Vec<Reply>,
        mut ask: impl FnMut(Board) -> Result<Reply, String>,
    ) -> Result<(), Fault> {
        for (index, &board) in boards.iter().enumerate() {
            replies.push(ask(board).map_err(|cause| Fault { index: Some(index), cause })?);
        }
        Ok(())
    }
}

/// The guest that a front end was started with, to be one of its players.
pub struct OwnAi<G: ?Sized = dyn Guest + Send> {
    /// What the user calls it.
    pub name: String,
    guest: Mutex<G>,
}

impl<G> OwnAi<G> {
    pub fn new(name: String, guest: G) -> Arc<Self> {
        Arc::new(Self { name, guest: Mutex::new(guest) })
    }
}

impl<G: ?Sized> OwnAi<G> {
    pub fn guest(&self) -> MutexGuard<'_, G> {
        self.guest.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
