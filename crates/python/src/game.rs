use std::hash::{BuildHasher, RandomState};

use pyo3::{prelude::*, types::PyType};
use twenty48_game::{Help, Seed};

use crate::{
    board::{Board, board_of, illegal_move},
    convert::{direction_of, parsed, rules_of, size_of, value_error},
    record::Record,
};

/// A game in progress. A seed deals the same tiles as in the page and the arena; without one, it is random.
///
/// `size` is as in `4`, `(3, 5)` or `"3x5"`, and `spawn` as in `{2: 90, 4: 10}`. `board` is where to start.
#[pyclass(module = "twenty48")]
pub struct Game(twenty48_game::Record);

fn seed_or_any(seed: Option<&Bound<PyAny>>) -> PyResult<Seed> {
    // A forked process inherits the hasher's keys, but has an id of its own.
    let any = || Seed::new(RandomState::new().hash_one(std::process::id()) & Seed::MAX).map_err(value_error);
    seed.map_or_else(any, parsed)
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (seed=None, *, size=None, spawn=None, goal=None, board=None))]
    fn new(
        seed: Option<&Bound<PyAny>>,
        size: Option<&Bound<PyAny>>,
        spawn: Option<&Bound<PyAny>>,
        goal: Option<&Bound<PyAny>>,
        board: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        let (seed, size) = (seed_or_any(seed)?, size.map(size_of).transpose()?);
        let board = board.map(|board| board_of(board, size)).transpose()?;
        let rules = rules_of(board.map(|board| board.size()).or(size).unwrap_or_default(), spawn, goal)?;
        let start = match board {
            Some(board) => twenty48_game::Game::resume(rules, seed, board, 0, 0).map_err(value_error)?,
            None => twenty48_game::Game::new(rules, seed),
        };
        twenty48_game::Record::new(start).map(Self).map_err(value_error)
    }

    /// Plays on from the end of a record.
    #[staticmethod]
    fn resume(record: &Record) -> Self {
        Self(record.0.clone())
    }

    /// A new game from this board and score, with other tiles to come: the fair way to look ahead. A copy would be
    /// dealt this game's very tiles.
    #[pyo3(signature = (seed=None))]
    fn fork(&self, seed: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let game = self.0.end();
        let start =
            twenty48_game::Game::resume(*game.rules(), seed_or_any(seed)?, *game.board(), game.score(), 0);
        twenty48_game::Record::new(start.map_err(value_error)?).map(Self).map_err(value_error)
    }

    /// Makes a move, spawns a tile, and gives the points gained. Raises `IllegalMoveError`.
    fn play(&mut self, direction: &Bound<PyAny>) -> PyResult<u64> {
        let direction = direction_of(direction).map_err(value_error)?;
        let before = *self.0.end();
        let step = { before }.play(direction).ok_or_else(|| illegal_move(direction, before.board()))?;
        self.0.push(step, Help { ai: true, undo: false }).map_err(value_error)?;
        Ok(self.score() - before.score())
    }

    /// What deals this game again.
    #[getter]
    fn seed(&self) -> u64 {
        self.0.start().seed().get()
    }

    /// The board as it stands.
    #[getter]
    fn board(&self) -> Board {
        Board(*self.0.end().board())
    }

    /// The points so far.
    #[getter]
    fn score(&self) -> u64 {
        self.0.end().score()
    }

    /// How many moves have been made.
    #[getter]
    fn move_count(&self) -> u64 {
        self.0.end().moves()
    }

    /// Whether no move is legal.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.end().board().is_dead()
    }

    /// Whether the goal has been made. A won game goes on.
    #[getter]
    fn is_won(&self) -> bool {
        self.0.end().is_won()
    }

    /// The game so far, to save or to learn from.
    fn record(&self) -> Record {
        Record(self.0.clone())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Record,))> {
        Ok((PyType::new::<Self>(py).getattr("resume")?, (self.record(),)))
    }

    fn __repr__(&self) -> String {
        format!("<Game: score {}, moves {}, {}>", self.score(), self.move_count(), self.board().__repr__())
    }

    fn _repr_html_(&self, py: Python<'_>) -> PyResult<String> {
        let board = self.board()._repr_html_(py)?;
        Ok(format!("<p>Score {}, moves {}</p>{board}", self.score(), self.move_count()))
    }
}
