//! The record format. docs/formats.md describes it for other programs.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    Board, Direction, Game, Rules, Seed, Size, Spawn, Step, parse_tile,
    text::{excerpt, lines},
    tile_value,
};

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
}

/// Five bytes a move, where a [`Step`] with its help would take 32.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Move {
    direction: Direction,
    cell: u8,
    rank: u8,
    help: Help,
}

const FORMAT: &str = "twenty48-record";
const VERSION: u64 = 1;
const MAX_HEADER_BYTES: usize = 64 * 1024;

#[derive(Deserialize)]
struct Signature {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
    size: String,
    spawn: String,
    goal: u64,
    seed: Option<u64>,
    board: Vec<Vec<u64>>,
    score: u64,
    #[serde(default)]
    help: Vec<String>,
}

impl Record {
    /// The most moves that a record holds.
    pub const MAX_MOVES: u64 = 2_000_000;
    /// The longest text that is read as a record, which [`Self::MAX_MOVES`] moves always fit in.
    pub const MAX_BYTES: usize = 64 << 20;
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
        Ok(Self { start, seeded: true, help: Help::default(), moves: Vec::new(), end: start })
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
        self.moves.iter().map(|&Move { direction, cell, rank, help }| {
            (Step { direction, spawn: Spawn { cell: cell.into(), rank } }, help)
        })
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

    /// Reads a record's text as far as it is sound. If a move is not, it gives the moves before, and the fault.
    pub fn parse_until_fault(text: &str) -> Result<(Self, Option<RecordError>), RecordError> {
        if text.len() > Self::MAX_BYTES {
            return Err(RecordError(format!("a record is at most {} MiB", Self::MAX_BYTES >> 20)));
        }
        let mut lines = (1..).zip(lines(text).map(str::trim)).filter(|(_, line)| !line.is_empty());
        let (_, header) = lines.next().ok_or_else(|| RecordError("the record is empty".into()))?;
        let mut record = Self::from_header(header).map_err(RecordError::from_cause)?;
        let fault = lines.find_map(|(line_number, line): (u64, _)| {
            let move_number = record.end.moves() + 1;
            let pushed = parse_move(line, record.start.rules().size())
                .and_then(|(step, help)| record.push(step, help));
            pushed.err().map(|error| RecordError(format!("line {line_number}, move {move_number}: {error}")))
        });
        Ok((record, fault))
    }

    fn from_header(line: &str) -> Result<Self, Box<dyn std::error::Error>> {
        if line.len() > MAX_HEADER_BYTES || !line.contains(FORMAT) {
            return Err("this is not a twenty48 game record".into());
        }
        let damaged = |error| format!("the record's first line is damaged: {error}");
        let Signature { format, version } = serde_json::from_str(line).map_err(damaged)?;
        if format != FORMAT || version != VERSION {
            let found = format!("version {version} of {}", excerpt(&format));
            return Err(format!("this is {found}; this release reads version {VERSION} of {FORMAT:?}").into());
        }
        let header: Header = serde_json::from_str(line).map_err(damaged)?;
        let rules = Rules::new(header.size.parse()?, header.spawn.parse()?)
            .with_goal(parse_tile(&header.goal.to_string())?)?;
        let board = Board::from_rows(&header.board)?;
        let mut record = match header.seed {
            Some(seed) => Self::new(Game::resume(rules, Seed::new(seed)?, board, header.score, 0)?)?,
            None => Self::unseeded(rules, board, header.score)?,
        };
        record.add_help(parse_help(header.help.iter().map(String::as_str))?);
        Ok(record)
    }
}

impl RecordError {
    fn from_cause(cause: impl fmt::Display) -> Self {
        Self(cause.to_string())
    }
}

impl FromStr for Record {
    type Err = RecordError;

    fn from_str(text: &str) -> Result<Self, RecordError> {
        let (record, fault) = Self::parse_until_fault(text)?;
        fault.map_or(Ok(record), Err)
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = self.start.rules();
        let header = Header {
            format: FORMAT.into(),
            version: VERSION,
            size: rules.size().to_string(),
            spawn: rules.odds().to_string(),
            goal: tile_value(rules.goal_rank()),
            seed: self.seed().map(Seed::get),
            board: self.start.board().rows(),
            score: self.start.score(),
            help: help_words(self.help).map(String::from).collect(),
        };
        writeln!(f, "{}", serde_json::to_string(&header).map_err(|_| fmt::Error)?)?;
        let columns = rules.size().columns() as u8;
        for &Move { direction, cell, rank, help } in &self.moves {
            let (column, row) = (char::from(b'a' + cell % columns), cell / columns + 1);
            write!(f, "{} {column}{row} {}", LETTERS[direction as usize], tile_value(rank))?;
            help_words(help).try_for_each(|word| write!(f, " {word}"))?;
            writeln!(f)?;
        }
        Ok(())
    }
}

const LETTERS: [&str; 4] = ["U", "R", "D", "L"];

fn help_words(help: Help) -> impl Iterator<Item = &'static str> {
    [help.ai.then_some("ai"), help.undo.then_some("undo")].into_iter().flatten()
}

fn parse_help<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<Help, RecordError> {
    words.try_fold(Help::default(), |help, word| match word {
        _ if word.eq_ignore_ascii_case("ai") => Ok(Help { ai: true, ..help }),
        _ if word.eq_ignore_ascii_case("undo") => Ok(Help { undo: true, ..help }),
        _ => Err(RecordError(format!("{} is neither \"ai\" nor \"undo\"", excerpt(word)))),
    })
}

fn parse_move(line: &str, size: Size) -> Result<(Step, Help), RecordError> {
    let malformed = || RecordError(format!("{} is not a move like \"L b3 2\"", excerpt(line)));
    let mut words = line.split_whitespace();
    let (Some(letter), Some(cell), Some(tile)) = (words.next(), words.next(), words.next()) else {
        return Err(malformed());
    };
    let direction =
        LETTERS.iter().position(|known| known.eq_ignore_ascii_case(letter)).ok_or_else(malformed)?;
    let &[column @ (b'a'..=b'z' | b'A'..=b'Z'), row @ b'1'..=b'9'] = cell.as_bytes() else {
        return Err(malformed());
    };
    let (row, column) = (usize::from(row - b'1'), usize::from(column.to_ascii_lowercase() - b'a'));
    if row >= size.rows() || column >= size.columns() {
        return Err(RecordError(format!("a {size} board has no cell {cell}")));
    }
    let rank = parse_tile(tile).map_err(RecordError::from_cause)?;
    let spawn = Spawn { cell: row * size.columns() + column, rank };
    Ok((Step { direction: Direction::ALL[direction], spawn }, parse_help(words)?))
}
