//! The requests that need an AI.

use std::{sync::OnceLock, time::Duration};

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use twenty48_ai::{
    Choice, Decision, LentPlayer, Machine, MoveValue, Note, Offer, Recipe, Share, Sharing, Stop, Unit,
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
    /// One engine may have a network that another lacks, and their notes must not mix.
    fn has_stand_in(&self, recipe: &Recipe) -> bool {
        recipe.kind.name != self.player
    }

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
    sharing: Option<&Sharing>,
    job: impl FnOnce(LentPlayer) -> T,
) -> Result<T, Error> {
    let (_seat, clock) = (engine.take_seat()?, engine.adviser.machine.clock);
    // Building the player does not count as thinking.
    let deadline = OnceLock::new();
    let stop = || abandoned() || deadline.get().is_some_and(|&deadline| clock() >= deadline);
    let mut player = engine.adviser.lend(recipe, &stop)?;
    player.sharing = sharing;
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
        let (unit, is_exact, goal) =
            (recipe.scale_of(&decision).unit(), decision.exact.is_some(), decision.goal().map(tile_value));
        let choice = decision.best();
        let Decision { mut moves, depth, simulations, cut_short, simulated_moves, fault, .. } = decision;
        moves.retain(|rated| !rated.value.is_nan());
        Self {
            choice,
            fault,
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
    let decision = with_player(engine, &recipe, abandoned, None, |mut player| player.decide_in(&game))?;
    Ok(Thought::new(decision, recipe, &engine.adviser.machine))
}

/// Do one share of a decision's work.
#[derive(Deserialize, TS)]
pub(crate) struct Assist {
    think: Think,
    share: Share,
}

pub(crate) fn assist(
    Assist { think, share }: Assist,
    engine: &Engine,
    abandoned: Stop,
) -> Result<Vec<Note>, Error> {
    let sharing = sharing_of(share)?;
    let (game, recipe) = think.check(engine)?;
    if think.has_stand_in(&recipe) {
        return Ok(Vec::new());
    }
    work_on(sharing, &game, &recipe, engine, abandoned)
}

fn sharing_of(share: Share) -> Result<Sharing, Error> {
    if share.index >= share.count {
        return Err(Error::invalid("there is no such share"));
    }
    Ok(Sharing::of(share))
}

fn work_on(
    sharing: Sharing,
    game: &Game,
    recipe: &Recipe,
    engine: &Engine,
    abandoned: Stop,
) -> Result<Vec<Note>, Error> {
    with_player(engine, recipe, abandoned, Some(&sharing), |mut player| player.decide_in(game))?;
    Ok(sharing.into_notes())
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
    #[ts(as = "Option<Vec<Note>>", optional)]
    notes: Vec<Note>,
    /// After a move from notes, this share of the next decision is done at once, which saves a request.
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
    next_notes: Option<Vec<Note>>,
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
    let joining = (!request.notes.is_empty() && !request.think.has_stand_in(&recipe))
        .then(|| Sharing::joining(request.notes));
    let (decision, can_go_on) = with_player(engine, &recipe, abandoned, joining.as_ref(), |mut player| {
        let mut help = Help { ai: true, undo: request.after_undo };
        loop {
            let decision = player.decide_in(&trail.game);
            let can_go_on = decision.best().is_some_and(|direction| trail.play(direction, help))
                && trail.game.moves() < last_move
                && request.stop_at_rank.is_none_or(|rank| trail.game.board().max_rank() < rank)
                && clock() < until
                && !abandoned()
                && !trail.game.board().is_dead();
            if !can_go_on || joining.is_some() {
                return (decision, can_go_on);
            }
            help.undo = false;
        }
    })?;
    let next_share = request.next_share.filter(|_| can_go_on && joining.is_some());
    let next_notes = next_share
        .map(|share| work_on(sharing_of(share)?, &trail.game, &recipe, engine, abandoned))
        .transpose()?;
    let thought = Thought::new(decision, recipe, &engine.adviser.machine);
    Ok(Played { advance: trail.finish(), thought, next_notes })
}
