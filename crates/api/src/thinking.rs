//! The requests that need an AI.

use std::{sync::OnceLock, time::Duration};

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use twenty48_ai::{
    Choice, Decision, IfMissing, LentPlayer, Machine, MoveValue, Offer, Part, Recipe, Share, Stop, Turn,
    Unit, join_parts, play_share, player_seed,
};
use twenty48_game::{Direction, Game, Help, Record, tile_value};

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
        Ok((game, choice.recipe_or(IfMissing::StandIn, *game.rules(), &engine.adviser.machine)?))
    }
}

/// Runs `job` with a player that stops at the limit on thinking.
pub(crate) fn with_player<T>(
    engine: &Engine,
    recipe: &Recipe,
    abandoned: Stop,
    job: impl FnOnce(LentPlayer) -> T,
) -> Result<T, Error> {
    let _seat = engine.take_seat()?;
    let clock = engine.adviser.machine.clock;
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
    #[ts(type = "Direction | null")]
    choice: Option<Direction>,
    /// The legal ones that have a value, best first.
    moves: Vec<MoveValue>,
    /// Why a guest gave no move.
    fault: Option<String>,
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
        Self {
            choice: decision.best(),
            moves: decision.moves.iter().copied().filter(|rated| !rated.value.is_nan()).collect(),
            unit: recipe.scale_of(&decision).unit(),
            depth: decision.depth,
            simulations: decision.simulations,
            cut_short: decision.cut_short,
            simulated_moves: decision.simulated_moves,
            note: recipe.note(),
            offer: Offer::awaited_by(&recipe, machine),
            is_exact: decision.exact.is_some(),
            goal: decision.goal().map(tile_value),
            fault: decision.fault,
        }
    }
}

pub(crate) fn think(request: Think, engine: &Engine, abandoned: Stop) -> Result<Thought, Error> {
    let (game, recipe) = request.check(engine)?;
    let decision = with_player(engine, &recipe, abandoned, |mut player| player.decide_in(&game))?;
    Ok(Thought::new(decision, recipe, &engine.adviser.machine))
}

/// Play one share of a decision's rollouts.
#[derive(Deserialize, TS)]
pub(crate) struct Assist {
    think: Think,
    share: Share,
}

pub(crate) fn assist(
    Assist { think, share }: Assist,
    engine: &Engine,
    abandoned: Stop,
) -> Result<Vec<Part>, Error> {
    let (game, recipe) = think.check(engine)?;
    work_on(share, &game, &recipe, engine, abandoned)
}

fn work_on(
    share: Share,
    game: &Game,
    recipe: &Recipe,
    engine: &Engine,
    abandoned: Stop,
) -> Result<Vec<Part>, Error> {
    if share.index >= share.count {
        return Err(Error::invalid("there is no such share"));
    }
    let _seat = engine.take_seat()?;
    let stop = engine.stop_after(MAX_THINKING, abandoned);
    let turn = Turn::new(game.board(), player_seed(game)).until(&stop);
    Ok(play_share(recipe, &engine.adviser.machine, &turn, share))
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
    /// What other engines have worked out for the first move, which is then the only one.
    #[serde(default)]
    #[ts(as = "Option<Vec<Part>>", optional)]
    parts: Vec<Part>,
    /// After a move from parts, this share of the next decision is done at once, which saves a request.
    #[ts(optional)]
    next_share: Option<Share>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Played {
    advance: Advance,
    /// About the last move made.
    thought: Thought,
    /// Those of the next share, unless a limit is met.
    next_parts: Option<Vec<Part>>,
}

pub(crate) fn play(request: Play, engine: &Engine, abandoned: Stop) -> Result<Played, Error> {
    let (game, recipe) = request.think.check(engine)?;
    let clock = engine.adviser.machine.clock;
    if game.moves() >= Record::MAX_MOVES {
        return Err(Error::invalid(format!("a game holds at most {} moves", Record::MAX_MOVES)));
    }
    let last_move = (game.moves() + request.max_moves.min(MAX_MOVES_PER_REPLY)).min(Record::MAX_MOVES);
    // Well short of the thinking limit, so that only a single long decision is ever cut.
    let until = clock() + Duration::from_millis(request.milliseconds.into()).min(MAX_THINKING / 10);
    let mut trail = Trail::new(game);
    let is_shared = !request.parts.is_empty();
    let join = || join_parts(&recipe, game.board(), &request.parts);
    let mut joined =
        is_shared.then(|| join().ok_or(Error::invalid("the parts do not fit the move"))).transpose()?;
    let (decision, can_go_on) = with_player(engine, &recipe, abandoned, |mut player| {
        let mut help = Help { ai: true, undo: request.after_undo };
        loop {
            let decision = joined.take().unwrap_or_else(|| player.decide_in(&trail.game));
            let can_go_on = decision.best().is_some_and(|direction| trail.play(direction, help))
                && trail.game.moves() < last_move
                && request.stop_at_rank.is_none_or(|rank| trail.game.board().max_rank() < rank)
                && clock() < until
                && !abandoned()
                && !trail.game.board().is_dead();
            if !can_go_on || is_shared {
                return (decision, can_go_on);
            }
            help.undo = false;
        }
    })?;
    let next_share = request.next_share.filter(|_| can_go_on && is_shared);
    let next_parts =
        next_share.map(|share| work_on(share, &trail.game, &recipe, engine, abandoned)).transpose()?;
    let thought = Thought::new(decision, recipe, &engine.adviser.machine);
    Ok(Played { advance: trail.finish(), thought, next_parts })
}
