//! The request that makes a table. Each call does some of the work, and the next goes on from there.

use std::time::Duration;

use twenty48_ai::{Machine, Offer, Stop};
use twenty48_tables::Problem;

use crate::{Engine, Error, thinking::Think};

const SLICE: Duration = Duration::from_millis(700);

/// Gives the share of the work that is done. At 1, the player has its table.
pub(crate) fn solve(request: Think, engine: &Engine, abandoned: Stop) -> Result<f64, Error> {
    let (_, recipe) = request.check(engine)?;
    let machine = &engine.adviser.machine;
    let Some(problem) = recipe.awaited() else { return Ok(1.0) };
    Offer::of(problem, machine)?;
    work_on(&problem, machine, engine, abandoned)
}

pub(crate) fn work_on(
    problem: &Problem,
    machine: &Machine,
    engine: &Engine,
    abandoned: Stop,
) -> Result<f64, Error> {
    let _seat = engine.take_seat()?;
    match machine.solve(problem, &engine.stop_after(SLICE, abandoned)) {
        Ok(_) => Ok(1.0),
        Err(twenty48_tables::Error::Stopped(share)) => Ok(share.min(0.999)),
        Err(error) => Err(Error::invalid(format!("the table could not be made: {error}"))),
    }
}
