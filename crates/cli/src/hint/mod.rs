//! `twenty48 hint`.

mod answer;

use std::{
    collections::{HashMap, hash_map::Entry},
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::Result;
use serde_json::json;
use twenty48_ai::{Adviser, InstructionSet, Oracle, Recipe};
use twenty48_game::{Board, Reading, Seed, Size};

use self::answer::Answer;
use crate::{
    board_input,
    choice::PlayerOptions,
    failure::bad_input,
    options::RulesOptions,
    output::{counted, note},
};

/// A script that never reads standard error would stall if every line's note went there.
const MAX_NOTES: u64 = 20;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  twenty48 hint \"2 2 4 0/0 0 0 0/0 8 0 0/0 0 0 2\"
  twenty48 hint 1120000003000001 --ai monte-carlo --simulations 100000 --json
  twenty48 hint --each boards.txt --time 5")]
pub struct Options {
    /// A board as text, a file that holds one or a game, or - for standard input
    #[arg(required_unless_present = "each", conflicts_with = "each")]
    board: Vec<String>,
    /// Answer a board a line from FILE, or from standard input if FILE is -
    #[arg(long, value_name = "FILE")]
    each: Option<PathBuf>,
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
    let mut answers = Answers { options, adviser, recipes: HashMap::new() };
    if let Some(path) = &options.each {
        return answer_each(&mut answers, path);
    }
    let reading = board_input::read_board(&options.board.join(" "), options.rules.size)?;
    let answer = answers.answer(reading)?;
    if answer.decision.exact.is_none() && answer.decision.best().is_some() {
        let is_endgame_wanted = options.rules.goal.is_some() && answer.board.size() == Size::CLASSIC;
        if answer.recipe.fallback.is_some() || (is_endgame_wanted && answer.chances.is_none()) {
            let cause = if answer.decision.guided.is_some() { "no table in the cache" } else { "no table" };
            note(format_args!("note: {cause} covers this board, so the values are not exact"));
        } else if let Some(problem) = answer.missing_table() {
            note(format_args!(
                "note: the network misjudges this formation; `{}` makes its hints exact",
                problem.command()
            ));
        }
    }
    let hint = answer.explain();
    let text = if options.json { answer.explained_json(&hint).to_string() } else { answer.report(&hint) };
    Ok(writeln!(io::stdout(), "{text}")?)
}

fn answer_each(answers: &mut Answers, path: &Path) -> Result<()> {
    let options = answers.options;
    let mut out = io::stdout().lock();
    let (mut bad_lines, mut noted_lines) = (0, 0);
    for (number, line) in (1u64..).zip(board_input::Lines::open(path)?) {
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
                let answer = answers.answer(reading)?;
                writeln!(out, "{}", if options.json { answer.json().to_string() } else { answer.line() })?;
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
    adviser: Adviser,
    /// The player and the tables of chances for each size of board so far, so that weights are opened and notes are printed once.
    recipes: HashMap<Size, (Recipe, Option<Oracle>)>,
}

impl Answers<'_> {
    fn answer(&mut self, Reading { board, note, .. }: Reading) -> Result<Answer> {
        let (Options { player, rules, seed, .. }, machine) = (self.options, &self.adviser.machine);
        let (recipe, oracle) = match self.recipes.entry(board.size()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let (goal, rules) = (rules.goal, rules.rules(board.size())?);
                let recipe = player.coach_recipe(rules, goal, machine)?;
                new.insert((recipe, Oracle::of_chances(&rules, goal, machine)))
            }
        };
        let (mut player, started) = (self.adviser.lend(recipe, &|| false)?, (machine.clock)());
        let decision = player.decide(&board, seed.get());
        let time = (machine.clock)() - started;
        let chances = decision.goal().map(|_| decision.clone()).or_else(|| oracle.as_ref()?.rate(&board));
        Ok(Answer { board, note, recipe: recipe.clone(), decision, chances, time })
    }
}
