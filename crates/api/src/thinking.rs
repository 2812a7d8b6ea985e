//! The requests that need an AI.

use std::{sync::OnceLock, time::Duration};

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use twenty48_ai::{Choice, Decision, LentPlayer, Machine, MoveValue, Offer, Recipe, Stop, Unit};
use twenty48_game::{Game, Help, Record, tile_value};

use crate::{
    Engine, Error,
    position::{Advance, Position, Trail},
};

pub(crate) const MAX_THINKING: Duration = Duration::from_secs(10);
/// Bounds a reply's size, and how far the page must replay to take a move back.
const MAX_MOVES_PER_REPLY: u64 = 25_000;

#[derive(Deserialize, TS)]
pub(crate) struct Think {
    pub position: Position,
    player: String,
    pub settings: Vec<(String, f64)>,
}

impl Think {
    pub fn check(&self, engine: &Engine) -> Result<(Game, Recipe), Error> {
        let choice = Choice { settings: self.settings.clone(), ..Choice::of(&self.player, &[]) };
        let game = self.position.game()?;
        Ok((game, choice.recipe(*game.rules(), &engine.adviser.machine)?))
    }
}

/// Runs `job` with a player that stops at the limit on thinking.
pub(crate) fn with_player<T>(
    engine: &Engine,
    recipe: &Recipe,
    abandoned: Stop,
    job: impl FnOnce(LentPlayer) -> T,
) -> Result<T, Error> {
    let (_seat, clock) = (engine.take_seat()?, engine.adviser.machine.clock);
    // Building the player does not count as thinking.
    let deadline = OnceLock::new();
    let stop = || abandoned() || deadline.get().is_some_and(|&deadline| clock() >= deadline);
    let player = engine.adviser.lend(recipe, &stop)?;
    deadline.get_or_init(|| clock() + MAX_THINKING);
    Ok(job(player))
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Thought {
    /// The legal ones, best first.
    moves: Vec<MoveValue>,
    unit: Unit,
    depth: Option<u32>,
    simulations: Option<u64>,
    cut_short: bool,
    simulated_moves: u64,
    /// What the user should know about the player.
    note: Option<String>,
    /// For the table that a stand-in lacks.
    offer: Option<Offer>,
    is_exact: bool,
    /// The tile whose chances the values are, if they are.
    goal: Option<u64>,
}

impl Thought {
    fn new(decision: Decision, recipe: Recipe, machine: &Machine) -> Self {
        let (unit, is_exact, goal) =
            (recipe.scale_of(&decision).unit(), decision.exact.is_some(), decision.goal().map(tile_value));
        let Decision { moves, depth, simulations, cut_short, simulated_moves, .. } = decision;
        Self {
            moves,
            unit,
            is_exact,
            goal,
            offer: Offer::awaited_by(&recipe, machine),
            depth,
            simulations,
            cut_short,
            simulated_moves,
            note: recipe.note,
        }
    }
}

pub(crate) fn think(request: Think, engine: &Engine, abandoned: Stop) -> Result<Thought, Error> {
    let (game, recipe) = request.check(engine)?;
    let decision = with_player(engine, &recipe, abandoned, |mut player| player.decide_in(&game))?;
    Ok(Thought::new(decision, recipe, &engine.adviser.machine))
}

/// Play until any of the limits is met, but at least one move.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Play {
    think: Think,
    max_moves: u64,
    milliseconds: u32,
    stop_at_rank: Option<u8>,
    after_undo: bool,
}

#[derive(Serialize, TS)]
pub(crate) struct Played {
    advance: Advance,
    /// About the last move made.
    thought: Thought,
}

pub(crate) fn play(request: Play, engine: &Engine, abandoned: Stop) -> Result<Played, Error> {
    let ((game, recipe), clock) = (request.think.check(engine)?, engine.adviser.machine.clock);
    if game.moves() >= Record::MAX_MOVES {
        return Err(Error::invalid(format!("a game holds at most {} moves", Record::MAX_MOVES)));
    }
    let last_move = (game.moves() + request.max_moves.min(MAX_MOVES_PER_REPLY)).min(Record::MAX_MOVES);
    // Well short of the thinking limit, so that only a single long decision is ever cut.
    let until = clock() + Duration::from_millis(request.milliseconds.into()).min(MAX_THINKING / 10);
    let mut trail = Trail::new(game);
    let decision = with_player(engine, &recipe, abandoned, |mut player| {
        let (mut decision, mut help) = (player.decide_in(&game), Help { ai: true, undo: request.after_undo });
        while decision.best().is_some_and(|direction| trail.play(direction, help))
            && trail.game.moves() < last_move
            && request.stop_at_rank.is_none_or(|rank| trail.game.board().max_rank() < rank)
            && clock() < until
            && !abandoned()
            && !trail.game.board().is_dead()
        {
            (decision, help.undo) = (player.decide_in(&trail.game), false);
        }
        decision
    })?;
    Ok(Played { advance: trail.finish(), thought: Thought::new(decision, recipe, &engine.adviser.machine) })
}
