//! The options that choose a player. `arena` takes lists, and plays every combination.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Mutex,
};

use anyhow::Result;
use clap::{
    Args,
    builder::{PossibleValue, PossibleValuesParser},
};
use twenty48_ai::{Choice, IfMissing, Machine, Needs, PLAYERS, PlayerKind, Recipe, Weights};
use twenty48_game::{Rules, Size, tile_value};
use twenty48_network::Stages;
use twenty48_train::{EMBEDDED, open_network_for};

use crate::{failure::bad_input, options::Threads, output::note};

const MAX_CHOICES: usize = 256;

#[derive(Args)]
#[command(next_help_heading = "AI")]
pub struct PlayerOptions {
    /// The player [default: the strongest that fits the rules]
    #[arg(long, value_name = "NAME", value_parser = player_names(), value_delimiter = ',')]
    ai: Vec<String>,
    /// Monte Carlo games for each legal move
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_delimiter = ',', value_parser = parse_budget)]
    simulations: Vec<f64>,
    /// The most own moves looked ahead; 1 values each move's result with no spawn
    #[arg(long, value_name = "D", allow_negative_numbers = true, value_delimiter = ',', value_parser = parse_budget)]
    depth: Vec<f64>,
    /// Thinking time instead of those two: in hint a cap, in arena the mean per move
    #[arg(long, value_name = "MS", value_parser = parse_time, allow_negative_numbers = true, value_delimiter = ',')]
    #[arg(conflicts_with_all = ["simulations", "depth"])]
    time: Vec<f64>,
    /// Any setting that `twenty48 players --all` lists; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_setting)]
    set: Vec<(String, Vec<f64>)>,
    /// A network other than the embedded one: a file or checkpoint from `twenty48 train`, TDL2048's .w, or the word embedded
    #[arg(long, value_name = "FILE")]
    weights: Vec<PathBuf>,
    /// Where each later weight set of a TDL2048 network starts, as in 16384,24576
    #[arg(long, value_name = "TILES", requires = "weights")]
    stages: Option<Stages>,
    #[command(flatten)]
    pub threads: Threads,
    /// The files of `weights`, once they are open.
    #[arg(skip)]
    opened: Mutex<HashMap<PathBuf, Weights>>,
}

/// Whether it pays to copy weights into a faster layout.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Brief,
    Long,
}

impl PlayerOptions {
    pub fn is_given(&self) -> bool {
        !(self.ai.is_empty() && self.time.is_empty() && self.weights.is_empty())
            || self.budgets().chain(self.settings()).next().is_some()
    }

    /// The size to play on, unless one is given: that which the weights were trained for.
    pub fn size(&self) -> Result<Size> {
        let file = self.weights.iter().find(|path| *path != Path::new(EMBEDDED));
        file.map_or(Ok(Size::CLASSIC), |path| Ok(self.open(path, Size::CLASSIC)?.size()))
    }

    fn open(&self, path: &Path, size: Size) -> Result<Weights> {
        let mut opened = self.opened.lock().expect("no thread panics with the lock");
        if let Some(weights) = opened.get(path).filter(|weights| weights.plays(size)) {
            return Ok(weights.clone());
        }
        let weights = open_network_for(size, path, self.stages.as_ref())?;
        opened.insert(path.into(), weights.clone());
        Ok(weights)
    }

    pub fn names_exact(&self) -> bool {
        self.ai == ["exact"]
    }

    /// For `play`, which offers a table that is slow to make.
    pub fn recipe_at_once(&self, rules: Rules, machine: &Machine) -> Result<Recipe> {
        only(self.choices(rules, Use::Brief)?)?
            .recipe_or(IfMissing::StandIn, rules, machine)
            .map_err(bad_input)
    }

    /// For `hint`. `goal` is the rank of a tile whose chances the user asked for.
    pub fn coach_recipe(&self, rules: Rules, goal: Option<u8>, machine: &Machine) -> Result<Recipe> {
        let mut choice = only(self.choices(rules, Use::Brief)?)?;
        if rules.size() == Size::CLASSIC {
            play_for(goal, &mut choice);
        }
        let recipe = self.recipe(&choice, IfMissing::StandIn, rules, machine)?;
        note_caveat(&recipe);
        Ok(recipe)
    }

    /// For `arena`. `goal` is the rank of a tile that the user gave as the goal.
    pub fn recipes(&self, rules: Rules, goal: Option<u8>, machine: &Machine) -> Result<Vec<Recipe>> {
        let mut recipes = Vec::new();
        for mut choice in self.choices(rules, Use::Long)? {
            play_for(goal.filter(|_| !self.ai.is_empty()), &mut choice);
            recipes.push(self.recipe(&choice, IfMissing::StandInForSlowTables, rules, machine)?);
        }
        recipes.iter().filter(|recipe| recipe.note().is_some()).take(1).for_each(note_caveat);
        Ok(recipes)
    }

    /// Only a player that the user named is waited for.
    fn recipe(
        &self,
        choice: &Choice,
        unless_named: IfMissing,
        rules: Rules,
        machine: &Machine,
    ) -> Result<Recipe> {
        let if_missing = if self.ai.is_empty() { unless_named } else { IfMissing::Make(&|| false) };
        choice.recipe_or(if_missing, rules, machine).map_err(bad_input)
    }

    fn choices(&self, rules: Rules, usage: Use) -> Result<Vec<Choice>> {
        let kinds = self.kinds(rules)?;
        self.note_unused_options(&kinds);
        let each = kinds.iter().map(|kind| self.combinations(kind, &kinds, rules, usage));
        Ok(each.collect::<Result<Vec<_>>>()?.concat())
    }

    fn budgets(&self) -> impl Iterator<Item = (&str, &Vec<f64>)> {
        [("depth", &self.depth), ("simulations", &self.simulations)]
            .into_iter()
            .filter(|(_, values)| !values.is_empty())
    }

    fn settings(&self) -> impl Iterator<Item = (&str, &Vec<f64>)> {
        self.set.iter().map(|(name, values)| (name.as_str(), values))
    }

    /// The players named, or else the default one for these options.
    fn kinds(&self, rules: Rules) -> Result<Vec<&'static PlayerKind>> {
        if !self.ai.is_empty() {
            return self.ai.iter().map(|name| PlayerKind::named(name).map_err(bad_input)).collect();
        }
        if !self.weights.is_empty() {
            return Ok(PLAYERS.iter().filter(|kind| kind.needs == Needs::Network).take(1).collect());
        }
        let settings = self.budgets().chain(self.settings()).map(|(name, _)| (name.into(), 0.0)).collect();
        Ok(vec![Choice { settings, ..Choice::default() }.kind(rules.size())?])
    }

    /// An option that no chosen player uses gets a note, not an error, so a script can give all players the same ones.
    fn note_unused_options(&self, kinds: &[&PlayerKind]) {
        let names = kinds.iter().map(|kind| kind.name).collect::<Vec<_>>().join(" or ");
        let unused = self
            .budgets()
            .map(|(name, _)| name)
            .filter(|name| !kinds.iter().any(|kind| kind.has_setting(name)));
        let has_no_network =
            !self.weights.is_empty() && !kinds.iter().any(|kind| kind.needs == Needs::Network);
        for option in unused.chain(has_no_network.then_some("weights")) {
            note(format_args!("note: --{option} means nothing to {names}"));
        }
    }

    fn combinations(
        &self,
        kind: &PlayerKind,
        kinds: &[&PlayerKind],
        rules: Rules,
        usage: Use,
    ) -> Result<Vec<Choice>> {
        let open = |path: &PathBuf| {
            let network = self.open(path, rules.size())?;
            let faster =
                network.tuples().filter(|_| usage == Use::Long).and_then(|tuples| tuples.rearranged());
            Ok((path.display().to_string(), faster.map_or(network, |faster| Weights::Tuples(faster.into()))))
        };
        let weights: Vec<_> =
            self.weights.iter().filter(|_| kind.needs == Needs::Network).map(open).collect::<Result<_>>()?;
        let mut choices = vec![Choice::of(kind.name, &[])];
        vary(&mut choices, &weights, |choice, weights| choice.weights = Some(weights))?;
        vary(&mut choices, &self.time, |choice, time| choice.time_ms = Some(time))?;
        // A setting that no player has goes to all of them, to be refused by name.
        let is_for_another =
            |name| !kind.has_setting(name) && kinds.iter().any(|kind| kind.has_setting(name));
        let settings = self.settings().filter(|&(name, _)| !is_for_another(name));
        for (name, values) in settings.chain(self.budgets().filter(|(name, _)| kind.has_setting(name))) {
            vary(&mut choices, values, |choice, value| choice.settings.push((name.into(), value)))?;
        }
        Ok(choices)
    }
}

fn only(choices: Vec<Choice>) -> Result<Choice> {
    let only: Result<[_; 1], _> = choices.try_into();
    only.map(|[choice]| choice).map_err(|_| bad_input("only arena and exam take several players or budgets"))
}

/// Gives the goal to a player that has such a setting, unless that is set already.
fn play_for(goal: Option<u8>, choice: &mut Choice) {
    let kind = choice.ai.as_ref().and_then(|name| PlayerKind::named(name).ok());
    if let Some(goal) = goal.filter(|_| kind.is_some_and(|kind| kind.has_setting("goal"))) {
        choice.settings.insert(0, ("goal".into(), tile_value(goal) as f64));
    }
}

pub fn note_caveat(recipe: &Recipe) {
    let remedy = recipe.awaited().map(|problem| format!(". `{}` makes the table", problem.command()));
    if let Some(text) = recipe.note() {
        note(format_args!("note: {text}{}", remedy.unwrap_or_default()));
    }
}

/// Replaces each choice with one for each of `values`, if there are any.
fn vary<T: Clone>(choices: &mut Vec<Choice>, values: &[T], set: impl Fn(&mut Choice, T)) -> Result<()> {
    if choices.len() * values.len() > MAX_CHOICES {
        return Err(bad_input(format!("those lists make more than {MAX_CHOICES} combinations")));
    }
    *choices = choices.iter().flat_map(|choice| vec![choice.clone(); values.len().max(1)]).collect();
    choices.iter_mut().zip(values.iter().cycle()).for_each(|(choice, value)| set(choice, value.clone()));
    Ok(())
}

fn player_names() -> PossibleValuesParser {
    PossibleValuesParser::new(PLAYERS.iter().map(|kind| PossibleValue::new(kind.name).help(kind.summary)))
}

fn parse_budget(text: &str) -> Result<f64, &'static str> {
    if text.starts_with("00") {
        return Err("a comma separates budgets: write 10000, not 10,000");
    }
    text.trim().parse().map_err(|_| "give a number")
}

fn parse_time(text: &str) -> Result<f64, &'static str> {
    let milliseconds = text.trim().parse().ok().filter(|time| Choice::MILLISECONDS.contains(time));
    milliseconds
        .ok_or("give a number of milliseconds from 0.001 to 3600000, with a point before any fraction")
}

fn parse_setting(text: &str) -> Result<(String, Vec<f64>), &'static str> {
    let (name, values) = text.split_once('=').ok_or("give a name and a number, as in depth=3")?;
    Ok((name.trim().into(), values.split(',').map(parse_budget).collect::<Result<_, _>>()?))
}
