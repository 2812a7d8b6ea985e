//! Moves as the page holds them: three characters each, which it stores and slices but never reads.
//!
//! Browsers keep these in saved games, so the encoding never changes. Each character is `0` plus six bits:
//! first the direction with the flags for the AI (4) and undo (8), then the spawn's cell, then its rank.

use twenty48_game::{Direction, Help, Spawn, Step};

use crate::Error;

const ZERO: u8 = b'0';
const AI: u8 = 4;
const UNDO: u8 = 8;

pub(crate) fn encode(Step { direction, spawn }: Step, help: Help, steps: &mut String) {
    let first = direction as u8 | if help.ai { AI } else { 0 } | if help.undo { UNDO } else { 0 };
    steps.extend([first, spawn.cell as u8, spawn.rank].map(|bits| char::from(ZERO + bits)));
}

pub(crate) fn decode(steps: &str) -> impl Iterator<Item = Result<(Step, Help), Error>> {
    steps.as_bytes().chunks(3).map(|step| match *step {
        [first @ b'0'..=b'?', cell @ b'0'..=b'o', rank @ b'1'..=b':'] => {
            let (first, spawn) = (first - ZERO, Spawn { cell: usize::from(cell - ZERO), rank: rank - ZERO });
            let help = Help { ai: first & AI != 0, undo: first & UNDO != 0 };
            Ok((Step { direction: Direction::ALL[usize::from(first % 4)], spawn }, help))
        }
        _ => Err(Error::invalid("a move is garbled")),
    })
}

/// Without their help.
pub(crate) fn decoded(steps: &str) -> Result<Vec<Step>, Error> {
    decode(steps).map(|step| Ok(step?.0)).collect()
}
