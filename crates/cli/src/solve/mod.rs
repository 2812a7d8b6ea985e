//! `twenty48 solve`.

mod answer;
mod cache;
mod options;

use std::{
    fs,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow};
use indicatif::HumanDuration;
use serde_json::json;
use twenty48_ai::{InstructionSet, Machine};
use twenty48_tables::{Answer, Error, Estimate, Problem, Question, Table};
use twenty48_words::counted;

pub use self::options::Options;
use crate::{
    failure::bad_input,
    interrupt,
    output::{note, print},
    resources::Amounts,
};

pub fn run(options: &Options, instructions: InstructionSet) -> Result<()> {
    let machine = options.threads.machine(instructions)?;
    if options.list {
        return cache::list(&machine.tables, options.json);
    }
    if let Some(name) = &options.delete {
        return cache::delete(&machine.tables, name.as_deref(), options);
    }
    options.questions()?.iter().try_for_each(|question| solve(question, options, &machine))
}

fn solve(question: &Question, options: &Options, machine: &Machine) -> Result<()> {
    let threads = machine.workers.threads();
    let estimate = Estimate::of(question.problem, threads).map_err(bad_input)?;
    if options.estimate {
        if machine.tables.has(&question.problem) {
            note("note: the table is in the cache already");
        }
        let figures = json!({
            "name": question.problem.name(), "seconds": estimate.seconds_on(threads),
            "memory_bytes": estimate.memory_bytes, "disk_bytes": estimate.disk_bytes,
        });
        return Ok(print(&if options.json {
            figures.to_string()
        } else {
            cost(&question.problem, &estimate, threads)
        })?);
    }
    for tile in question.small_tiles_held() {
        note(format_args!(
            "note: a {tile} stands in the formation, so it is taken for a large tile and never merges"
        ));
    }
    let started = Instant::now();
    let found = machine.tables.find(&question.problem, &*machine.report)?;
    // A look-up checks only what it reads. Without a board to look up, the whole table is what was asked for.
    let answer = found.and_then(|table| {
        let checked = if question.board.is_none() { table.verify() } else { Ok(()) };
        match checked.and_then(|()| Answer::of(question, &table)) {
            Err(Error::Damaged(cause)) => {
                machine.tables.discard(&table, cause, &*machine.report);
                None
            }
            answer => Some(answer),
        }
    });
    let is_new = answer.is_none();
    let answer = match answer {
        Some(answer) => answer,
        None => Answer::of(question, &make(&question.problem, &estimate, machine)?),
    };
    let (answer, seconds) = (answer.map_err(bad_input)?, is_new.then(|| started.elapsed().as_secs_f64()));
    let path = machine.tables.path(&question.problem).map(|path| path.display().to_string());
    Ok(print(&if options.json { answer.json(path, seconds) } else { answer::text(&answer, path, seconds) })?)
}

fn cost(problem: &Problem, estimate: &Estimate, threads: usize) -> String {
    format!(
        "Solving {problem} takes about {} on {}, {} of memory and {} of disk.",
        HumanDuration(Duration::from_secs_f64(estimate.seconds_on(threads).max(1.0))),
        counted(threads as u64, "thread"),
        roughly(estimate.memory_bytes),
        roughly(estimate.disk_bytes)
    )
}

fn roughly(bytes: u64) -> String {
    if bytes < 1_000_000_000 {
        format!("{} MB", bytes.div_ceil(1_000_000))
    } else {
        format!("{:.1} GB", bytes as f64 / 1e9)
    }
}

fn make(problem: &Problem, estimate: &Estimate, machine: &Machine) -> Result<Arc<Table>> {
    note(cost(problem, estimate, machine.workers.threads()));
    let folder = machine.tables.folder().context("there is no cache folder: set TWENTY48_CACHE")?;
    let cannot_write = || format!("cannot write the table in {folder:?}");
    fs::create_dir_all(folder).with_context(cannot_write)?;
    let remedy = "choose a smaller goal or more large tiles";
    Amounts::to_solve(estimate)
        .check_within(&Amounts::free(folder, 0)?, "this table", remedy)
        .map_err(bad_input)?;
    interrupt::catch()?;
    let table = machine.solve(problem, &interrupt::is_raised).map_err(|error| match error {
        Error::Stopped(share) => anyhow!("interrupted at {:.0}%; the same command goes on", share * 100.0),
        Error::NoRoom { .. } => bad_input(format!("{error}: {remedy}")),
        error => anyhow!(error).context(cannot_write()),
    })?;
    if machine.tables.path(problem).is_none() {
        note(format_args!("warning: {}, so it is not kept", cannot_write()));
    }
    Ok(table)
}
