//! `twenty48 train`.

mod neural;
mod options;
mod run_files;
mod training;
mod tuples;

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use twenty48_ai::InstructionSet;
use twenty48_train::CurvePoint;
use twenty48_words::{counted, rounded};

pub use self::options::Options;
use self::{run_files::RunFiles, training::Training, tuples::TupleRun};
use crate::{
    interrupt,
    output::{note, print},
};

const BAR_STEPS: u64 = 10_000;
/// Without a terminal, a line of progress takes the bar's place.
const LOG_INTERVAL: Duration = Duration::from_secs(30);

pub fn run(options: &Options, instructions: InstructionSet) -> Result<()> {
    let machine = options.threads.machine(instructions)?;
    let files = RunFiles::claim(&options.out)?;
    let mut trainer = open(options, &files, machine.workers.threads())?;
    let trainer = &mut *trainer;
    interrupt::catch_every()?;
    note(format_args!(
        "Training on {}. Ctrl-C saves a checkpoint.",
        counted(machine.workers.threads() as u64, "thread")
    ));

    let style = ProgressStyle::with_template("{wide_bar:.yellow} {percent}%\n{wide_msg}")?;
    let bar = ProgressBar::new(BAR_STEPS).with_style(style);
    let mut last_checkpoint = Instant::now();
    let mut last_line = Instant::now();
    let start = Point::of(trainer);
    while trainer.share_done() < 1.0 {
        if interrupt::is_raised() {
            bar.finish_and_clear();
            files.checkpoint(trainer)?;
            return Err(anyhow!(
                "interrupted after {}, which are saved in {:?}; the same command goes on",
                counted(trainer.moves(), "move"),
                files.checkpoint
            ));
        }
        if last_checkpoint.elapsed().as_secs_f64() >= options.checkpoint_every {
            // The disk may have room again by the next one, and stopping would lose the work since the last.
            if let Err(error) = files.checkpoint(trainer) {
                bar.suspend(|| note(format_args!("warning: {error:#}; any earlier checkpoint is kept")));
            }
            last_checkpoint = Instant::now();
        }
        trainer.round(&machine, &|error| bar.suspend(|| note(format_args!("warning: {error:#}"))))?;
        bar.set_position((trainer.share_done() * BAR_STEPS as f64) as u64);
        bar.set_message(status(trainer, start));
        if bar.is_hidden() && last_line.elapsed() >= LOG_INTERVAL {
            note(format_args!("{:.0}%  {}", trainer.share_done() * 100.0, status(trainer, start)));
            last_line = Instant::now();
        }
    }
    bar.finish_and_clear();
    let network = trainer.network(&machine)?;
    files.finish(trainer, &network)?;
    Ok(print(&report(options, trainer, network.len()))?)
}

/// Goes on from the checkpoint, if there is one.
fn open(options: &Options, files: &RunFiles, threads: usize) -> Result<Box<dyn Training>> {
    let saved = files.saved()?;
    let saved = saved.as_ref().map(|file| &***file);
    let trainer: Box<dyn Training> =
        if options.neural || saved.is_some_and(twenty48_selfplay::Trainer::is_own_file) {
            Box::new(neural::open(options, files, saved)?)
        } else {
            Box::new(TupleRun::open(options, files, saved, threads)?)
        };
    if saved.is_some() {
        note(format_args!(
            "Going on from {:?}, after {}.",
            files.checkpoint,
            counted(trainer.moves(), "move")
        ));
    }
    Ok(trainer)
}

/// How far a run had come at some time.
#[derive(Clone, Copy)]
struct Point {
    moves: u64,
    seconds: f64,
    share_done: f64,
}

impl Point {
    fn of(trainer: &dyn Training) -> Self {
        Self { moves: trainer.moves(), seconds: trainer.seconds(), share_done: trainer.share_done() }
    }
}

/// The speed is that since `start`, as a run may be resumed on another machine.
fn status(trainer: &dyn Training, start: Point) -> String {
    let now = Point::of(trainer);
    let seconds = now.seconds - start.seconds;
    let seconds_left =
        seconds * (1.0 - now.share_done) / (now.share_done - start.share_done).max(f64::MIN_POSITIVE);
    let left = indicatif::HumanDuration(Duration::from_secs_f64(seconds_left.clamp(0.0, 1e10)));
    let score = trainer.curve().latest().map(|point| format!("mean score {}, ", rounded(point.mean_score())));
    let news = trainer.news().map(|news| news + ", ");
    let speed = rounded((now.moves - start.moves) as f64 / seconds);
    format!("{}{}{speed} moves a second, {left:#} left", score.unwrap_or_default(), news.unwrap_or_default())
}

fn report(options: &Options, trainer: &dyn Training, bytes: usize) -> String {
    let (moves, seconds, out) = (trainer.moves(), trainer.seconds(), &options.out);
    let mean_score = trainer.curve().latest().map(CurvePoint::mean_score);
    if options.json {
        let out = out.to_string_lossy();
        return json!({ "out": out, "bytes": bytes, "moves": moves, "seconds": seconds, "mean_score": mean_score })
            .to_string();
    }
    let score = trainer.curve().latest().map(|point| {
        format!(
            " Its last {} scored {} on average, without search.",
            counted(point.games(), "game"),
            rounded(point.mean_score())
        )
    });
    format!(
        "Trained on {} in {seconds:.0} s.{}\nWrote {out:?} ({}), and its learning curve beside it as .csv and .svg.",
        counted(moves, "move"),
        score.unwrap_or_default(),
        indicatif::DecimalBytes(bytes as u64)
    )
}
