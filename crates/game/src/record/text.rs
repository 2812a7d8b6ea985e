//! The record format. docs/formats.md describes it for other programs.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Help, Record, RecordError, Variation};
use crate::{
    Board, Direction, Game, Rules, Seed, Size, Spawn, Step, parse_tile,
    text::{excerpt, lines},
    tile_value,
};

const FORMAT: &str = "twenty48-record";
/// The second adds times and variations. A record without them is written as the first, which more programs read.
const VERSIONS: [u64; 2] = [1, 2];
const VARIATION: &str = "variation";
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

/// A way to add a move that has been read.
type Push<'a> = &'a mut dyn FnMut(&mut Record, Step, Help) -> Result<(), RecordError>;

/// A new tile as a record has it: `b3 2`.
struct Written(Spawn, Size);

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Spawn { cell, rank }, columns) = (self.0, self.1.columns());
        write!(f, "{}{} {}", char::from(b'a' + (cell % columns) as u8), cell / columns + 1, tile_value(rank))
    }
}

impl Record {
    /// Reads a record's text as far as it is sound. If a move is not, it gives the moves before, and the fault.
    pub fn parse_until_fault(text: &str) -> Result<(Self, Option<RecordError>), RecordError> {
        Self::parse_with(text, &mut Self::push)
    }

    /// Reads a record in which every new tile must also be the one that its seed deals. `see` is shown the board before
    /// each move.
    pub fn parse_seeded(text: &str, see: &mut dyn FnMut(&Board)) -> Result<Self, RecordError> {
        let (record, fault) = Self::parse_with(text, &mut |record, step, help| {
            see(record.end.board());
            record.push_dealt(step, help)
        })?;
        record
            .seed()
            .ok_or_else(|| RecordError("it has no seed, so its new tiles cannot be checked".into()))?;
        fault.map_or(Ok(record), Err)
    }

    fn push_dealt(&mut self, step: Step, help: Help) -> Result<(), RecordError> {
        let draw = self.end.seed().draw_after(self.end.moves());
        self.push(step, help)?;
        let slid = self.end.board().without(step.spawn.cell);
        match self.end.rules().odds().pick(&slid, draw) {
            Some(dealt) if dealt != step.spawn => {
                let [dealt, written] = [dealt, step.spawn].map(|spawn| Written(spawn, slid.size()));
                Err(RecordError(format!("the seed deals {dealt}, not {written}")))
            }
            _ => Ok(()),
        }
    }

    fn parse_with(text: &str, push: Push) -> Result<(Self, Option<RecordError>), RecordError> {
        if text.len() > Self::MAX_BYTES {
            return Err(RecordError(format!("a record is at most {} MiB", Self::MAX_BYTES >> 20)));
        }
        // Words are split far faster at ASCII's spaces alone.
        let is_odd_space = |letter: char| letter.is_whitespace() && !letter.is_ascii();
        let text = if text.is_ascii() { text } else { &text.replace(is_odd_space, " ") };
        let mut lines = (1..).zip(lines(text).map(str::trim_ascii)).filter(|(_, line)| !line.is_empty());
        let (_, header) = lines.next().ok_or_else(|| RecordError("the record is empty".into()))?;
        let mut record = Self::from_header(header).map_err(RecordError::from_cause)?;
        let mut variations = Vec::new();
        let fault = lines.find_map(|(line_number, line): (u64, _)| {
            let (place, read) = match line.split_at_checked(VARIATION.len()) {
                Some((word, rest)) if word.eq_ignore_ascii_case(VARIATION) => (
                    None,
                    parse_variation(rest, record.start.rules().size()).map(|found| variations.push(found)),
                ),
                _ => (Some(record.end.moves() + 1), record.push_line(line, push)),
            };
            let error = read.err()?;
            let place = place.map(|number| format!(", move {number}")).unwrap_or_default();
            Some(RecordError(format!("line {line_number}{place}: {error}")))
        });
        let fault = fault.or(record.set_variations(variations).err());
        Ok((record, fault))
    }

    fn push_line(&mut self, line: &str, push: Push) -> Result<(), RecordError> {
        let mut words = line.split_ascii_whitespace().peekable();
        let step = parse_step(&mut words, line, self.start.rules().size())?;
        let time = words.next_if(|word| word.starts_with(|first: char| first.is_ascii_digit()));
        let milliseconds = time.map(|word| {
            let number = word.to_ascii_lowercase().strip_suffix("ms").and_then(|digits| digits.parse().ok());
            number.ok_or_else(|| RecordError(format!("{} is not a time like \"350ms\"", excerpt(word))))
        });
        let milliseconds = milliseconds.transpose()?;
        push(self, step, parse_help(words)?)?;
        self.time_last_move(milliseconds);
        Ok(())
    }

    fn from_header(line: &str) -> Result<Self, Box<dyn std::error::Error>> {
        if line.len() > MAX_HEADER_BYTES || !line.contains(FORMAT) {
            return Err("this is not a twenty48 game record".into());
        }
        let damaged = |error| format!("the record's first line is damaged: {error}");
        let Signature { format, version } = serde_json::from_str(line).map_err(damaged)?;
        if format != FORMAT || !VERSIONS.contains(&version) {
            let found = format!("version {version} of {}", excerpt(&format));
            return Err(format!("this is {found}; this release reads versions 1 and 2 of {FORMAT:?}").into());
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
            version: VERSIONS[usize::from(!self.milliseconds.is_empty() || !self.variations.is_empty())],
            size: rules.size().to_string(),
            spawn: rules.odds().to_string(),
            goal: tile_value(rules.goal_rank()),
            seed: self.seed().map(Seed::get),
            board: self.start.board().rows(),
            score: self.start.score(),
            help: help_words(self.help).map(String::from).collect(),
        };
        writeln!(f, "{}", serde_json::to_string(&header).map_err(|_| fmt::Error)?)?;
        let write_step = |f: &mut fmt::Formatter<'_>, Step { direction, spawn }| {
            write!(f, "{} {}", LETTERS[direction as usize], Written(spawn, rules.size()))
        };
        for (index, (step, help)) in self.steps().enumerate() {
            write_step(f, step)?;
            if let Some(Some(time)) = self.milliseconds.get(index) {
                write!(f, " {time}ms")?;
            }
            help_words(help).try_for_each(|word| write!(f, " {word}"))?;
            writeln!(f)?;
        }
        for Variation { from, steps } in &self.variations {
            write!(f, "{VARIATION} {from}")?;
            steps.iter().try_for_each(|&step| write!(f, " ").and_then(|()| write_step(f, step)))?;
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

fn parse_variation(text: &str, size: Size) -> Result<Variation, RecordError> {
    let mut words = text.split_ascii_whitespace().peekable();
    let from = words.next().and_then(|number| number.parse().ok());
    let from =
        from.ok_or_else(|| RecordError("a variation begins with the number of moves before it".into()))?;
    let steps =
        std::iter::from_fn(|| words.peek().is_some().then(|| parse_step(&mut words, text.trim(), size)));
    Ok(Variation { from, steps: steps.collect::<Result<_, _>>()? })
}

/// It takes three of the `line`'s words.
fn parse_step<'a>(
    words: &mut impl Iterator<Item = &'a str>,
    line: &str,
    size: Size,
) -> Result<Step, RecordError> {
    let malformed = || RecordError(format!("{} is not a move like \"L b3 2\"", excerpt(line)));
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
    Ok(Step { direction: Direction::ALL[direction], spawn })
}
