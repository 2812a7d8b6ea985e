//! The request for every board of a stretch of a game, so that the page can step through it by itself.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use twenty48_game::Direction;

use crate::{
    Error,
    position::{Position, Trail},
    steps,
};

#[derive(Deserialize, TS)]
pub(crate) struct Stretch {
    position: Position,
    steps: String,
}

#[derive(Serialize, TS)]
pub(crate) struct Boards {
    /// The board after each move, with `0` plus its rank for each cell.
    cells: String,
    scores: Vec<u64>,
    #[ts(type = "Direction[]")]
    directions: Vec<Direction>,
    end: Position,
}

pub(crate) fn boards(Stretch { position, steps }: &Stretch) -> Result<Boards, Error> {
    let mut trail = Trail::new(position.game()?);
    let (mut cells, mut scores, mut directions) = (String::new(), Vec::new(), Vec::new());
    for step in steps::decoded(steps)? {
        trail.replay(step)?;
        cells.extend(trail.game.board().ranks().iter().map(|rank| char::from(b'0' + rank)));
        scores.push(trail.game.score());
        directions.push(step.direction);
    }
    Ok(Boards { cells, scores, directions, end: Position::of(&trail.game) })
}
