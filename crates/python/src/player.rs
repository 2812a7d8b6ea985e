//! The built-in players.

use std::{
    path::PathBuf,
    sync::{
        OnceLock,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
};

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use twenty48_ai::{Adviser, IfMissing, Machine, Needs, PLAYERS, PlayerKind};
use twenty48_game::Direction;
use twenty48_network::Stages;
use twenty48_train::{open_network, read_network};

use crate::{
    board::Board,
    convert::{Rules, instructions, python_error, to_direction, value_error},
    interruptible::interruptible,
    shared_bytes::bytes_of,
};

#[pyfunction]
pub fn cores() -> usize {
    Machine::cores()
}

pub fn machine(threads: usize) -> PyResult<Machine> {
    Machine::native(threads, instructions()?).map(Machine::with_cache).map_err(value_error)
}

type Defaults = Vec<(&'static str, f64, bool)>;

/// Each player for these rules, strongest first, with its settings' defaults and whether each is whole.
#[pyfunction]
pub fn players(rules: &Rules) -> Vec<(&'static str, Defaults)> {
    let size = rules.0.size();
    let defaults = |kind: &PlayerKind| {
        kind.settings
            .iter()
            .filter_map(|setting| Some((setting.name, (setting.default)(size)?, setting.whole)))
            .collect()
    };
    PLAYERS.iter().filter(|kind| kind.plays(size)).map(|kind| (kind.name, defaults(kind))).collect()
}

#[pyclass(frozen, module = "twenty48._native")]
pub struct Recipe(pub twenty48_ai::Recipe);

#[pyclass(frozen, module = "twenty48._native")]
pub struct Choice(twenty48_ai::Choice);

#[pymethods]
impl Choice {
    /// `contents` stands in for the file of weights at `path`, on a machine that does not have it.
    #[new]
    fn new(
        py: Python<'_>,
        ai: Option<String>,
        settings: Vec<(String, f64)>,
        time_ms: Option<f64>,
        path: Option<PathBuf>,
        stages: Option<String>,
        contents: Option<PyReadonlyArray1<u8>>,
    ) -> PyResult<Self> {
        let stages: Option<Stages> = stages.map(|text| text.parse().map_err(value_error)).transpose()?;
        let contents = contents.as_ref().map(bytes_of).transpose()?;
        let open = |path: PathBuf| {
            let network = match contents {
                Some(file) => read_network(file, stages.as_ref()),
                None => open_network(&path, stages.as_ref()),
            };
            network.map(|network| (path.display().to_string(), network))
        };
        let weights = py.detach(|| path.map(open).transpose()).map_err(python_error)?;
        Ok(Self(twenty48_ai::Choice { ai, settings, time_ms, weights }))
    }

    /// The size that its weights were trained for.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        let size = self.0.weights.as_ref().map(|(_, network)| network.size()).unwrap_or_default();
        (size.rows(), size.columns())
    }

    /// Weights say which size it is for.
    fn check(&self, rules: &Rules) -> PyResult<()> {
        let size = self.0.weights.as_ref().map_or(rules.0.size(), |(_, network)| network.size());
        self.0.checked(size).map(drop).map_err(value_error)
    }

    /// `threads` make any table that it needs.
    fn recipe(&self, py: Python<'_>, rules: &Rules, threads: usize, for_arena: bool) -> PyResult<Recipe> {
        let needs_table = self.0.kind(rules.0.size()).is_ok_and(|kind| kind.needs == Needs::Tables);
        let machine = machine(if needs_table { threads } else { 1 })?;
        let recipe = |stop: &AtomicBool| {
            let is_stopped = || stop.load(Relaxed);
            let if_missing = match self.0.ai {
                Some(_) => IfMissing::Make(&is_stopped),
                None if for_arena => IfMissing::StandInForSlowTables,
                None => IfMissing::StandIn,
            };
            self.0.recipe_or(if_missing, rules.0, &machine)
        };
        interruptible(py, recipe)?.map(Recipe).map_err(value_error)
    }
}

#[pymethods]
impl Recipe {
    #[getter]
    fn caveat(&self) -> Option<String> {
        let remedy = self.0.awaited().map_or("", |_| r#". Player("exact") makes the table"#);
        Some(format!("{}{remedy}", self.0.note()?))
    }
}

/// Any number of Python's threads may ask it at once.
#[pyclass(frozen, module = "twenty48._native")]
pub struct Thinker {
    recipe: twenty48_ai::Recipe,
    adviser: Adviser,
}

#[pymethods]
impl Thinker {
    #[new]
    fn new(recipe: &Recipe, threads: usize) -> PyResult<Self> {
        Ok(Self { recipe: recipe.0.clone(), adviser: Adviser::new(machine(threads)?) })
    }

    fn values(&self, py: Python<'_>, board: &Board, seed: u64) -> PyResult<Vec<(Py<PyAny>, f64)>> {
        let decide = |stop: &AtomicBool| {
            self.adviser
                .lend(&self.recipe, &|| stop.load(Relaxed))
                .map(|mut player| player.decide(&board.0, seed))
        };
        let decision = interruptible(py, decide)?.map_err(value_error)?;
        decision.moves.iter().map(|rated| Ok((to_direction(py, rated.direction)?, rated.value))).collect()
    }

    /// The best move on each board, or 0, and four values for each. Board `i` gets the seed `seed + i`.
    fn rate<'py>(&self, boards: PyReadonlyArray1<'py, u8>, seed: u64) -> PyResult<Rated<'py>> {
        let (py, size) = (boards.py(), self.recipe.rules.size());
        let read = |(index, ranks)| {
            twenty48_game::Board::from_ranks(size, ranks)
                .map_err(|cause| value_error(format!("board {index}: {cause}")))
        };
        let boards = boards.as_slice()?.chunks_exact(size.cells());
        let boards = boards.enumerate().map(read).collect::<PyResult<Vec<_>>>()?;
        let next = AtomicUsize::new(0);
        let found = vec![OnceLock::new(); boards.len()];
        let work = |stop: &AtomicBool| {
            let stop = || stop.load(Relaxed);
            let mut player = self.adviser.lend(&self.recipe, &stop)?;
            while let index = next.fetch_add(1, Relaxed)
                && let Some(board) = boards.get(index).filter(|_| !stop())
            {
                let decision = player.decide(board, seed.wrapping_add(index as u64));
                let values = Direction::ALL.map(|way| decision.value_of(way).unwrap_or(f64::NEG_INFINITY));
                found[index].get_or_init(|| (decision.best().map_or(0, |best| best as i64), values));
            }
            Ok(())
        };
        let workers = &self.adviser.machine.workers;
        let results = interruptible(py, |stop| workers.map(&vec![(); workers.threads()], |()| work(stop)))?;
        results.into_iter().collect::<Result<(), twenty48_ai::SetupError>>().map_err(value_error)?;
        let (moves, values): (_, Vec<_>) = found.into_iter().filter_map(OnceLock::into_inner).unzip();
        Ok((PyArray1::from_vec(py, moves), PyArray1::from_vec(py, values.into_flattened())))
    }
}

type Rated<'py> = (Bound<'py, PyArray1<i64>>, Bound<'py, PyArray1<f64>>);
