//! The result of an import, and what the readers of all formats build it with.

use std::fmt::Display;

use twenty48_game::{Board, Direction, Help, Record, Rules, Size, Spawn, SpawnOdds, Step};

/// andstatus/game2048 takes some 550 bytes a move, and its players report games of 120,000 moves.
pub const MAX_BYTES: usize = 256 << 20;

/// Why nothing could be read.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("a game is at most {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("it is empty")]
    Empty,
    #[error(
        "it is not a twenty48 record, a replay of 2048verse or 2048EndgameTablebase, a game shared by andstatus/game2048 or the original \
         game's saved state"
    )]
    Unknown,
    #[error("{0}")]
    Damaged(String),
}

#[derive(Debug)]
pub struct Imported {
    pub record: Record,
    /// Why the rest could not be read, if the record is only the part before it. It names the move.
    pub fault: Option<String>,
    /// What the user may not expect.
    pub note: Option<String>,
}

pub(super) fn damaged(cause: impl Display) -> ImportError {
    ImportError::Damaged(cause.to_string())
}

/// The other programs all play with the original's odds, and none writes a seed.
pub(super) fn record_from(board: Board, score: u64) -> Result<Record, ImportError> {
    Record::unseeded(Rules::new(board.size(), SpawnOdds::default()), board, score).map_err(damaged)
}

pub(super) fn spawn_at(size: Size, row: usize, column: usize, rank: u8) -> Result<Spawn, String> {
    if row >= size.rows() || column >= size.columns() {
        return Err(format!("the new tile is outside the {size} board"));
    }
    Ok(Spawn { cell: row * size.columns() + column, rank })
}

pub(super) fn with_starting_tile(board: &Board, spawn: Spawn) -> Result<Board, String> {
    board.with_spawn(spawn).ok_or_else(|| "a starting tile is no tile, or lies on another".into())
}

impl Imported {
    pub(super) fn starting_with(record: Record) -> Self {
        Self { record, fault: None, note: None }
    }

    pub(super) fn push(
        &mut self,
        direction: Direction,
        spawn: Spawn,
        milliseconds: Option<u32>,
    ) -> Result<(), String> {
        self.record.push(Step { direction, spawn }, Help::default()).map_err(|error| error.to_string())?;
        self.record.time_last_move(milliseconds);
        Ok(())
    }

    /// A fault belongs to the move after the last good one.
    pub(super) fn ending(self, ending: Result<(), String>) -> Self {
        let number = self.record.end().moves() + 1;
        Self { fault: ending.err().map(|cause| format!("move {number}: {cause}")), ..self }
    }
}

/// Without the Markdown code block that it was copied from a chat in, or empty lines at its start.
pub(super) fn unwrapped(text: &str) -> &str {
    let block = text.trim().strip_prefix("```").and_then(|block| block.strip_suffix("```"));
    let code = block.map(|block| block.split_once(['\n', '\r']).map_or(block, |(_language, code)| code));
    code.unwrap_or(text).trim_start_matches(['\u{feff}', '\r', '\n'])
}
