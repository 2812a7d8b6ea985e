//! `twenty48 review`.

mod collection;
mod html;
mod input;
mod json;
mod report;
mod text;

use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use twenty48_ai::{Adviser, InstructionSet, Recipe};
use twenty48_coach::{Coach, Level, Review, Terms, fitting_level, import::Imported, percent};
use twenty48_game::{parse_tile, tile_value};

use self::{collection::Collection, report::Report};
use crate::{
    choice::PlayerOptions,
    failure::bad_input,
    files, interrupt,
    options::{level_names, note_unused_level},
    output::{counted, note},
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  twenty48 review my-game.2048
  twenty48 review replay.vrs --html report.html
  twenty48 review my-game.2048 --level casual --goal 1024 --json
  twenty48 review my-games/")]
pub struct Options {
    /// Twenty48 records, 2048verse replays, andstatus/game2048 games, or folders of them; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Whose chances to state [default: the level that fits the game]
    #[arg(long, value_parser = level_names())]
    level: Option<Level>,
    /// The tile that chances refer to, until it is made [default: the next that is in doubt]
    #[arg(long, value_name = "TILE", value_parser = parse_tile)]
    goal: Option<u8>,
    /// Also write a report that opens in any browser
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// The costliest moves to print; JSON has them all
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    /// Of a cut or impossible game, review the part before the fault
    #[arg(long)]
    partial: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    player: PlayerOptions,
}

pub fn run(options: &Options, instructions: InstructionSet) -> Result<()> {
    options.html.as_deref().map(html::check_replaceable).transpose()?;
    let adviser = Adviser::new(options.player.threads.machine(instructions)?).into();
    let mut reviewer = Reviewer { options, adviser, recipes: Vec::new() };
    match &options.files[..] {
        [file] if !file.is_dir() => review_one(&mut reviewer, file),
        _ => review_several(&mut reviewer),
    }
}

fn review_one(reviewer: &mut Reviewer, path: &Path) -> Result<()> {
    let options = reviewer.options;
    let game = input::read_game(path, options.partial)?;
    interrupt::catch()?;
    let report = reviewer.review(game)?;
    let name = path.file_name().filter(|name| *name != "-").map(|name| name.to_string_lossy());
    deliver(
        options,
        || html::page(&report, name.as_deref()),
        |out| {
            if options.json {
                json::write_game(out, &report, None)
            } else {
                text::write_game(out, &report, options.top)
            }
        },
    )?;
    if !report.is_whole() || interrupt::is_raised() {
        bail!("interrupted after {}", counted(report.review.tally.moves, "move"));
    }
    Ok(())
}

/// A file that cannot be reviewed does not stop the others. Each game's JSON is written as it comes, and then let go.
fn review_several(reviewer: &mut Reviewer) -> Result<()> {
    let options = reviewer.options;
    let paths = input::game_files(&options.files)?;
    interrupt::catch()?;
    let (mut collection, mut refused, mut is_whole) = (Collection::default(), 0, true);
    for path in &paths {
        let report = input::read_game(path, options.partial)
            .and_then(|game| reviewer.review(game).with_context(|| files::name_of(path)))
            .inspect_err(|error| note(format_args!("{error:#}")));
        let Ok(report) = report else {
            refused += 1;
            continue;
        };
        is_whole = report.is_whole() && !interrupt::is_raised();
        if !is_whole {
            break;
        }
        let name = path.to_string_lossy();
        if options.json {
            let mut out = BufWriter::new(io::stdout().lock());
            json::write_next_game(&mut out, &report, &name, collection.games.is_empty())
                .and_then(|()| out.flush())?;
        }
        collection.add(&name, &report);
    }
    if !collection.games.is_empty() {
        deliver(
            options,
            || Ok(html::overview(&collection)),
            |out| {
                if options.json {
                    json::write_ending(out, &collection)
                } else {
                    text::write_collection(out, &collection)
                }
            },
        )?;
    }
    if !is_whole {
        bail!("interrupted after {}", counted(collection.games.len() as u64, "game"));
    }
    if refused > 0 {
        return Err(bad_input(format!("{} could not be reviewed", counted(refused, "file"))));
    }
    Ok(())
}

/// Each of the two is tried, so a closed pipe loses no report and a full disk no result.
fn deliver(
    options: &Options,
    page: impl FnOnce() -> Result<String>,
    print: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let written = options.html.as_ref().map(|path| files::replace(path, page()?.as_bytes()));
    let mut out = BufWriter::new(io::stdout().lock());
    let printed = print(&mut out).and_then(|()| out.flush());
    written.transpose()?;
    printed?;
    options.html.iter().for_each(|path| note(format_args!("Wrote {path:?}.")));
    Ok(())
}

struct Reviewer<'a> {
    options: &'a Options,
    adviser: Arc<Adviser>,
    /// For each set of rules so far, so that weights are opened and notes are printed once.
    recipes: Vec<Recipe>,
}

impl Reviewer<'_> {
    /// Ctrl-C ends it with the moves judged so far.
    fn review(&mut self, Imported { record, milliseconds, .. }: Imported) -> Result<Report> {
        let (Options { level, goal, player, .. }, machine) = (self.options, &self.adviser.machine);
        let (start, steps) = (*record.start(), Vec::from_iter(record.steps().map(|(step, _)| step)));
        goal.map(|goal| start.rules().with_goal(goal)).transpose().map_err(bad_input)?;
        let known = self.recipes.iter().find(|recipe| recipe.rules == *start.rules()).cloned();
        let is_new = known.is_none();
        let recipe = known.map_or_else(|| player.coach_recipe(*start.rules(), *goal, machine), Ok)?;
        self.recipes.extend(is_new.then(|| recipe.clone()));

        let fitting = || fitting_level(start, &steps, record.end().board(), &self.adviser);
        let (ai, terms) = (recipe.kind.name, Terms { level: level.unwrap_or_else(fitting), goal: *goal });
        let coach = Coach::new(Recipe { is_single_threaded: true, ..recipe }, terms, self.adviser.clone())?;
        if is_new {
            note_unused_level(*level, &coach);
            if let (Some(goal), None) = (goal, coach.goal_on(start.board())) {
                note(format_args!(
                    "note: no table has the chance of {}, so --goal is not used",
                    tile_value(*goal)
                ));
            }
        }

        let style = ProgressStyle::with_template(
            "{bar:24.yellow} {human_pos}/{human_len} moves  {elapsed}  {wide_msg}",
        )?;
        let bar = ProgressBar::new(steps.len() as u64).with_style(style);
        let review = Review::of(&coach, start, &steps, &interrupt::is_raised, |tally| {
            bar.set_position(tally.moves);
            bar.set_message(
                tally
                    .accuracy
                    .share()
                    .map(|accuracy| format!("accuracy {}", percent(accuracy)))
                    .unwrap_or_default(),
            );
        });
        let review = review.map_err(bad_input)?;
        let evaluation = if self.options.json {
            // After Ctrl-C in the review, the moves that are done still get their values.
            let was_interrupted = interrupt::is_raised();
            coach.evaluate(start, &steps[..review.verdicts.len()], &|| {
                !was_interrupted && interrupt::is_raised()
            })?
        } else {
            Vec::new()
        };
        bar.finish_and_clear();
        Ok(Report { record, milliseconds, review, coach, ai, evaluation })
    }
}
