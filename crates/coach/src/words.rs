//! Sentences about where the figures come from.

use twenty48_levels::Level;
use twenty48_tables::{Estimate, Problem};

use crate::{Phrase, phrase::say};

pub(crate) fn whose_chances(level: Level) -> Phrase {
    say!("whose-chances", level = level.name())
}

pub(crate) fn table_offer(problem: Problem) -> Option<Phrase> {
    let estimate = Estimate::of(problem, 1).ok()?;
    let time = match estimate.seconds.ceil() as u64 {
        count @ ..90 => say!("seconds", count),
        seconds @ ..5400 => say!("minutes", count = seconds.div_ceil(60)),
        seconds => say!("hours", count = seconds.div_ceil(3600)),
    };
    let space = match estimate.disk_bytes.div_ceil(1_000_000) {
        megabytes @ ..1000 => format!("{megabytes} MB"),
        megabytes => format!("{} GB", (megabytes + 500) / 1000),
    };
    Some(say!("table-offer", command = problem.command(), time, space))
}
