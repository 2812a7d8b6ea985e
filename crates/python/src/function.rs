//! A Python function as a player in the arena.

use numpy::{PyArray1, PyArrayMethods};
use pyo3::{exceptions::PyException, prelude::*};
use twenty48_ai::{Fault, Guest, Reply, Stop};
use twenty48_arena::Foul;
use twenty48_game::{Board, Seed};

use crate::{
    board,
    convert::{answer_of, python_error},
};

pyo3::import_exception!(twenty48, PlayerError);

pub struct Function<'py> {
    call: Bound<'py, PyAny>,
    takes_batches: bool,
    raised: Option<PyErr>,
}

impl<'py> Function<'py> {
    pub fn new(call: Bound<'py, PyAny>, takes_batches: bool) -> Self {
        Self { call, takes_batches, raised: None }
    }

    /// What to raise for a run of this function's that has failed.
    pub fn error(self, failure: anyhow::Error) -> PyErr {
        let py = self.call.py();
        let Some(foul) = failure.downcast_ref::<Foul>() else { return python_error(failure) };
        // Ctrl-C and `sys.exit` are not the player's fault.
        if let Some(raised) = self.raised.as_ref().filter(|raised| !raised.is_instance_of::<PyException>(py))
        {
            return raised.clone_ref(py);
        }
        let error =
            PlayerError::new_err((foul.to_string(), foul.seed.map(Seed::get), board::Board(foul.board)));
        error.set_cause(py, self.raised);
        error
    }

    fn answers(&self, boards: &[Board]) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let py = self.call.py();
        py.check_signals()?;
        if !self.takes_batches {
            return boards.iter().map(|&board| self.call.call1((board::Board(board),))).collect();
        }
        let shape = (boards.len(), boards[0].size().rows(), boards[0].size().columns());
        let ranks = boards.iter().map(|board| board.ranks()).collect::<Vec<_>>().concat();
        let answer = self.call.call1((PyArray1::from_vec(py, ranks).reshape(shape)?,))?;
        let answer = if answer.hasattr("tolist")? { answer.call_method0("tolist")? } else { answer };
        match answer.try_iter() {
            Ok(moves) => moves.take(boards.len() + 1).collect(),
            Err(_) => Ok(Vec::new()),
        }
    }
}

impl Guest for Function<'_> {
    fn answer(&mut self, boards: &[Board], _: Stop, replies: &mut Vec<Reply>) -> Result<(), Fault> {
        let answers = self.answers(boards).map_err(|raised| {
            let cause = format!("raised {raised}");
            self.raised = Some(raised);
            Fault { index: None, cause }
        })?;
        if answers.len() != boards.len() {
            return Err(Fault { index: None, cause: "did not return one move for each board".into() });
        }
        replies.extend(answers.iter().map(answer_of));
        Ok(())
    }
}
