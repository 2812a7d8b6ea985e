//! The command line's `solve` and `review`, as JSON.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use pyo3::prelude::*;
use twenty48_ai::{Adviser, Machine, Offer};
use twenty48_coach::{Coach, Level, Review, json::GameJson};
use twenty48_game::Size;
use twenty48_tables::{Answer, Pattern, Question};

use crate::{
    board::board_of,
    convert::{odds_of, parsed, rank_of, size_of, value_error},
    interruptible::interruptible,
    player::machine,
    record::Record,
};

type Given<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

#[pyfunction]
pub fn solve(
    py: Python<'_>,
    size: Given,
    formation: Given,
    goal: Given,
    shift: bool,
    spawn: Given,
    board: Given,
) -> PyResult<String> {
    let (size, formation) = (size.map(size_of).transpose()?, formation.map(parsed::<Pattern>).transpose()?);
    let board = board.map(|board| board_of(board, size.or(formation.map(|_| Size::CLASSIC)))).transpose()?;
    let (goal, odds) = (goal.map(rank_of).transpose()?, spawn.map(odds_of).transpose()?.unwrap_or_default());
    let question = Question::new(size, formation, goal, shift, odds, board).map_err(value_error)?;
    let (problem, machine) = (question.problem, machine(Machine::cores())?);
    let is_new = !machine.tables.has(&problem);
    if is_new {
        Offer::of(problem, &machine).map_err(value_error)?;
    }
    let started = (machine.clock)();
    let answer = |stop: &AtomicBool| Answer::of(&question, &machine.solve(&problem, &|| stop.load(Relaxed))?);
    let answer = interruptible(py, answer)?.map_err(value_error)?;
    let path = machine.tables.path(&problem).map(|path| path.display().to_string());
    Ok(answer.json(path, is_new.then(|| ((machine.clock)() - started).as_secs_f64())))
}

#[pyfunction]
pub fn review(py: Python<'_>, record: &Record, level: Given, goal: Given) -> PyResult<String> {
    let (level, goal) = (level.map(parsed::<Level>).transpose()?, goal.map(rank_of).transpose()?);
    let (record, adviser) = (&record.0, Arc::new(Adviser::new(machine(Machine::cores())?)));
    let write = |stop: &AtomicBool| -> anyhow::Result<String> {
        let coach = Coach::for_game(record, level, goal, adviser.clone())?;
        let review = Review::of(&coach, record, &|| stop.load(Relaxed), |_| {})?;
        Ok(serde_json::to_string(&GameJson { record, review: &review })?)
    };
    interruptible(py, write)?.map_err(value_error)
}
