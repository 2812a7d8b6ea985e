//! What the other threads tell the game's loop.

use ratatui::crossterm::event;
use twenty48_ai::{Recipe, SetupError};
use twenty48_coach::Hint;
use twenty48_game::Step;

pub enum Event {
    Terminal(event::Event),
    /// A signal, or the terminal is gone.
    Stop,
    Thought(Reply),
    ThinkerFailed,
    /// In percent.
    Solving(u8),
    /// With what to tell the player.
    SolverEnded(String),
    TableDamaged(String),
}

pub struct Reply {
    pub job: u64,
    pub thought: Result<Thought, SetupError>,
    /// Who thought it.
    pub recipe: Option<Box<Recipe>>,
}

pub enum Thought {
    Hint(Hint),
    Played {
        steps: Vec<Step>,
        /// On a guest's last move: its values, and what the coach says.
        opinion: Vec<String>,
        /// Why a guest gave no further move.
        fault: Option<String>,
    },
}
