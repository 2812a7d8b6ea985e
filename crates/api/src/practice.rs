//! The requests of the Practice screen.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use twenty48_ai::{Offer, Stop};
use twenty48_coach::{Examiner, Grade, Reason};
use twenty48_game::{Direction, Seed, tile_value};
use twenty48_tables::{MAX_CACHED_TABLE_BYTES, Problem};

use crate::{
    Engine, Error,
    position::{Position, journeys},
    solving,
};

/// The table is held in memory, where a browser needs about three times its size to make it.
const MAX_TABLE_BYTES: u64 = if cfg!(target_family = "wasm") { 150_000_000 } else { MAX_CACHED_TABLE_BYTES };

/// Set each legal move against the best one.
#[derive(Deserialize, TS)]
pub(crate) struct Explain {
    position: Position,
    /// Best first.
    #[ts(type = "Direction[]")]
    ranking: Vec<Direction>,
}

#[derive(Serialize, TS)]
pub(crate) struct Explanation {
    #[ts(type = "Direction")]
    direction: Direction,
    /// The afterstate.
    cells: Vec<u8>,
    journeys: Vec<[usize; 2]>,
    /// What the move does well.
    merit: Reason,
    /// What it does that the best move does not.
    fault: Option<Reason>,
}

pub(crate) fn explain(Explain { position, ranking }: &Explain) -> Result<Vec<Explanation>, Error> {
    let game = position.game()?;
    let board = game.board();
    if ranking.len() > Direction::ALL.len() || ranking.iter().any(|&way| board.slide(way).is_none()) {
        return Err(Error::invalid("the moves do not fit the board"));
    }
    let explained = ranking.iter().zip(twenty48_coach::explain(board, game.rules().odds(), ranking));
    let explanation = |(&direction, (merit, fault))| {
        let cells = board.slide(direction)?.board.ranks().into();
        Some(Explanation { direction, cells, journeys: journeys(board, direction), merit, fault })
    };
    Ok(explained.filter_map(explanation).collect())
}

/// An endgame that this machine has solved, or can solve.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct EndgameFacts {
    table: String,
    /// The name of its formation, or else its drawing, or the size of its board.
    board: String,
    rows: usize,
    columns: usize,
    /// The cells of the large tiles.
    large: Vec<usize>,
    goal: u64,
    /// `None` if the table is there, or quick to make.
    offer: Option<Offer>,
}

pub(crate) fn endgames(engine: &Engine) -> Vec<EndgameFacts> {
    let facts = |problem: Problem| {
        let machine = engine.machine_for_practice(&problem);
        let offer = if machine.tables.has(&problem) || problem.is_quick() {
            None
        } else {
            Some(Offer::of(problem, &machine).ok().filter(|offer| offer.bytes <= MAX_TABLE_BYTES)?)
        };
        Some(EndgameFacts {
            table: problem.name(),
            board: problem.board_name(),
            rows: problem.size.rows(),
            columns: problem.size.columns(),
            large: (0..16)
                .filter(|&cell| problem.formation.is_some_and(|large| large.contains(cell)))
                .collect(),
            goal: tile_value(problem.goal?),
            offer,
        })
    };
    twenty48_coach::endgames(&engine.adviser.machine).into_iter().filter_map(facts).collect()
}

fn problem_named(table: &str) -> Result<Problem, Error> {
    Problem::named(table).ok_or_else(|| Error::invalid("there is no such endgame"))
}

/// Works on an endgame's table, and gives the share that is done.
pub(crate) fn prepare(table: String, engine: &Engine, abandoned: Stop) -> Result<f64, Error> {
    if !endgames(engine).iter().any(|endgame| endgame.table == table) {
        return Err(Error::invalid("that endgame cannot be solved here"));
    }
    let problem = problem_named(&table)?;
    solving::work_on(&problem, &engine.machine_for_practice(&problem), engine, abandoned)
}

fn examiner(table: &str, engine: &Engine) -> Result<Examiner, Error> {
    let problem = problem_named(table)?;
    Examiner::new(problem, &engine.machine_for_practice(&problem))
        .ok_or_else(|| Error::invalid("the endgame's table is gone: choose the endgame again"))
}

#[derive(Deserialize, TS)]
pub(crate) struct Deal {
    table: String,
    seed: u64,
}

pub(crate) fn deal(Deal { table, seed }: &Deal, engine: &Engine) -> Result<Position, Error> {
    let game = examiner(table, engine)?.start(Seed::new(*seed)?);
    game.as_ref().map(Position::of).ok_or_else(|| Error::invalid("the table has no board to start from"))
}

#[derive(Deserialize, TS)]
pub(crate) struct Examine {
    table: String,
    position: Position,
}

pub(crate) fn examine(Examine { table, position }: &Examine, engine: &Engine) -> Result<Vec<Grade>, Error> {
    let grades = examiner(table, engine)?.grades(position.game()?.board());
    grades.ok_or_else(|| Error::invalid("the table does not cover this board"))
}
