//! `twenty48 arena`.

mod options;

use std::{collections::BTreeMap, path::PathBuf, sync::Arc, thread, time::Duration};

use anyhow::{Result, anyhow};
use twenty48_ai::{InstructionSet, Machine, Recipe};
use twenty48_arena::{
    Arena, Comparison, Entrant, Foul, Outcome, RecordFolder, Report, ResultsFile, Run, Scorebook,
    SequentialTest, Verdict, Workforce, merge,
};
use twenty48_coach::Level;
use twenty48_game::{Seed, SpawnOdds};
use twenty48_words::counted;

pub use self::options::Options;
use crate::{
    engine::{CommandLine, Engine, Errors, Timeout},
    failure::bad_input,
    files, interrupt,
    output::{note, print},
};

enum Contender<'a> {
    BuiltIn(Box<Recipe>),
    Engine(&'a CommandLine),
}

pub fn run(options: &Options, instructions: InstructionSet) -> Result<()> {
    if let Some(path) = &options.chart {
        files::check_picture(path)?;
    }
    if options.csv.is_some() && options.csv == options.chart {
        return Err(bad_input("--csv and --chart name the same file"));
    }
    options.csv.as_deref().map(Comparison::check_csv_path).transpose()?;
    if !options.merge.is_empty() {
        return show(options, &merged(&options.merge)?, None);
    }
    let arena = options.arena()?;
    let machine = options.player.threads.machine(instructions)?;
    let contenders = contenders(options, &arena, &machine)?;
    if options.sprt.is_some() && contenders.len() != 2 {
        return Err(bad_input(format!("--sprt compares two different players, not {}", contenders.len())));
    }
    let results = options.results.as_deref().map(ResultsFile::open).transpose()?.map(Arc::new);
    let session = Session { options, contenders, machine, results };
    interrupt::catch()?;

    let (mut reports, mut sequential) = (Vec::new(), None);
    let played = match options.sprt {
        Some(percent) => session.play_until_clear(&arena, percent, &mut reports, &mut sequential),
        None => session.play_all(&arena, &mut reports),
    };
    if !reports.is_empty() {
        show(options, &reports, sequential)?;
    }
    played?;
    if reports.iter().all(|report| report.is_complete) {
        return Ok(());
    }
    let resume = if options.results.is_some() { "; the same command goes on" } else { "" };
    let all_played = format!("all {} were played", counted(options.games, "game"));
    Err(anyhow!(
        "interrupted before {}{resume}",
        if options.sprt.is_some() { "a verdict" } else { &all_played }
    ))
}

fn contenders<'a>(
    options: &'a Options,
    arena: &Arena,
    machine: &Machine,
) -> Result<Vec<(Contender<'a>, Entrant)>> {
    let mut contenders = Vec::<(_, Entrant)>::new();
    let mut enter = |contender, entrant: Entrant| {
        if contenders.iter().any(|(_, known)| known.key() == entrant.key()) {
            note(format_args!("note: {} is there twice with the same weights, and plays once", entrant.ai));
        } else {
            contenders.push((contender, entrant));
        }
    };
    let mut recipes = Vec::new();
    for level in &options.level {
        if *level != Level::Best && *arena.rules.odds() != SpawnOdds::default() {
            note(format_args!("note: {level} has learnt to play with the usual new tiles only"));
        }
        recipes.push(level.recipe(arena.rules, machine).map_err(bad_input)?);
    }
    if (options.engine.is_empty() && options.level.is_empty()) || options.player.is_given() {
        recipes.extend(options.player.recipes(arena.rules, options.rules.goal, machine)?);
    }
    for recipe in recipes {
        let entrant = Entrant::built_in(arena, &recipe);
        enter(Contender::BuiltIn(recipe.into()), entrant);
    }
    for command in &options.engine {
        enter(Contender::Engine(command), Entrant::guest(arena, "engine", &command.text).map_err(bad_input)?);
    }
    Ok(contenders)
}

struct Session<'a> {
    options: &'a Options,
    contenders: Vec<(Contender<'a>, Entrant)>,
    machine: Machine,
    results: Option<Arc<ResultsFile>>,
}

impl Session<'_> {
    /// Plays in rounds, and adds each to the reports so far.
    fn play_until_clear(
        &self,
        arena: &Arena,
        percent: f64,
        reports: &mut Vec<Report>,
        test: &mut Option<SequentialTest>,
    ) -> Result<()> {
        let mut played = 0;
        while played < arena.games && test.is_none_or(|test| test.verdict == Verdict::Undecided) {
            let games = SequentialTest::next_round(played).min(arena.games - played);
            let (first_seed, mut round) = (Seed::new(arena.first_seed.get() + played)?, Vec::new());
            let result = self.play_all(&Arena { first_seed, games, ..*arena }, &mut round);
            let mut earlier = std::mem::take(reports).into_iter();
            for later in round {
                reports.push(match earlier.next() {
                    Some(first) => first.followed_by(later),
                    None => later,
                });
            }
            reports.extend(earlier);
            if result.is_err() || reports.iter().any(|report| !report.is_complete) {
                return result;
            }
            *test = Some(SequentialTest::of(&reports[1].finished, &reports[0].finished, percent));
            played += games;
        }
        Ok(())
    }

    fn play_all(&self, arena: &Arena, reports: &mut Vec<Report>) -> Result<()> {
        (1..).zip(&self.contenders).try_for_each(|(number, (contender, entrant))| {
            let name = if let Contender::BuiltIn(recipe) = contender { recipe.kind.name } else { "engine" };
            let name = if self.contenders.len() == 1 { name.into() } else { format!("{number}-{name}") };
            let played = self.play(arena, contender, entrant.clone(), &name, reports);
            played.map_err(|error| if error.is::<Foul>() { error.context(entrant.ai.clone()) } else { error })
        })
    }

    /// A failure stops the run, but the games so far are still reported.
    fn play(
        &self,
        arena: &Arena,
        contender: &Contender,
        entrant: Entrant,
        record_name: &str,
        reports: &mut Vec<Report>,
    ) -> Result<()> {
        let records = self.options.record.as_deref().map(|folder| RecordFolder::create(folder, record_name));
        let scorebook = Scorebook::open(arena, entrant, records.transpose()?, self.results.clone())?;
        let run = Run::new(arena, &scorebook, &interrupt::RAISED);
        let workforce = match contender {
            Contender::BuiltIn(recipe) => {
                run.with_built_in(recipe, &self.machine);
                Workforce::threads(&self.machine)
            }
            Contender::Engine(command) => {
                let copies = self.machine.workers.threads().min(arena.games as usize);
                let timeout = Timeout {
                    length: Duration::from_secs_f64(self.options.timeout),
                    option: Some("--timeout"),
                };
                let start = |_| Engine::start(command, timeout, Errors::Shown);
                let (engines, run) = ((0..copies).map(start).collect::<Result<Vec<_>>>()?, &run);
                thread::scope(|scope| {
                    for mut engine in engines {
                        scope.spawn(move || run.with_guest(&mut engine, 1));
                    }
                });
                Workforce::workers(copies)
            }
        };
        let played = run.end();
        reports.push(scorebook.close(played.outcomes, workforce));
        played.failure.map_or(Ok(()), Err)
    }
}

fn merged(paths: &[PathBuf]) -> Result<Vec<Report>> {
    let report = |(entrant, games): (&Entrant, &BTreeMap<_, Outcome>)| {
        let seconds = games.values().map(|game| game.thinking.as_secs_f64()).sum();
        Report::new(entrant.clone(), games.values().cloned().collect(), seconds)
    };
    Ok(merge(paths)?.iter().filter(|(_, games)| !games.is_empty()).map(report).collect())
}

fn show(options: &Options, reports: &[Report], sequential: Option<SequentialTest>) -> Result<()> {
    let mut comparison = Comparison::of(reports)?;
    comparison.sequential = sequential;
    let text = match (reports, options.json) {
        ([report], true) => report.json(),
        ([report], false) => report.text(),
        (_, true) => comparison.json(),
        (_, false) => comparison.text(),
    };
    let chart = options.chart.as_ref().map(|path| files::replace(path, comparison.svg().as_bytes()));
    let csv = options.csv.as_ref().map(|path| files::replace(path, &comparison.csv()?));
    print(&text)?;
    reports.iter().filter_map(Report::missed_time).for_each(note);
    chart.into_iter().chain(csv).collect()
}
