//! The players that the options name: built-in ones, the levels' and other programs.

use std::time::Duration;

use anyhow::Result;
use twenty48_ai::{Machine, Recipe};
use twenty48_arena::{Arena, Entrant};
use twenty48_coach::Level;
use twenty48_game::SpawnOdds;

use crate::{
    choice::PlayerOptions,
    engine::{CommandLine, Engine},
    failure::bad_input,
    options::{level_names, within},
    output::note,
};

#[derive(clap::Args)]
pub struct FieldOptions {
    /// A program that reads a board a line and answers each with a move, as `hint --each -` does; may be repeated
    #[arg(long, value_name = "CMD")]
    engine: Vec<CommandLine>,
    /// The player of one of the coach's levels; may be a list
    #[arg(long, value_parser = level_names(), value_delimiter = ',')]
    level: Vec<Level>,
    /// The longest that an engine may take over one move; its first includes its start
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = within(0.001..=1e6), requires = "engine")]
    timeout: f64,
    #[command(flatten)]
    pub player: PlayerOptions,
}

pub enum Player<'a> {
    BuiltIn(Box<Recipe>),
    Engine(&'a CommandLine),
}

impl FieldOptions {
    /// `goal` is the rank of a tile that the user gave as the goal.
    pub fn players(
        &self,
        arena: &Arena,
        goal: Option<u8>,
        machine: &Machine,
    ) -> Result<Vec<(Entrant, Player<'_>)>> {
        let mut players = Vec::<(Entrant, _)>::new();
        let mut enter = |entrant: Entrant, player| {
            if players.iter().any(|(known, _)| known.key() == entrant.key()) {
                note(format_args!("note: the same {} is there twice, and plays once", entrant.ai));
            } else {
                players.push((entrant, player));
            }
        };
        let mut recipes = Vec::new();
        for level in &self.level {
            if *level != Level::Best && *arena.rules.odds() != SpawnOdds::default() {
                note(format_args!("note: {level} has learnt to play with the usual new tiles only"));
            }
            recipes.push(level.recipe(arena.rules, machine).map_err(bad_input)?);
        }
        if (self.engine.is_empty() && self.level.is_empty()) || self.player.is_given() {
            recipes.extend(self.player.recipes(arena.rules, goal, machine)?);
        }
        for recipe in recipes {
            enter(Entrant::built_in(arena, &recipe), Player::BuiltIn(recipe.into()));
        }
        for command in &self.engine {
            enter(
                Entrant::guest(arena, "engine", &command.text).map_err(bad_input)?,
                Player::Engine(command),
            );
        }
        Ok(players)
    }

    pub fn start(&self, command: &CommandLine) -> Result<Engine> {
        Engine::start(command, Duration::from_secs_f64(self.timeout))
    }
}
