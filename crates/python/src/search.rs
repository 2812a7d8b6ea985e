//! Our search around a Python function, and our network as such a function.

use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use twenty48_ai::{BatchSearch, Weights};
use twenty48_boards::{Cells, VectorBoard};
use twenty48_game::{Board, BoardError, Size};
use twenty48_neural::Rater;

use crate::convert::{Rules, instructions, value_error};

struct Failure(PyErr);

impl From<BoardError> for Failure {
    fn from(cause: BoardError) -> Self {
        Self(value_error(cause))
    }
}

/// Four values for each board. `rate` takes flat ranks, and has been made to give a finite value for each board.
#[pyfunction]
pub fn search<'py>(
    rules: &Rules,
    boards: PyReadonlyArray1<u8>,
    rate: &Bound<'py, PyAny>,
    settings: (u8, usize, bool, f64),
) -> PyResult<Bound<'py, PyArray1<f64>>> {
    let (py, (depth, batch, adds_rewards, lost)) = (rate.py(), settings);
    let search =
        BatchSearch { rules: rules.0, level: instructions()?.level(), depth, batch, adds_rewards, lost };
    let rate = |leaves| -> PyResult<_> {
        py.check_signals()?;
        Ok(rate.call1((PyArray1::from_vec(py, leaves),))?.extract::<PyReadonlyArray1<f64>>()?.to_vec()?)
    };
    let values = search.values(&boards.to_vec()?, &mut |leaves| rate(leaves).map_err(Failure));
    Ok(PyArray1::from_vec(py, values.map_err(|Failure(error)| error)?.into_flattened()))
}

/// For each 4×4 afterstate, the embedded network's chance of not losing soon.
#[pyfunction]
pub fn network_safety<'py>(afterstates: PyReadonlyArray1<'py, u8>) -> PyResult<Bound<'py, PyArray1<f64>>> {
    let Some(Weights::Neural(net)) = Weights::embedded_for(Size::CLASSIC) else {
        unreachable!("the embedded network for 4x4 is neural")
    };
    let (py, ranks, mut rater) =
        (afterstates.py(), afterstates.to_vec()?, Rater::new(net, instructions()?.level(), 8));
    let safety = |ranks| {
        let cells = Cells::of(&Board::from_ranks(Size::CLASSIC, ranks)?)
            .expect("it is 4x4")
            .downgraded(Rater::TOP_RANK);
        Ok(1.0 - f64::from(rater.rate(&[cells; 4], [true, false, false, false])[0].near))
    };
    let values: Result<_, BoardError> = py.detach(|| ranks.chunks_exact(16).map(safety).collect());
    Ok(PyArray1::from_vec(py, values.map_err(value_error)?))
}
