//! The command line's arena. A run's games are played here, or by other processes that send them in parcels.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, atomic::AtomicBool},
};

use pyo3::{exceptions::PyRuntimeError, prelude::*};
use twenty48_game::{Record, Seed};
use twenty48_lab::arena::{
    self, Comparison, Entrant, Observer, Outcome, RecordFolder, Results, ResultsFile, Run, Workforce,
};

use crate::{
    convert::{Rules, python_error, rank_of, seed_of, value_error},
    function::Function,
    interruptible::interruptible,
    player::{Recipe, machine},
};

/// A built-in player, or a function with its name and the size of its batches.
#[derive(FromPyObject)]
enum Contender<'py> {
    BuiltIn(Bound<'py, Recipe>),
    Function(Bound<'py, PyAny>, String, Option<usize>),
}

/// Lines of results, and the records' texts.
type Parcel = (String, Vec<String>);

#[derive(Default)]
struct Records(Mutex<Vec<String>>);

impl Observer for Records {
    fn finished(&self, _: &Outcome, record: Option<&Record>) -> anyhow::Result<()> {
        self.0.lock().expect("no thread panics with the lock").extend(record.map(Record::to_string));
        Ok(())
    }
}

#[pyclass(frozen, module = "twenty48._native")]
pub struct Arena(arena::Arena);

impl Arena {
    fn entrant(&self, contender: &Contender) -> PyResult<Entrant> {
        match contender {
            Contender::BuiltIn(recipe) => Ok(Entrant::built_in(&self.0, &recipe.get().0)),
            Contender::Function(_, name, _) => Entrant::guest(&self.0, "python", name).map_err(value_error),
        }
    }

    fn play(
        &self,
        contender: Contender,
        threads: usize,
        observer: &dyn Observer,
    ) -> PyResult<(Vec<Outcome>, Workforce)> {
        match contender {
            Contender::BuiltIn(recipe) => {
                let (choice, machine) = (&recipe.get().0, machine(threads)?);
                let played = interruptible(recipe.py(), |stop| {
                    let run = Run::new(&self.0, observer, stop);
                    run.with_built_in(choice, &machine);
                    run.end()
                })?;
                played.failure.map_or(Ok((played.outcomes, Workforce::threads(&machine))), |failure| {
                    Err(python_error(failure))
                })
            }
            Contender::Function(call, _, batch) => {
                let (mut function, stop) = (Function::new(call, batch.is_some()), AtomicBool::new(false));
                let run = Run::new(&self.0, observer, &stop);
                run.with_guest(&mut function, batch.unwrap_or(1));
                let played = run.end();
                played.failure.map_or(Ok((played.outcomes, Workforce::workers(1))), |failure| {
                    Err(function.error(failure))
                })
            }
        }
    }
}

#[pymethods]
impl Arena {
    #[classattr]
    const MAX_GAMES: u64 = arena::Arena::MAX_GAMES;

    #[new]
    fn new(
        rules: &Rules,
        seed: &Bound<PyAny>,
        games: u64,
        max_moves: Option<u64>,
        stop_at: Option<&Bound<PyAny>>,
        record: bool,
    ) -> PyResult<Self> {
        let usual = arena::Arena::new(rules.0, seed_of(seed)?, games);
        let (max_moves, stop_at_rank) =
            (max_moves.unwrap_or(usual.max_moves), stop_at.map(rank_of).transpose()?);
        arena::Arena { max_moves, stop_at_rank, record, ..usual }.checked().map(Self).map_err(python_error)
    }

    /// Plays on one thread, for a scorebook in another process.
    fn parcel(&self, contender: Contender) -> PyResult<Parcel> {
        let (entrant, records) = (self.entrant(&contender)?, Records::default());
        let (outcomes, _) = self.play(contender, 1, &records)?;
        let lines =
            entrant.line() + &outcomes.iter().map(|outcome| entrant.game_line(outcome)).collect::<String>();
        Ok((lines, records.0.into_inner().expect("no thread panics with the lock")))
    }
}

#[pyclass(module = "twenty48._native")]
pub struct Scorebook {
    /// `None` once it is closed. A traceback may keep this object alive, and must not keep the results locked.
    book: Option<arena::Scorebook>,
    outcomes: Vec<Outcome>,
}

fn closed() -> PyErr {
    PyRuntimeError::new_err("the scorebook is closed")
}

#[pymethods]
impl Scorebook {
    #[new]
    fn new(
        arena: &Arena,
        contender: Contender,
        records: Option<PathBuf>,
        results: Option<PathBuf>,
    ) -> PyResult<Self> {
        let entrant = arena.entrant(&contender)?;
        let open = || {
            let results = results.as_deref().map(ResultsFile::open).transpose()?.map(Arc::new);
            let records = records.map(|folder| RecordFolder::create(&folder, &entrant.ai)).transpose()?;
            arena::Scorebook::open(&arena.0, entrant, records, results)
        };
        Ok(Self { book: Some(open().map_err(python_error)?), outcomes: Vec::new() })
    }

    fn has_result(&self, seed: u64) -> PyResult<bool> {
        Ok(self.book.as_ref().ok_or_else(closed)?.has_result(Seed::new(seed).map_err(value_error)?))
    }

    fn play(&mut self, arena: &Arena, contender: Contender, threads: usize) -> PyResult<Report> {
        let book = self.book.take().ok_or_else(closed)?;
        let (outcomes, workforce) = arena.play(contender, threads, &book)?;
        Ok(Report(book.close(outcomes, workforce)))
    }

    fn receive(&mut self, parcel: Parcel) -> PyResult<()> {
        let (book, (lines, records), mut results) =
            (self.book.as_ref().ok_or_else(closed)?, parcel, Results::default());
        lines.lines().try_for_each(|line| results.read_line(line)).map_err(PyRuntimeError::new_err)?;
        let games = results.games_of(&book.entrant).ok_or_else(|| {
            PyRuntimeError::new_err(
                "a worker has another release of twenty48, or other weights, than this process",
            )
        })?;
        let records = records
            .iter()
            .map(|text| text.parse().map_err(value_error))
            .collect::<PyResult<Vec<Record>>>()?;
        for outcome in games.values() {
            let record = records.iter().find(|record| record.seed() == Some(outcome.seed));
            book.progressed(outcome.moves);
            book.finished(outcome, record).map_err(python_error)?;
            self.outcomes.push(outcome.clone());
        }
        Ok(())
    }

    /// On the games received.
    fn report(&mut self, workers: usize) -> PyResult<Report> {
        let outcomes = std::mem::take(&mut self.outcomes);
        Ok(Report(self.book.take().ok_or_else(closed)?.close(outcomes, Workforce::workers(workers))))
    }

    fn close(&mut self) {
        self.book = None;
    }
}

#[pyclass(frozen, module = "twenty48._native")]
pub struct Report(arena::Report);

#[pymethods]
impl Report {
    fn json(&self) -> String {
        self.0.json().to_string()
    }

    fn text(&self) -> String {
        self.0.text()
    }

    fn missed_time(&self) -> Option<String> {
        self.0.missed_time()
    }
}

/// As JSON, as text and as SVG.
#[pyfunction]
pub fn compare(reports: Vec<Py<Report>>) -> PyResult<(String, String, String)> {
    let reports: Vec<_> = reports.iter().map(|report| report.get().0.clone()).collect();
    let comparison = Comparison::of(&reports).map_err(python_error)?;
    Ok((comparison.json().to_string(), comparison.text(), comparison.svg()))
}
