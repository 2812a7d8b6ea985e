//! `twenty48 hint`.

mod answer;

use std::{
    collections::{HashMap, hash_map::Entry},
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Result;
use serde_json::json;
use twenty48_ai::{Adviser, InstructionSet};
use twenty48_coach::{Coach, Lead, Level, Terms};
use twenty48_game::{Board, Direction, Seed, Size};
use twenty48_words::counted;

use self::answer::Answer;
use crate::{
    board_input::{self, Found},
    choice::PlayerOptions,
    failure::bad_input,
    options::{RulesOptions, level_names, note_unused_level},
    output::note,
};

/// A script that never reads standard error would stall if every line's note went there.
const MAX_NOTES: u64 = 20;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  twenty48 hint \"2 2 4 0/0 0 0 0/0 8 0 0/0 0 0 2\"
  twenty48 hint screenshot.png
  twenty48 hint 1120000003000001 --ai monte-carlo --simulations 100000 --json
  twenty48 hint a876345212000010 --level casual
  twenty48 hint --each boards.txt --time 5")]
pub struct Options {
    /// A board as text, a file that holds one or a game, a picture of one, or - for standard input
    #[arg(required_unless_present = "each", conflicts_with = "each")]
    board: Vec<String>,
    /// Answer a board a line from FILE, or from standard input if FILE is -
    #[arg(long, value_name = "FILE")]
    each: Option<PathBuf>,
    /// Whose chances to state [default: best]
    #[arg(long, value_parser = level_names())]
    level: Option<Level>,
    /// Seeds the AI's own randomness
    #[arg(long, default_value_t)]
    seed: Seed,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    player: PlayerOptions,
    #[command(flatten)]
    rules: RulesOptions,
}

pub fn run(options: &Options, instructions: InstructionSet) -> Result<()> {
    let adviser = Adviser::new(options.player.threads.machine(instructions)?);
    let mut answers = Answers { options, adviser: adviser.into(), coaches: HashMap::new() };
    if let Some(path) = &options.each {
        return answer_each(&mut answers, path);
    }
    let found = board_input::read_board(&options.board.join(" "), options.rules.size)?;
    let mut answer = answers.answer(found)?;
    answer.hint = answer.hint.with_risks(answer.coach);
    if options.player.names_exact() && !answer.hint.is_exact && !answer.hint.moves.is_empty() {
        note("note: no table in the cache covers this board for its goal, so the chances are not exact");
    }
    let text = if options.json { answer.json().to_string() } else { answer.report() };
    Ok(writeln!(io::stdout(), "{text}")?)
}

fn answer_each(answers: &mut Answers, path: &Path) -> Result<()> {
    let options = answers.options;
    let mut out = io::stdout().lock();
    let (mut bad_lines, mut noted_lines) = (0, 0);
    for (number, line) in (1u64..).zip(board_input::lines(path)?) {
        let line = line?;
        if line.trim().is_empty() {
            continue;
        }
        match Board::read(&line, options.rules.size) {
            Ok(reading) => {
                noted_lines += u64::from(reading.note.is_some());
                if let Some(assumed) = reading.note.as_ref().filter(|_| noted_lines <= MAX_NOTES) {
                    note(format_args!("note: line {number}: {assumed}"));
                }
                let line = if options.json {
                    answers.answer(reading.into())?.json().to_string()
                } else {
                    answers.line(&reading.board)?
                };
                writeln!(out, "{line}")?;
            }
            Err(error) => {
                bad_lines += 1;
                if options.json {
                    writeln!(out, "{}", json!({ "line": number, "error": error.to_string() }))?;
                } else {
                    writeln!(out, "error\tline {number}: {error}")?;
                }
                if !out.is_terminal() {
                    note(format_args!("line {number}: {error}"));
                }
            }
        }
    }
    if noted_lines > MAX_NOTES {
        note(format_args!("note: {} had notes; --json shows them all", counted(noted_lines, "line")));
    }
    if bad_lines == 0 {
        Ok(())
    } else {
        Err(bad_input(format!("{} held no board", counted(bad_lines, "line"))))
    }
}

struct Answers<'a> {
    options: &'a Options,
    adviser: Arc<Adviser>,
    /// For each size of board so far, so that weights are opened and notes are printed once.
    coaches: HashMap<Size, Coach>,
}

impl Answers<'_> {
    fn coach(&mut self, size: Size) -> Result<(&Coach, Lead)> {
        let Options { player, rules, level, .. } = self.options;
        let coach = match self.coaches.entry(size) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let recipe = player.coach_recipe(rules.rules(size)?, rules.goal, &self.adviser.machine)?;
                let terms = Terms { level: level.unwrap_or(Level::Best), goal: rules.goal };
                let coach = Coach::new(recipe, terms, self.adviser.clone());
                note_unused_level(*level, &coach);
                // The player is built now, so that this is not counted as thinking.
                self.adviser.lend(&coach.player, &|| false)?;
                new.insert(coach)
            }
        };
        let follows_player = player.is_given() && coach.level == Level::Best;
        Ok((coach, if follows_player { Lead::Player } else { Lead::Coach }))
    }

    fn answer(&mut self, found: Found) -> Result<Answer<'_>> {
        let (clock, seed) = (self.adviser.machine.clock, self.options.seed.get());
        let (coach, lead) = self.coach(found.board.size())?;
        let started = clock();
        let (hint, values) = coach.hint_with_values(&found.board, lead, seed, &|| false)?;
        Ok(Answer { found, coach, lead, hint, values, time: clock() - started })
    }

    fn line(&mut self, board: &Board) -> Result<String> {
        let seed = self.options.seed.get();
        let (coach, lead) = self.coach(board.size())?;
        let direction = coach.advise(board, lead, seed, &|| false)?;
        Ok(format!("{}\t{board}", direction.map_or("none", Direction::name)))
    }
}
