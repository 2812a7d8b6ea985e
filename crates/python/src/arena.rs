//! The command line's arena. A run's games are played here, or by other processes that send them in parcels.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, atomic::AtomicBool},
};

use pyo3::{exceptions::PyRuntimeError, prelude::*};
use twenty48_arena::{
    self as arena, Comparison, Entrant, Observer, Outcome, RecordFolder, Results, ResultsFile, Run, Workforce,
};
use twenty48_game::{Record, Seed};

use crate::{
    board::Board,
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

    /// The games of a run that failed come with its error.
    fn play(
        &self,
        contender: Contender,
        threads: usize,
        observer: &dyn Observer,
    ) -> PyResult<(Vec<Outcome>, Workforce, Option<PyErr>)> {
        match contender {
            Contender::BuiltIn(recipe) => {
                let (built_in, machine) = (&recipe.get().0, machine(threads)?);
                let played = interruptible(recipe.py(), |stop| {
                    let run = Run::new(&self.0, observer, stop);
                    run.with_built_in(built_in, &machine);
                    run.end()
                })?;
                Ok((played.outcomes, Workforce::threads(&machine), played.failure.map(python_error)))
            }
            Contender::Function(call, _, batch) => {
                let (mut function, stop) = (Function::new(call, batch.is_some()), AtomicBool::new(false));
                let run = Run::new(&self.0, observer, &stop);
                run.with_guest(&mut function, batch.unwrap_or(1));
                let played = run.end();
                Ok((
                    played.outcomes,
                    Workforce::workers(1),
                    played.failure.map(|failure| function.error(failure)),
                ))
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
        start: Option<&Board>,
    ) -> PyResult<Self> {
        let usual = arena::Arena::new(rules.0, seed_of(seed)?, games);
        let (max_moves, stop_at_rank) =
            (max_moves.unwrap_or(usual.max_moves), stop_at.map(rank_of).transpose()?);
        arena::Arena { start: start.map(|board| board.0), max_moves, stop_at_rank, record, ..usual }
            .checked()
            .map(Self)
            .map_err(python_error)
    }

    /// Plays on one thread, for a scorebook in another process.
    fn parcel(&self, contender: Contender) -> PyResult<(Parcel, Option<PyErr>)> {
        let (entrant, records) = (self.entrant(&contender)?, Records::default());
        let (outcomes, _, error) = self.play(contender, 1, &records)?;
        Ok((
            (entrant.lines(&outcomes), records.0.into_inner().expect("no thread panics with the lock")),
            error,
        ))
    }
}

fn results_in(lines: &str) -> PyResult<Results> {
    let mut results = Results::default();
    lines.lines().try_for_each(|line| results.read_line(line)).map_err(value_error)?;
    Ok(results)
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
        let (outcomes, workforce, error) = arena.play(contender, threads, &book)?;
        error.map_or_else(|| Ok(Report(book.close(outcomes, workforce))), Err)
    }

    fn receive(&mut self, py: Python<'_>, parcel: Parcel) -> PyResult<()> {
        let (book, (lines, records)) = (self.book.as_ref().ok_or_else(closed)?, parcel);
        let results = results_in(&lines)?;
        let games = results.games_of(&book.entrant).ok_or_else(|| {
            PyRuntimeError::new_err(
                "a worker has another release of twenty48, other weights or other full tables than this process; \
                 only the setting tables=2 uses full tables",
            )
        })?;
        for text in records {
            py.check_signals()?;
            py.detach(|| book.keep(&text.parse()?)).map_err(python_error)?;
        }
        for outcome in games.values() {
            book.progressed(outcome.moves);
            book.finished(outcome, None).map_err(python_error)?;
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
    /// For pickling.
    #[new]
    fn new(lines: &str, seconds: f64, workforce: Option<(usize, Option<String>)>) -> PyResult<Self> {
        let results = results_in(lines)?;
        let (entrant, games) = results.iter().next().ok_or_else(|| value_error("it names no player"))?;
        let workforce = workforce.map(|(count, instructions)| Workforce { count, instructions });
        Ok(Self(arena::Report {
            workforce,
            ..arena::Report::new(entrant.clone(), games.values().cloned().collect(), seconds)
        }))
    }

    fn __getnewargs__(&self) -> (String, f64, Option<(usize, Option<String>)>) {
        let workforce = self.0.workforce.clone().map(|workforce| (workforce.count, workforce.instructions));
        (self.0.entrant.lines(&self.0.finished), self.0.seconds, workforce)
    }

    fn json(&self) -> String {
        self.0.json()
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
    Ok((comparison.json(), comparison.text(), comparison.svg()))
}
