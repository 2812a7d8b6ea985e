use std::path::PathBuf;

use anyhow::Context;
use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::{exceptions::PyFileExistsError, prelude::*};
use twenty48_coach::import::{self, ImportError};
use twenty48_game::{Game, Seed};
use twenty48_system::files;

use crate::{
    board::Board,
    convert::{python_error, value_error},
};

/// A whole game, as the page, the terminal game and the arena save it.
///
/// `Record(text)` and `Record.load(path)` read every format that the page imports.
#[pyclass(frozen, module = "twenty48")]
pub struct Record(pub twenty48_game::Record);

fn read(file: &[u8]) -> Result<Record, String> {
    let game = import::read(file).map_err(|error| error.to_string())?;
    game.fault.map_or(Ok(Record(game.record)), Err)
}

impl Record {
    fn positions(&self) -> impl Iterator<Item = Game> {
        let later =
            self.0.steps().scan(*self.0.start(), |game, (step, _)| game.replay(step).ok().map(|()| *game));
        [*self.0.start()].into_iter().chain(later)
    }
}

#[pymethods]
impl Record {
    #[new]
    fn new(py: Python<'_>, text: String) -> PyResult<Self> {
        py.detach(|| read(text.as_bytes()))
            .map_err(|cause| value_error(format!("the text is no game: {cause}")))
    }

    /// Reads a file.
    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        py.detach(|| {
            let file = files::read_at_most(&path, import::MAX_BYTES)
                .with_context(|| format!("cannot read {path:?}"));
            let record = file
                .map_err(python_error)?
                .map_or(Err(ImportError::TooLarge.to_string()), |file| read(&file));
            record.map_err(|cause| value_error(format!("{path:?}: {cause}")))
        })
    }

    /// Writes a file that the page and `twenty48 review` open. One that exists is replaced only with `overwrite`.
    #[pyo3(signature = (path, *, overwrite=false))]
    fn save(&self, py: Python<'_>, path: PathBuf, overwrite: bool) -> PyResult<()> {
        if !overwrite && path.exists() {
            return Err(PyFileExistsError::new_err(format!(
                "{path:?} exists: pass overwrite=True to replace it"
            )));
        }
        let write = if overwrite { files::replace } else { files::create };
        py.detach(|| write(&path, self.0.to_string().as_bytes())).map_err(python_error)
    }

    /// None for a game whose tiles came from another program.
    #[getter]
    fn seed(&self) -> Option<u64> {
        self.0.seed().map(Seed::get)
    }

    /// The score at its end.
    #[getter]
    fn score(&self) -> u64 {
        self.0.end().score()
    }

    /// The board at its end.
    #[getter]
    fn board(&self) -> Board {
        Board(*self.0.end().board())
    }

    /// How many moves it holds.
    #[getter]
    fn move_count(&self) -> u64 {
        self.0.end().moves()
    }

    /// The ranks before each move, and after the last: an array of shape (move_count + 1, rows, columns).
    fn boards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let ((rows, columns), mut ranks) = (self.board().shape(), Vec::new());
        py.detach(|| self.positions().for_each(|game| ranks.extend(game.board().ranks())));
        PyArray1::from_vec(py, ranks).reshape((self.0.steps().len() + 1, rows, columns))
    }

    /// Each move's number, as in `Direction`.
    fn moves<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_iter(py, self.0.steps().map(|(step, _)| step.direction as i64))
    }

    /// The points that each move gained.
    fn rewards<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        let scores: Vec<_> = py.detach(|| self.positions().map(|game| game.score() as i64).collect());
        PyArray1::from_iter(py, scores.windows(2).map(|pair| pair[1] - pair[0]))
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.__str__(),)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Record: score {}, moves {}>", self.score(), self.move_count())
    }
}
