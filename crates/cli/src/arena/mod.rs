//! `twenty48 arena`.

mod field;
mod games;
mod options;

use std::{sync::Arc, thread};

use anyhow::{Result, anyhow};
use twenty48_ai::{InstructionSet, Machine};
use twenty48_arena::{
    Arena, Comparison, Entrant, Foul, RecordFolder, Report, ResultsFile, Run, Scorebook, SequentialTest,
    Verdict, Workforce, merge, proof,
};
use twenty48_game::Seed;
use twenty48_words::counted;

pub use self::{
    field::{FieldOptions, Player},
    games::GamesOptions,
    options::Options,
};
use crate::{
    failure::bad_input,
    files, interrupt,
    output::{note, print},
};

struct Contender<'a> {
    player: Player<'a>,
    entrant: Entrant,
    /// On its games so far.
    report: Option<Report>,
}

pub fn run(options: &Options, instructions: InstructionSet) -> Result<()> {
    options.check_files_differ()?;
    options.chart.as_deref().map(Comparison::check_chart_path).transpose()?;
    options.csv.as_deref().map(Comparison::check_csv_path).transpose()?;
    if !options.merge.is_empty() {
        return show(options, &merge(&options.merge)?, None);
    }
    let arena = options.arena()?;
    let machine = options.field.player.threads.machine(instructions)?;
    let players = options.field.players(&arena, options.rules.goal, &machine)?.into_iter();
    let mut contenders =
        Vec::from_iter(players.map(|(entrant, player)| Contender { player, entrant, report: None }));
    if options.sprt.is_some() && contenders.len() != 2 {
        return Err(bad_input(format!("--sprt compares two different players, not {}", contenders.len())));
    }
    match (&options.benchmark, &contenders[..]) {
        (Some(folder), [only]) => proof::prepare(folder, &only.entrant)?,
        (Some(_), _) => return Err(bad_input("--benchmark takes one player: give each a folder of its own")),
        (None, _) => {}
    }
    let results = options.results().as_deref().map(ResultsFile::open).transpose()?.map(Arc::new);
    let session = Session { options, machine, results };
    interrupt::catch()?;

    let mut sequential = None;
    let played = match options.sprt {
        Some(percent) => session.play_until_clear(&arena, &mut contenders, percent, &mut sequential),
        None => session.play_all(&arena, &mut contenders),
    };
    let reports = Vec::from_iter(contenders.into_iter().filter_map(|contender| contender.report));
    if !reports.is_empty() {
        show(options, &reports, sequential)?;
    }
    played?;
    options.benchmark.iter().zip(&reports).try_for_each(|(folder, report)| proof::save(folder, report))?;
    if reports.iter().all(|report| report.is_complete) {
        return Ok(());
    }
    let resume = if options.results().is_some() { "; the same command goes on" } else { "" };
    let all_played = format!("all {} were played", counted(arena.games, "game"));
    Err(anyhow!(
        "interrupted before {}{resume}",
        if options.sprt.is_some() { "a verdict" } else { &all_played }
    ))
}

struct Session<'a> {
    options: &'a Options,
    machine: Machine,
    results: Option<Arc<ResultsFile>>,
}

impl Session<'_> {
    /// Plays in rounds, and adds each to the reports so far.
    fn play_until_clear(
        &self,
        arena: &Arena,
        contenders: &mut [Contender],
        percent: f64,
        test: &mut Option<SequentialTest>,
    ) -> Result<()> {
        let mut played = 0;
        while played < arena.games && test.is_none_or(|test| test.verdict == Verdict::Undecided) {
            let games = SequentialTest::next_round(played).min(arena.games - played);
            let first_seed = Seed::new(arena.first_seed.get() + played)?;
            self.play_all(&Arena { first_seed, games, ..*arena }, contenders)?;
            let complete =
                |index: usize| contenders[index].report.as_ref().filter(|report| report.is_complete);
            let Some((baseline, challenger)) = complete(0).zip(complete(1)) else { break };
            *test = Some(SequentialTest::of(&challenger.finished, &baseline.finished, percent));
            played += games;
        }
        Ok(())
    }

    fn play_all(&self, arena: &Arena, contenders: &mut [Contender]) -> Result<()> {
        let is_alone = contenders.len() == 1;
        (1..).zip(contenders).try_for_each(|(number, contender)| {
            let name =
                if let Player::BuiltIn(recipe) = &contender.player { recipe.kind.name } else { "engine" };
            let name = if is_alone { name.into() } else { format!("{number}-{name}") };
            self.play(arena, contender, &name)
        })
    }

    /// A failure stops the run, but the games so far are still reported.
    fn play(&self, arena: &Arena, contender: &mut Contender, record_name: &str) -> Result<()> {
        let Contender { player, entrant, report } = contender;
        let records = self.options.records().map(|folder| RecordFolder::create(folder, record_name));
        let book = Scorebook::open(
            arena,
            entrant.clone(),
            records.transpose()?,
            self.results.clone(),
            report.as_ref(),
        )?;
        let run = Run::new(arena, &book, &interrupt::RAISED);
        let workforce = match player {
            Player::BuiltIn(recipe) => {
                run.with_built_in(recipe, &self.machine);
                Workforce::threads(&self.machine)
            }
            Player::Engine(command) => {
                let copies = self.machine.workers.threads().min(arena.games as usize);
                let start = |_| self.options.field.start(command);
                let engines = (0..copies).map(start).collect::<Result<Vec<_>>>()?;
                let run = &run;
                thread::scope(|scope| {
                    for mut engine in engines {
                        scope.spawn(move || run.with_guest(&mut engine, 1));
                    }
                });
                Workforce::workers(copies)
            }
        };
        let played = run.end();
        *report = Some(book.close(workforce));
        played.map_err(|error| if error.is::<Foul>() { error.context(entrant.ai.clone()) } else { error })
    }
}

fn show(options: &Options, reports: &[Report], sequential: Option<SequentialTest>) -> Result<()> {
    let comparison = Comparison::of(reports, sequential)?;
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
