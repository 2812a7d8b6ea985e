//! Python's values as the game's, and the game's errors as Python's.

use std::{io, str::FromStr};

use pyo3::{
    exceptions::{PyRuntimeError, PyValueError},
    prelude::*,
    sync::PyOnceLock,
    types::{PyDict, PyString},
};
use twenty48_ai::{Answer, InstructionSet, MoveValue, Reply};
use twenty48_arena::{direction_named, move_in};
use twenty48_game::{Direction, Size, SpawnOdds, parse_tile};
use twenty48_system::failure::is_bad_input;

pub fn value_error(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn python_error(error: anyhow::Error) -> PyErr {
    let message = format!("{error:#}");
    match error.downcast_ref::<io::Error>() {
        Some(cause) => io::Error::new(cause.kind(), message).into(),
        None if is_bad_input(&error) => value_error(message),
        None => PyRuntimeError::new_err(message),
    }
}

/// Something from the package's Python half.
pub fn basic<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("twenty48._basics")?.getattr(name)
}

pub fn instructions() -> PyResult<InstructionSet> {
    InstructionSet::chosen().map_err(value_error)
}

pub fn to_direction(py: Python<'_>, direction: Direction) -> PyResult<Py<PyAny>> {
    static MEMBERS: PyOnceLock<Vec<Py<PyAny>>> = PyOnceLock::new();
    let members = MEMBERS.get_or_try_init(py, || {
        (0..4).map(|number| Ok(basic(py, "Direction")?.call1((number,))?.unbind())).collect::<PyResult<_>>()
    })?;
    Ok(members[direction as usize].clone_ref(py))
}

pub fn direction_of(value: &Bound<PyAny>) -> Result<Direction, String> {
    let found = match value.cast::<PyString>() {
        Ok(word) => direction_named(word.to_string_lossy().trim()),
        Err(_) => value.extract::<usize>().ok().and_then(|number| Direction::ALL.get(number).copied()),
    };
    found.ok_or_else(|| {
        let shown: String = format!("{value:?}").chars().take(120).collect();
        format!("{shown} is not a move: give a Direction, its name, or 0 to 3 for up, right, down and left")
    })
}

/// What a player's function gives: a move, text that names one, or a dict of moves' values, of which the first that is
/// highest is played.
pub fn answer_of(answer: &Bound<PyAny>) -> Reply {
    if let Ok(text) = answer.cast::<PyString>() {
        return Ok(Answer { direction: move_in(&text.to_string_lossy())?, values: Vec::new() });
    }
    let failed = |cause: String| format!("failed, as {cause}");
    let Ok(rated) = answer.cast::<PyDict>() else {
        return Ok(Answer { direction: direction_of(answer).map_err(failed)?, values: Vec::new() });
    };
    let mut values = Vec::new();
    for (direction, value) in rated {
        let value = value.extract().ok().filter(|value: &f64| !value.is_nan());
        let value = value.ok_or_else(|| failed(format!("the value of {direction} is not a number")))?;
        values.push(MoveValue { direction: direction_of(&direction).map_err(failed)?, value });
    }
    let best = values.iter().rev().max_by(|a, b| a.value.total_cmp(&b.value));
    let direction = best.ok_or_else(|| failed("its dict of values is empty".into()))?.direction;
    Ok(Answer { direction, values })
}

/// Through its text, so that a wrong value gets the command line's message.
pub fn parsed<T: FromStr<Err: ToString>>(value: &Bound<PyAny>) -> PyResult<T> {
    value.str()?.to_string_lossy().parse().map_err(value_error)
}

pub fn rank_of(tile: &Bound<PyAny>) -> PyResult<u8> {
    parse_tile(&tile.str()?.to_string_lossy()).map_err(value_error)
}

pub fn size_of(value: &Bound<PyAny>) -> PyResult<Size> {
    match value.extract::<[i64; 2]>() {
        Ok([rows, columns]) => format!("{rows}x{columns}").parse().map_err(value_error),
        Err(_) => parsed(value),
    }
}

pub fn odds_of(value: &Bound<PyAny>) -> PyResult<SpawnOdds> {
    let Ok(shares) = value.cast::<PyDict>() else { return parsed(value) };
    let entries: Vec<_> = shares.iter().map(|(tile, share)| format!("{tile}:{share}")).collect();
    entries.join(",").parse().map_err(value_error)
}

pub fn rules_of(
    size: Size,
    spawn: Option<&Bound<PyAny>>,
    goal: Option<&Bound<PyAny>>,
) -> PyResult<twenty48_game::Rules> {
    let rules = twenty48_game::Rules::new(size, spawn.map(odds_of).transpose()?.unwrap_or_default());
    goal.map_or(Ok(rules), |goal| rules.with_goal(rank_of(goal)?).map_err(value_error))
}

#[pyclass(frozen, module = "twenty48._native")]
pub struct Rules(pub twenty48_game::Rules);

#[pymethods]
impl Rules {
    #[new]
    #[pyo3(signature = (size, spawn=None, goal=None))]
    fn new(size: &Bound<PyAny>, spawn: Option<&Bound<PyAny>>, goal: Option<&Bound<PyAny>>) -> PyResult<Self> {
        rules_of(size_of(size)?, spawn, goal).map(Self)
    }

    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.0.size().rows(), self.0.size().columns())
    }

    /// Each new tile's rank and chance.
    #[getter]
    fn odds(&self) -> Vec<(u8, f64)> {
        self.0
            .odds()
            .tiles()
            .map(|(rank, parts)| (rank, f64::from(parts) / f64::from(SpawnOdds::WHOLE)))
            .collect()
    }

    /// Of the largest tile that can be made.
    #[getter]
    fn max_rank(&self) -> u8 {
        (1..=twenty48_game::Board::MAX_RANK).rfind(|&rank| self.0.with_goal(rank).is_ok()).unwrap_or_default()
    }

    fn __getnewargs__(&self) -> ((usize, usize), String, u64) {
        (self.shape(), self.0.odds().to_string(), twenty48_game::tile_value(self.0.goal_rank()))
    }
}
