//! Keeps players between questions, since building one takes longer than most decisions.

use std::sync::{Mutex, MutexGuard};

use twenty48_game::{Board, Game};

use crate::{Allowance, Decision, Machine, Player, Recipe, SetupError, Stop, Turn, player_seed};

/// The idle players of this many recipes are kept: enough for autoplay, hints and a review's two judges.
const KEPT_RECIPES: usize = 6;

/// The recipe that was used last comes last.
type Idle = Vec<(Recipe, Vec<Box<dyn Player>>)>;

/// How every front end asks a player. Any number of threads may use one at once.
pub struct Adviser {
    pub machine: Machine,
    idle: Mutex<Idle>,
}

impl Adviser {
    pub fn new(machine: Machine) -> Self {
        Self { machine, idle: Mutex::default() }
    }

    /// An idle player of this recipe, or else a new one. Both building and thinking end early once `stop` is true.
    pub fn lend<'a>(&'a self, recipe: &'a Recipe, stop: Stop<'a>) -> Result<LentPlayer<'a>, SetupError> {
        let kept =
            self.idle().iter_mut().find(|(known, _)| known == recipe).and_then(|(_, players)| players.pop());
        let player = kept.map_or_else(|| recipe.build(&self.machine, stop), Ok)?;
        Ok(LentPlayer { adviser: self, recipe, stop, player: Some(player) })
    }

    fn idle(&self) -> MutexGuard<'_, Idle> {
        self.idle.lock().expect("no thread panics with the lock")
    }
}

/// It goes back to its [`Adviser`] when it is dropped.
pub struct LentPlayer<'a> {
    adviser: &'a Adviser,
    recipe: &'a Recipe,
    stop: Stop<'a>,
    player: Option<Box<dyn Player>>,
}

impl LentPlayer<'_> {
    /// `seed` is for the player's own randomness.
    pub fn decide(&mut self, board: &Board, seed: u64) -> Decision {
        let turn = Turn::new(board, seed)
            .timed(self.recipe.time.map(Allowance::at_most), self.adviser.machine.clock);
        self.player.as_mut().expect("it leaves only on drop").decide(&turn.until(self.stop))
    }

    /// With the seed that an arena would give it, so that it plays the same game everywhere.
    pub fn decide_in(&mut self, game: &Game) -> Decision {
        self.decide(game.board(), player_seed(game))
    }
}

impl Drop for LentPlayer<'_> {
    fn drop(&mut self) {
        let mut idle = self.adviser.idle();
        let known = idle.extract_if(.., |(known, _)| known == self.recipe).next();
        let (recipe, mut players) = known.unwrap_or_else(|| (self.recipe.clone(), Vec::new()));
        players.extend(self.player.take());
        if idle.len() == KEPT_RECIPES {
            idle.remove(0);
        }
        idle.push((recipe, players));
    }
}
