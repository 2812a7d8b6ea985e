//! `twenty48 review`.

mod collection;
mod game;
mod html;
mod input;
mod text;

use std::{
    collections::HashSet,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use serde_json::{Serializer, ser::Formatter};
use twenty48_ai::{Adviser, InstructionSet};
use twenty48_coach::{Coach, Level, Review, import::Imported};
use twenty48_game::{Size, SpawnOdds, parse_tile, tile_value};
use twenty48_words::{counted, percent, printable};

use self::{collection::Collection, game::ReviewedGame};
use crate::{
    choice::note_caveat,
    failure::bad_input,
    files, interrupt,
    options::{Threads, level_names, note_unused_level},
    output::note,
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
    threads: Threads,
}

pub fn run(options: &Options, instructions: InstructionSet) -> Result<()> {
    options.html.as_deref().map(html::check_replaceable).transpose()?;
    let adviser = Adviser::new(options.threads.machine(instructions)?).into();
    let mut reviewer = Reviewer { options, adviser, noted: HashSet::new() };
    match &options.files[..] {
        [file] if !file.is_dir() => review_one(&mut reviewer, file),
        _ => review_several(&mut reviewer),
    }
}

fn review_one(reviewer: &mut Reviewer, path: &Path) -> Result<()> {
    let options = reviewer.options;
    let game = input::read_game(path, options.partial)?;
    interrupt::catch()?;
    let game = reviewer.review(game)?;
    let name = path.file_name().filter(|name| *name != "-").map(|name| name.to_string_lossy());
    let printed = match options.json {
        true => print_json(|out| game.serialize(out)),
        false => print(|out| text::write_game(out, &game, options.top)),
    };
    write_page(options, || html::page(&game, name.as_deref()))?;
    printed?;
    if interrupt::is_raised() {
        bail!("interrupted after {}", counted(game.review.tally.moves, "move"));
    }
    Ok(())
}

/// A file that cannot be reviewed does not stop the others. Each game's JSON is written as it comes, and then let go.
fn review_several(reviewer: &mut Reviewer) -> Result<()> {
    let options = reviewer.options;
    let paths = input::game_files(&options.files)?;
    interrupt::catch()?;
    let mut refused = 0;
    let mut collection = Collection::default();
    let reviewed = paths.iter().filter_map(|path| {
        let game = input::read_game(path, options.partial)
            .and_then(|game| reviewer.review(game).with_context(|| files::name_of(path)))
            .inspect_err(|error| note(format_args!("{error:#}")));
        refused += u64::from(game.is_err());
        Some((path.to_string_lossy().into_owned(), game.ok()?))
    });
    let mut games = reviewed.take_while(|_| !interrupt::is_raised()).peekable();
    let mut printed = Ok(());
    if options.json && games.peek().is_some() {
        printed = print_json(|out| collection.add_and_write(&mut games, out));
    }
    // The page is wanted even if nobody reads the JSON to its end.
    if printed.is_ok() || options.html.is_some() {
        games.for_each(|(name, game)| collection.add(&name, &game));
    }
    if !collection.games.is_empty() {
        if !options.json {
            printed = print(|out| text::write_collection(out, &collection));
        }
        write_page(options, || html::overview(&collection))?;
    }
    printed?;
    if interrupt::is_raised() {
        bail!("interrupted after {}", counted(collection.games.len() as u64, "game"));
    }
    if refused > 0 {
        return Err(bad_input(format!("{} could not be reviewed", counted(refused, "file"))));
    }
    Ok(())
}

fn print_json(
    write: impl FnOnce(&mut Serializer<&mut dyn Write, Printable>) -> serde_json::Result<()>,
) -> io::Result<()> {
    print(|out| {
        write(&mut Serializer::with_formatter(&mut *out, Printable))?;
        writeln!(out)
    })
}

/// A file's name may hold any character.
struct Printable;

impl Formatter for Printable {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        out.write_all(printable(text).as_bytes())
    }
}

fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out).and_then(|()| out.flush())
}

/// Callers try this even if printing has failed, so that a closed pipe loses no report.
fn write_page(options: &Options, page: impl FnOnce() -> String) -> Result<()> {
    let Some(path) = &options.html else { return Ok(()) };
    files::replace(path, page().as_bytes())?;
    note(format_args!("Wrote {path:?}."));
    Ok(())
}

struct Reviewer<'a> {
    options: &'a Options,
    adviser: Arc<Adviser>,
    /// The rules so far, so that notes are printed once.
    noted: HashSet<(Size, SpawnOdds)>,
}

impl Reviewer<'_> {
    /// Ctrl-C ends it with the moves judged so far.
    fn review(&mut self, Imported { record, .. }: Imported) -> Result<ReviewedGame> {
        let Options { level, goal, .. } = *self.options;
        let coach = Coach::for_game(&record, level, goal, self.adviser.clone()).map_err(bad_input)?;
        let is_new = self.noted.insert((coach.player.rules.size(), *coach.player.rules.odds()));
        if is_new {
            note_caveat(&coach.player);
            note_unused_level(level, &coach);
        }

        let style = ProgressStyle::with_template(
            "{bar:24.yellow} {human_pos}/{human_len} moves  {elapsed}  {wide_msg}",
        )?;
        let bar = ProgressBar::new(record.steps().len() as u64).with_style(style);
        let review = Review::of(&coach, &record, &interrupt::is_raised, |tally| {
            bar.set_position(tally.moves);
            let accuracy = tally.accuracy().share().map(|accuracy| format!("accuracy {}", percent(accuracy)));
            bar.set_message(accuracy.unwrap_or_default());
        });
        bar.finish_and_clear();
        let review = review.map_err(bad_input)?;
        let mut goals = review.verdicts.iter().filter_map(|verdict| verdict.figures?.goal);
        if let Some(tile) = goal.map(tile_value).filter(|&tile| is_new && !goals.any(|used| used == tile)) {
            note(format_args!("note: no judge has the chance of {tile} in this game, so --goal is not used"));
        }
        Ok(ReviewedGame { record, review })
    }
}
