//! The command line's `solve` and `review`, as JSON.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use pyo3::prelude::*;
use twenty48_ai::{Adviser, Choice, Machine, Offer, Recipe};
use twenty48_coach::{Coach, Level, Review, Terms, fitting_level, json::GameJson};
use twenty48_game::Size;
use twenty48_tables::{Answer, Formation, Problem, Question};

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
    let (size, formation) = (size.map(size_of).transpose()?, formation.map(parsed::<Formation>).transpose()?);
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
    let (start, steps) = (*record.start(), Vec::from_iter(record.steps().map(|(step, _)| step)));
    let rules = *start.rules();
    goal.map(|goal| rules.with_goal(goal)).transpose().map_err(value_error)?;
    let write = |stop: &AtomicBool| -> anyhow::Result<String> {
        let stop = || stop.load(Relaxed);
        if let (Ok(problem), Some(_)) = (Problem::small(rules.size(), *rules.odds(), goal), goal) {
            adviser.machine.table_at_once(&problem)?;
        }
        let recipe = Choice::default().recipe(rules, &adviser.machine)?;
        let level = level.unwrap_or_else(|| fitting_level(start, &steps, record.end().board(), &adviser));
        let ai = recipe.kind.name;
        let coach = Coach::new(
            Recipe { is_single_threaded: true, ..recipe },
            Terms { level, goal },
            adviser.clone(),
        )?;
        let review = Review::of(&coach, start, &steps, &stop, |_| {})?;
        let evaluation = coach.evaluate(start, &steps, &stop)?;
        let mut text = Vec::new();
        GameJson { record, milliseconds: &[], review: &review, coach: &coach, ai, evaluation: &evaluation }
            .write(&mut text, "")?;
        Ok(String::from_utf8(text)?)
    };
    interruptible(py, write)?.map_err(value_error)
}
