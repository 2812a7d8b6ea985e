//! `twenty48 arena`.

mod comparison;
mod options;
mod progress;
mod records;
mod report;
mod results_file;

use std::{
    collections::BTreeMap,
    io::{self, Write},
    path::PathBuf,
    time::Instant,
};

use anyhow::{Result, anyhow};
use twenty48_ai::{InstructionSet, Machine};
use twenty48_lab::{Arena, Entrant, Outcome, Results};

pub use self::options::Options;
use self::{
    comparison::Comparison, progress::Progress, records::RecordFolder, report::Report,
    results_file::ResultsFile,
};
use crate::{
    failure::bad_input,
    files, interrupt,
    output::{counted, note},
};

pub fn run(options: &Options, instructions: InstructionSet) -> Result<()> {
    if let Some(path) = &options.chart {
        files::check_picture(path)?;
    }
    if !options.merge.is_empty() {
        return show(options, &merged(&options.merge)?);
    }
    let choices = options.player.choices(options.rules.rules(options.rules.size.unwrap_or_default())?)?;
    let mut arenas = Vec::<(Arena, Entrant)>::new();
    for choice in choices {
        let arena = options.arena(&choice)?;
        let entrant = Entrant::of(&arena, choice.weights_name);
        if arenas.iter().any(|(_, known)| *known == entrant) {
            note(format_args!("note: {} is there twice with the same weights, and plays once", entrant.ai));
        } else {
            arenas.push((arena, entrant));
        }
    }
    let mut earlier = Results::default();
    let session = Session {
        options,
        machine: options.player.threads.machine(instructions)?,
        results: options.results.as_deref().map(|path| ResultsFile::open(path, &mut earlier)).transpose()?,
        earlier,
    };
    interrupt::catch()?;

    let (mut reports, mut failure) = (Vec::new(), None);
    for (number, (arena, entrant)) in (1..).zip(&arenas) {
        let name = arena.recipe.kind.name;
        let name = if arenas.len() == 1 { name.into() } else { format!("{number}-{name}") };
        match session.play(arena, entrant.clone(), name) {
            Ok((report, failed)) => {
                reports.push(report);
                failure = failed;
            }
            Err(error) => failure = Some(error),
        }
        if failure.is_some() {
            break;
        }
    }
    if !reports.is_empty() {
        show(options, &reports)?;
    }
    match failure {
        Some(failure) => Err(failure),
        None if reports.iter().all(|report| report.is_complete) => Ok(()),
        None => {
            let resume = if options.results.is_some() { "; the same command goes on" } else { "" };
            Err(anyhow!("interrupted before all {} were played{resume}", counted(options.games, "game")))
        }
    }
}

struct Session<'a> {
    options: &'a Options,
    machine: Machine,
    results: Option<ResultsFile>,
    earlier: Results,
}

impl Session<'_> {
    /// A file that cannot be written stops the run, but the games so far are still reported.
    fn play(
        &self,
        arena: &Arena,
        entrant: Entrant,
        record_name: String,
    ) -> Result<(Report, Option<anyhow::Error>)> {
        let seeds = arena.first_seed.get()..arena.first_seed.get() + arena.games;
        let earlier =
            self.earlier.games_of(&entrant).into_iter().flat_map(|games| games.range(seeds.clone()));
        let earlier: BTreeMap<_, _> = earlier.map(|(&seed, game)| (seed, game.clone())).collect();
        if !earlier.is_empty() {
            note(format_args!(
                "Taking {} of {} from the results{}.",
                counted(earlier.len() as u64, "game"),
                entrant.ai,
                if arena.record { "; they are not recorded again" } else { "" }
            ));
        }
        if let Some(file) = self.results.as_ref().filter(|_| (earlier.len() as u64) < arena.games) {
            file.append(&entrant.line())?;
        }
        let records = self.options.record.as_deref().map(|folder| RecordFolder::create(folder, record_name));
        let progress =
            Progress::new(&entrant, arena.games, &earlier, records.transpose()?, self.results.as_ref())?;

        let started = Instant::now();
        let mut outcomes = arena.run(&self.machine, &progress);
        let seconds = started.elapsed().as_secs_f64() + thinking_seconds(earlier.values());
        let failure = progress.end();
        outcomes.extend(earlier.into_values());
        Ok((Report::new(entrant, outcomes, seconds).played(arena, &self.machine), failure))
    }
}

fn thinking_seconds<'a>(games: impl Iterator<Item = &'a Outcome>) -> f64 {
    games.map(|game| game.thinking.as_secs_f64()).sum()
}

fn merged(paths: &[PathBuf]) -> Result<Vec<Report>> {
    let results = results_file::merge(paths)?;
    let report = |(entrant, games): (&Entrant, &BTreeMap<_, Outcome>)| {
        Report::new(entrant.clone(), games.values().cloned().collect(), thinking_seconds(games.values()))
    };
    let reports: Vec<_> = results.iter().filter(|(_, games)| !games.is_empty()).map(report).collect();
    let first = &reports.first().ok_or_else(|| bad_input("those files hold no finished game"))?.entrant;
    if let Some(difference) = reports.iter().find_map(|report| first.other_rule(&report.entrant)) {
        return Err(bad_input(format!(
            "those games were played with {difference}, so they cannot be compared"
        )));
    }
    Ok(reports)
}

fn show(options: &Options, reports: &[Report]) -> Result<()> {
    let text = match (reports, options.json) {
        ([report], true) => report.json().to_string(),
        ([report], false) => report.text(),
        (_, true) => Comparison(reports).json().to_string(),
        (_, false) => Comparison(reports).text(),
    };
    let chart = options.chart.as_ref().map(|path| files::replace(path, Comparison(reports).svg().as_bytes()));
    writeln!(io::stdout(), "{text}")?;
    reports.iter().filter_map(Report::missed_time).for_each(note);
    chart.unwrap_or(Ok(()))
}
