//! A table that a front end offers to make.

use serde::Serialize;
use ts_rs::TS;
use twenty48_tables::{Estimate, MAX_CACHED_TABLE_BYTES, Problem};

use crate::{Machine, Recipe, SetupError};

const SLOWDOWN: f64 = if cfg!(target_family = "wasm") { 2.5 } else { 1.0 };

/// About what it will take.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Offer {
    pub seconds: f64,
    pub bytes: u64,
}

impl Offer {
    pub fn of(problem: Problem, machine: &Machine) -> Result<Self, SetupError> {
        let estimate = Estimate::of(problem, 1)?;
        if estimate.disk_bytes > MAX_CACHED_TABLE_BYTES {
            return Err(SetupError(format!(
                "the table is too large to make here: run `{}`",
                problem.command()
            )));
        }
        Ok(Self {
            seconds: SLOWDOWN * estimate.seconds_on(machine.workers.threads()),
            bytes: estimate.disk_bytes,
        })
    }

    /// Of the table that a stand-in is waiting for.
    pub fn awaited_by(recipe: &Recipe, machine: &Machine) -> Option<Self> {
        Self::of(recipe.awaited()?, machine).ok()
    }
}
