//! A Python function as a player in the arena.

use numpy::{PyArray1, PyArrayMethods};
use pyo3::{exceptions::PyException, prelude::*};
use twenty48_ai::{Answer, Fault, Guest, Stop};
use twenty48_arena::Foul;

use crate::{
    board::Board,
    convert::{answer_of, basic, python_error},
};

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
        let foul = match (failure.downcast::<Foul>(), &self.raised) {
            // Ctrl-C and `sys.exit` are not the player's fault.
            (Ok(_), Some(raised)) if !raised.is_instance_of::<PyException>(py) => {
                return raised.clone_ref(py);
            }
            (Ok(foul), _) => foul,
            (Err(failure), _) => return python_error(failure),
        };
        let error = basic(py, "PlayerError")
            .and_then(|kind| kind.call1((foul.to_string(), foul.seed.get(), Board(foul.board))));
        let error = error.map_or_else(|failure| failure, PyErr::from_value);
        error.set_cause(py, self.raised);
        error
    }

    fn answers(&self, boards: &[twenty48_game::Board]) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let py = self.call.py();
        py.check_signals()?;
        if !self.takes_batches {
            return boards.iter().map(|&board| self.call.call1((Board(board),))).collect();
        }
        let (size, ranks) =
            (boards[0].size(), boards.iter().map(|board| board.ranks()).collect::<Vec<_>>().concat());
        let answer = self.call.call1((PyArray1::from_vec(py, ranks).reshape((
            boards.len(),
            size.rows(),
            size.columns(),
        ))?,))?;
        let answer = if answer.hasattr("tolist")? { answer.call_method0("tolist")? } else { answer };
        match answer.try_iter() {
            Ok(moves) => moves.take(boards.len() + 1).collect(),
            Err(_) => Ok(Vec::new()),
        }
    }
}

impl Guest for Function<'_> {
    fn answer(
        &mut self,
        boards: &[twenty48_game::Board],
        _: Stop,
        moves: &mut Vec<Answer>,
    ) -> Result<(), Fault> {
        let answers = self.answers(boards).map_err(|raised| {
            let cause = format!("raised {raised}");
            self.raised = Some(raised);
            Fault { index: None, cause }
        })?;
        if answers.len() != boards.len() {
            return Err(Fault { index: None, cause: "did not return one move for each board".into() });
        }
        for (index, answer) in answers.iter().enumerate() {
            let no_move = |error: PyErr| Fault {
                index: Some(index),
                cause: format!("failed, as {}", error.value(answer.py())),
            };
            moves.push(answer_of(answer).map_err(no_move)?);
        }
        Ok(())
    }
}
