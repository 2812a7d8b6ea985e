//! A whole game, with the times of its moves and the variations that were tried.

mod text;

use std::fmt;

use serde::Serialize;

use crate::{Board, Direction, Game, Rules, Seed, Spawn, Step, tile_value};

/// Why a record cannot be read or extended. The message names the line and the move where there is one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RecordError(String);

/// What helped the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Help {
    /// An AI chose the move, or showed its opinion.
    pub ai: bool,
    /// Another move was taken back first.
    pub undo: bool,
}

/// A whole game: where it started, and each move with its spawn. Every move in it is legal.
///
/// As text it is a line of JSON and then a line a move, so a file can be appended to.
///
/// ```
/// use twenty48_game::{Direction, Game, Help, Record, Rules, Seed};
///
/// let mut game = Game::new(Rules::default(), Seed::new(7)?);
/// let mut record = Record::new(game)?;
/// record.push(game.play(Direction::Up).expect("legal for this seed"), Help::default())?;
/// assert_eq!(record.to_string().parse::<Record>()?.end(), &game);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    start: Game,
    seeded: bool,
    help: Help,
    moves: Vec<Move>,
    end: Game,
    milliseconds: Vec<Option<u32>>,
    variations: Vec<Variation>,
}

/// Moves that were tried in place of the game's own. Those that begin alike make a tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    /// The number of the game's moves that come before it.
    pub from: u64,
    /// Its own moves.
    pub steps: Vec<Step>,
}

/// The first time that a game had a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Split {
    /// The tile's value.
    pub tile: u64,
    /// The move that made it, counted from 1.
    #[serde(rename = "move")]
    pub number: u64,
    /// Since the game began, if every move up to it has a time.
    pub milliseconds: Option<u64>,
}

/// Five bytes a move, where a [`Step`] with its help would take 32.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Move {
    direction: Direction,
    cell: u8,
    rank: u8,
    help: Help,
}

/// A variation's start is replayed from no further back than this.
const LANDMARK_MOVES: usize = 64;

impl Move {
    fn step(&self) -> Step {
        Step { direction: self.direction, spawn: Spawn { cell: self.cell.into(), rank: self.rank } }
    }
}

impl Record {
    /// The most moves that a record holds.
    pub const MAX_MOVES: u64 = 2_000_000;
    /// The most moves that a record's variations hold between them.
    pub const MAX_VARIATION_MOVES: usize = 100_000;
    /// The most variations.
    pub const MAX_VARIATIONS: usize = 2000;
    /// The longest text that is read as a record, which [`Self::MAX_MOVES`] moves always fit in.
    pub const MAX_BYTES: usize = 80 << 20;
    /// A record starts with tiles of at most 2^40. Even 64 of them merge into a tile that [`Board`]
    /// accepts, for fewer than 2^52 points.
    pub const MAX_START_RANK: u8 = 40;
    const MAX_START_SCORE: u64 = 1 << 52;

    /// An empty record of a game in which no move has been made yet.
    pub fn new(start: Game) -> Result<Self, RecordError> {
        if start.moves() != 0 {
            return Err(RecordError("a record starts before the first move".into()));
        }
        if start.board().max_rank() > Self::MAX_START_RANK || start.score() > Self::MAX_START_SCORE {
            return Err(RecordError(
                "a game starts with tiles of at most 2^40 and at most 2^52 points".into(),
            ));
        }
        let (moves, milliseconds, variations) = Default::default();
        Ok(Self { start, seeded: true, help: Help::default(), moves, end: start, milliseconds, variations })
    }

    /// An empty record of a game whose spawns come from elsewhere. Its [`Game`]s have the seed 0.
    pub fn unseeded(rules: Rules, board: Board, score: u64) -> Result<Self, RecordError> {
        let start = Game::resume(rules, Seed::default(), board, score, 0).map_err(RecordError::from_cause)?;
        Ok(Self { seeded: false, ..Self::new(start)? })
    }

    /// The game before its first move.
    pub const fn start(&self) -> &Game {
        &self.start
    }

    /// The game after its last move.
    pub const fn end(&self) -> &Game {
        &self.end
    }

    /// The seed, if the game has one.
    pub fn seed(&self) -> Option<Seed> {
        self.seeded.then_some(self.start.seed())
    }

    /// Each move, with what helped it.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = (Step, Help)> + '_ {
        self.moves.iter().map(|made| (made.step(), made.help))
    }

    /// What helped anywhere in the game.
    pub const fn help(&self) -> Help {
        self.help
    }

    /// Notes help that no move shows, such as an AI's move that was taken back.
    pub fn add_help(&mut self, help: Help) {
        self.help = Help { ai: self.help.ai || help.ai, undo: self.help.undo || help.undo };
    }

    /// Appends a move, unless it breaks the rules or the record is full.
    pub fn push(&mut self, step: Step, help: Help) -> Result<(), RecordError> {
        if self.end.moves() == Self::MAX_MOVES {
            return Err(RecordError(format!("a record holds at most {} moves", Self::MAX_MOVES)));
        }
        self.end.replay(step).map_err(RecordError::from_cause)?;
        let Step { direction, spawn } = step;
        self.moves.push(Move { direction, cell: spawn.cell as u8, rank: spawn.rank, help });
        self.add_help(help);
        Ok(())
    }

    /// What each move took, up to the last for which that is known.
    pub fn milliseconds(&self) -> &[Option<u32>] {
        &self.milliseconds
    }

    /// Notes what the last move took, if that is known.
    pub fn time_last_move(&mut self, milliseconds: Option<u32>) {
        if let Some(earlier) = self.moves.len().checked_sub(1).filter(|_| milliseconds.is_some()) {
            self.milliseconds.resize(earlier, None);
            self.milliseconds.push(milliseconds);
        }
    }

    /// One for each move that raised the largest tile.
    pub fn splits(&self) -> Vec<Split> {
        let (mut game, mut elapsed, mut splits) = (self.start, Some(0), Vec::new());
        for (index, (step, _)) in self.steps().enumerate() {
            let largest = game.board().max_rank();
            game.replay(step).expect("a record's moves are legal");
            let time = self.milliseconds.get(index).copied().flatten();
            elapsed = elapsed.zip(time).map(|(elapsed, time)| elapsed + u64::from(time));
            if game.board().max_rank() > largest {
                splits.push(Split {
                    tile: tile_value(game.board().max_rank()),
                    number: game.moves(),
                    milliseconds: elapsed,
                });
            }
        }
        splits
    }

    /// In the order in which they were given.
    pub fn variations(&self) -> &[Variation] {
        &self.variations
    }

    /// Replaces the variations, unless one of them breaks the rules.
    pub fn set_variations(&mut self, mut variations: Vec<Variation>) -> Result<(), RecordError> {
        variations.retain(|variation| !variation.steps.is_empty());
        if variations.iter().map(|variation| variation.steps.len()).sum::<usize>() > Self::MAX_VARIATION_MOVES
        {
            return Err(RecordError(format!("variations hold at most {} moves", Self::MAX_VARIATION_MOVES)));
        }
        if variations.len() > Self::MAX_VARIATIONS {
            return Err(RecordError(format!("a record has at most {} variations", Self::MAX_VARIATIONS)));
        }
        let replayed = |mut game: Game, moves: &[Move]| {
            moves.iter().for_each(|made| game.replay(made.step()).expect("a record's moves are legal"));
            game
        };
        let mut landmarks = vec![self.start];
        for &Variation { from, ref steps } in &variations {
            let fault =
                |cause: &dyn fmt::Display| RecordError(format!("the variation after move {from}: {cause}"));
            let before = self.moves.get(..usize::try_from(from).unwrap_or(usize::MAX));
            let (stretches, rest) =
                before.ok_or_else(|| fault(&"the game is shorter than that"))?.as_chunks::<LANDMARK_MOVES>();
            while let Some(stretch) = stretches.get(landmarks.len() - 1) {
                landmarks.push(replayed(landmarks[landmarks.len() - 1], stretch));
            }
            let mut tried = replayed(landmarks[stretches.len()], rest);
            steps.iter().try_for_each(|&step| tried.replay(step)).map_err(|error| fault(&error))?;
        }
        self.variations = variations;
        Ok(())
    }
}

impl RecordError {
    fn from_cause(cause: impl fmt::Display) -> Self {
        Self(cause.to_string())
    }
}
