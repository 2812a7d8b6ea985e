//! The command line's arena. A run's games are played here, or by other processes that send them in parcels.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use pyo3::{exceptions::PyRuntimeError, prelude::*};
use serde_json::json;
use twenty48_ai::{Adviser, Machine};
use twenty48_arena::{
    self as arena, Collector, Comparison, Entrant, Observer, OnIllegal, Outcome, RecordFolder, Results,
    ResultsFile, Run, Verification, Workforce, benchmark,
    exam::{self as exams, Paper},
    proof,
};
use twenty48_game::Seed;

use crate::{
    board::Board,
    convert::{Rules, python_error, rank_of, value_error},
    function::Function,
    interruptible::interruptible,
    player::{Recipe, machine},
};

/// A built-in player, or a function with its name and the size of its batches.
#[derive(FromPyObject)]
pub enum Contender<'py> {
    BuiltIn(Bound<'py, Recipe>),
    Function(Bound<'py, PyAny>, String, Option<usize>),
}

/// The key of the entrant that played, and each game's outcome and record as JSON.
type Parcel = (String, Vec<String>);

#[pyclass(frozen, module = "twenty48._native")]
pub struct Arena(arena::Arena);

impl Arena {
    fn entrant(&self, contender: &Contender) -> PyResult<Entrant> {
        match contender {
            Contender::BuiltIn(recipe) => Ok(Entrant::built_in(&self.0, &recipe.get().0)),
            Contender::Function(_, name, _) => Entrant::guest(&self.0, "python", name).map_err(value_error),
        }
    }

    fn play(&self, contender: Contender, threads: usize, observer: &dyn Observer) -> PyResult<Workforce> {
        match contender {
            Contender::BuiltIn(recipe) => {
                let built_in = &recipe.get().0;
                let machine = machine(threads)?;
                let played = interruptible(recipe.py(), |stop| {
                    let run = Run::new(&self.0, observer, stop);
                    run.with_built_in(built_in, &machine);
                    run.end()
                })?;
                played.map_err(python_error)?;
                Ok(Workforce::threads(&machine))
            }
            Contender::Function(call, _, batch) => {
                let mut function = Function::new(call, batch.is_some());
                let stop = AtomicBool::new(false);
                let run = Run::new(&self.0, observer, &stop);
                run.with_guest(&mut function, batch.unwrap_or(1));
                run.end().map_err(|failure| function.error(failure))?;
                Ok(Workforce::workers(1))
            }
        }
    }
}

#[pymethods]
impl Arena {
    #[classattr]
    const MAX_GAMES: u64 = arena::Arena::MAX_GAMES;

    /// `seeds` are the first and their number.
    #[new]
    fn new(
        rules: &Rules,
        seeds: (u64, u64),
        max_moves: Option<u64>,
        stop_at: Option<&Bound<PyAny>>,
        record: bool,
        start: Option<&Board>,
        on_illegal: &str,
    ) -> PyResult<Self> {
        let usual = arena::Arena::new(rules.0, Seed::new(seeds.0).map_err(value_error)?, seeds.1);
        let on_illegal = OnIllegal::named(on_illegal).map_err(value_error)?;
        let max_moves = max_moves.unwrap_or(usual.max_moves);
        let stop_at_rank = stop_at.map(rank_of).transpose()?;
        arena::Arena {
            start: start.map(|board| board.0),
            max_moves,
            stop_at_rank,
            record,
            on_illegal,
            ..usual
        }
        .checked()
        .map(Self)
        .map_err(python_error)
    }

    /// Makes a benchmark's folder, and gives the path of its results.
    fn prepare_benchmark(&self, contender: Contender, folder: PathBuf) -> PyResult<PathBuf> {
        proof::prepare(&folder, &self.entrant(&contender)?).map_err(python_error)?;
        Ok(proof::results_in(&folder))
    }

    /// Plays on one thread, for a scorebook in another process. The games of a run that failed come with its error.
    fn parcel(&self, contender: Contender) -> PyResult<(Parcel, Option<PyErr>)> {
        let key = self.entrant(&contender)?.key();
        let collector = Collector::default();
        let error = self.play(contender, 1, &collector).err();
        let games = collector
            .games()
            .into_iter()
            .map(|(outcome, record)| json!([outcome, record.map(|record| record.to_string())]).to_string());
        Ok(((key, games.collect()), error))
    }
}

/// `None` once it is closed. A traceback may keep this object alive, and must not keep the results locked.
#[pyclass(module = "twenty48._native")]
pub struct Scorebook(Option<arena::Scorebook>);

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
            arena::Scorebook::open(&arena.0, entrant, records, results, None)
        };
        Ok(Self(Some(open().map_err(python_error)?)))
    }

    fn has_result(&self, seed: u64) -> PyResult<bool> {
        Ok(self.0.as_ref().ok_or_else(closed)?.has_result(seed))
    }

    fn play(&mut self, arena: &Arena, contender: Contender, threads: usize) -> PyResult<Report> {
        let book = self.0.take().ok_or_else(closed)?;
        let workforce = arena.play(contender, threads, &book)?;
        Ok(Report(book.close(workforce)))
    }

    fn receive(&self, py: Python<'_>, parcel: Parcel) -> PyResult<()> {
        let book = self.0.as_ref().ok_or_else(closed)?;
        let (key, games) = parcel;
        if key != book.entrant.key() {
            return Err(PyRuntimeError::new_err(
                "a worker has another release of twenty48, other weights or other full tables than this process; \
                 only the setting tables=2 uses full tables",
            ));
        }
        for game in games {
            py.check_signals()?;
            let (outcome, record): (Outcome, Option<String>) =
                serde_json::from_str(&game).map_err(value_error)?;
            book.progressed(outcome.moves);
            let kept = match record {
                Some(text) => py.detach(|| book.finished(outcome, Some(text.parse()?))),
                None => book.finished(outcome, None),
            };
            kept.map_err(python_error)?;
        }
        Ok(())
    }

    /// On the games received.
    fn report(&mut self, workers: usize) -> PyResult<Report> {
        Ok(Report(self.0.take().ok_or_else(closed)?.close(Workforce::workers(workers))))
    }

    fn close(&mut self) {
        self.0 = None;
    }
}

#[pyclass(frozen, module = "twenty48._native")]
pub struct Report(arena::Report);

#[pymethods]
impl Report {
    /// For pickling.
    #[new]
    fn new(lines: &str, seconds: f64, workforce: Option<(usize, Option<String>)>) -> PyResult<Self> {
        let mut results = Results::default();
        lines.lines().try_for_each(|line| results.read_line(line)).map_err(value_error)?;
        let (entrant, games) = results.played().next().ok_or_else(|| value_error("it holds no game"))?;
        let workforce = workforce.map(|(count, instructions)| Workforce { count, instructions });
        Ok(Self(arena::Report { workforce, ..arena::Report::new(entrant, games, seconds) }))
    }

    fn __getnewargs__(&self) -> (String, f64, Option<(usize, Option<String>)>) {
        let arena::Report { entrant, finished, seconds, workforce, .. } = &self.0;
        let lines = entrant.line() + &String::from_iter(finished.iter().map(|game| entrant.game_line(game)));
        (lines, *seconds, workforce.clone().map(|workforce| (workforce.count, workforce.instructions)))
    }

    fn json(&self) -> String {
        self.0.json()
    }

    fn text(&self) -> String {
        self.0.text()
    }

    fn save_benchmark(&self, folder: PathBuf) -> PyResult<()> {
        proof::save(&folder, &self.0).map_err(python_error)
    }

    fn missed_time(&self) -> Option<String> {
        self.0.missed_time()
    }
}

/// As JSON.
#[pyfunction]
pub fn verify(py: Python<'_>, paths: Vec<PathBuf>) -> PyResult<String> {
    let workers = machine(Machine::cores())?.workers;
    py.detach(|| Verification::of(&paths, &workers).map(|found| found.json())).map_err(python_error)
}

/// As JSON.
#[pyfunction]
pub fn exam(contender: Contender, threads: usize) -> PyResult<String> {
    let entrant = Arena(benchmark::arena()).entrant(&contender)?;
    let answers = match contender {
        Contender::BuiltIn(recipe) => {
            let (built_in, adviser) = (&recipe.get().0, Adviser::new(machine(threads)?));
            let ask = |stop: &AtomicBool| exams::ask_built_in(built_in, &adviser, &|| stop.load(Relaxed));
            interruptible(recipe.py(), ask)?.map_err(value_error)?
        }
        Contender::Function(call, _, batch) => {
            let mut function = Function::new(call, batch.is_some());
            exams::ask_guest(&mut function, batch.unwrap_or(1)).map_err(|failure| function.error(failure))?
        }
    };
    Ok(Paper { entrant, answers }.json().to_string())
}

/// As JSON, as text and as SVG.
#[pyfunction]
pub fn compare(reports: Vec<Py<Report>>) -> PyResult<(String, String, String)> {
    let reports: Vec<_> = reports.iter().map(|report| report.get().0.clone()).collect();
    let comparison = Comparison::of(&reports, None).map_err(python_error)?;
    Ok((comparison.json(), comparison.text(), comparison.svg()))
}
