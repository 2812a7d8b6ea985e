//! The games that andstatus/game2048 shares: a header, then an object for each move and for each new tile.

use serde::{Deserialize, de::DeserializeOwned};
use twenty48_game::{Board, Direction, Size};

use super::imported::{ImportError, Imported, damaged, record_from, spawn_at, with_starting_tile};

/// Version 1 may hold its plies in the header, under this key.
const PLIES_KEY: &str = "\"playersMoves\"";
/// For the header or one ply, which takes many times its length in memory. Real ones are a few KiB.
const MAX_VALUE_BYTES: usize = 8 << 20;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Header {
    final_board: Position,
}

#[derive(Deserialize)]
struct Position {
    pieces: Vec<u8>,
    #[serde(default)]
    score: u64,
}

#[derive(Deserialize)]
struct Ply {
    #[serde(alias = "moveEnum")]
    ply: Option<String>,
    moves: Vec<PieceMove>,
    /// The game's clock.
    seconds: Option<f64>,
}

#[derive(Deserialize)]
struct PieceMove {
    #[serde(rename = "move", alias = "moveName")]
    kind: String,
    first: Option<Piece>,
    board: Option<Position>,
}

#[derive(Deserialize)]
struct Piece {
    piece: u8,
    square: Square,
}

#[derive(Deserialize)]
struct Square {
    x: usize,
    y: usize,
}

impl Position {
    fn board(&self) -> Result<Board, String> {
        let side = self.pieces.len().isqrt();
        let size = Size::new(side, side).map_err(|error| error.to_string())?;
        Board::from_ranks(size, &self.pieces).map_err(|error| error.to_string())
    }
}

pub(super) fn read(text: &str) -> Result<Imported, ImportError> {
    let (last, mut plies) = split_header(text).map_err(|cause| damaged(format!("its header: {cause}")))?;
    let mut replay = Replay { start: Board::empty(last.size()), game: None, slide: None, clock: None };
    let mut read_plies = || {
        loop {
            plies = plies.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
            if plies.is_empty() || plies.starts_with(']') {
                return replay.slide.map_or(Ok(()), |_| Err("the file ends before its new tile".into()));
            }
            replay.apply(&take(&mut plies)?)?;
        }
    };
    let ending = read_plies();
    let mut game = match (replay.game, &ending) {
        (Some(game), _) => game,
        (None, Err(cause)) => return Err(damaged(format!("the start of the game: {cause}"))),
        (None, Ok(())) if replay.start.max_rank() == 0 => {
            return Err(damaged("it has a header, but no moves"));
        }
        (None, Ok(())) => Imported::starting_with(record_from(replay.start, 0)?),
    };
    if ending.is_ok() && *game.record.end().board() != last {
        let moves = game.record.end().moves();
        game.note =
            Some(format!("its moves stop after move {moves}, short of the final board in its header"));
    }
    Ok(game.ending(ending))
}

/// The final board, and the text from the first ply on. Plies are read one by one, so a cut loses only the last.
fn split_header(text: &str) -> Result<(Board, &str), String> {
    let (header, plies): (Header, _) = match text.split_once(PLIES_KEY) {
        Some((header, rest)) => {
            let closed = format!("{}}}", header.trim_end().trim_end_matches(','));
            (take(&mut closed.as_str())?, rest.split_once('[').map_or("", |(_, plies)| plies))
        }
        None => {
            let mut rest = text;
            (take(&mut rest)?, rest)
        }
    };
    Ok((header.final_board.board()?, plies))
}

/// Takes one JSON value off the front of `text`.
fn take<T: DeserializeOwned>(text: &mut &str) -> Result<T, String> {
    let within_limit = &text.as_bytes()[..text.len().min(MAX_VALUE_BYTES)];
    let mut values = serde_json::Deserializer::from_slice(within_limit).into_iter();
    match values.next() {
        Some(Ok(value)) => {
            *text = &text[values.byte_offset()..];
            Ok(value)
        }
        Some(Err(error)) if !error.is_eof() => {
            // Its line and column count from this value, not from the start of the file.
            let cause = error.to_string();
            Err(cause.split(" at line ").next().unwrap_or_default().chars().take(100).collect())
        }
        _ if text.len() > MAX_VALUE_BYTES => Err(format!("it is longer than {} MiB", MAX_VALUE_BYTES >> 20)),
        _ => Err("the file is cut short in the middle of it".into()),
    }
}

struct Replay {
    /// The tiles placed before the first move.
    start: Board,
    game: Option<Imported>,
    /// A move that waits for its new tile, and the milliseconds that it took.
    slide: Option<(Direction, Option<u32>)>,
    /// At the last ply, in seconds.
    clock: Option<f64>,
}

impl Replay {
    fn apply(&mut self, ply: &Ply) -> Result<(), String> {
        let seconds =
            std::mem::replace(&mut self.clock, ply.seconds).zip(ply.seconds).map(|(then, now)| now - then);
        let time = seconds.filter(|&seconds| seconds >= 0.0).map(|seconds| (seconds * 1000.0) as u32);
        if let Some(direction) =
            Direction::ALL.into_iter().find(|known| ply.ply.as_deref() == Some(known.name()))
        {
            if self.game.is_none() {
                self.begin(self.start, 0)?;
            }
            return self
                .slide
                .replace((direction, time))
                .map_or(Ok(()), |_| Err("no new tile follows it".into()));
        }
        ply.moves.iter().try_for_each(|change| match (change.kind.as_str(), &change.first, &change.board) {
            ("place", Some(piece), _) => self.place(piece),
            ("load", _, Some(position)) => self.load(position),
            _ => Err("it is neither a move, a new tile nor a loaded board".into()),
        })
    }

    fn place(&mut self, Piece { piece, square }: &Piece) -> Result<(), String> {
        let spawn = spawn_at(self.start.size(), square.y, square.x, *piece)?;
        match &mut self.game {
            Some(game) => {
                let (direction, time) = self.slide.take().ok_or("a tile appears without a move")?;
                game.push(direction, spawn, time)
            }
            None => with_starting_tile(&self.start, spawn).map(|board| self.start = board),
        }
    }

    /// A record cannot jump, so the game starts anew from a board that it is not at.
    fn load(&mut self, position: &Position) -> Result<(), String> {
        let (board, end) = (position.board()?, self.game.as_ref().map(|game| *game.record.end()));
        self.slide = None;
        if board.max_rank() == 0 {
            (self.start, self.game) = (board, None);
        } else if end.is_none_or(|end| *end.board() != board) {
            let game = self.begin(board, position.score)?;
            game.note = end.filter(|end| end.moves() > 0).map(|end| {
                format!(
                    "another board was loaded after move {}, so the game is taken from there",
                    end.moves()
                )
            });
        }
        Ok(())
    }

    fn begin(&mut self, board: Board, score: u64) -> Result<&mut Imported, String> {
        let record = record_from(board, score).map_err(|error| error.to_string())?;
        self.start = board;
        Ok(self.game.insert(Imported::starting_with(record)))
    }
}
