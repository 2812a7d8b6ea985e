//! The replays of 2048verse: three characters a move, or one in the old form.

use twenty48_game::{Board, Direction, Size, Spawn};

use super::imported::{ImportError, Imported, damaged, record_from, spawn_at, unwrapped, with_starting_tile};

/// A move, its new tile, and the milliseconds that it took.
type Entry = Result<(Direction, Spawn, Option<u32>), String>;

const MAX_MODE_BYTES: usize = 256;
/// With no header, only this many legal moves show that a text is a replay.
const CONVINCING_MOVES: u64 = 12;
/// The old form's codes from 95 up: the bytes 0x80 to 0xa0 of code page 850.
const OLD_LETTERS: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá";

/// The alphabet has accented letters, which some programs write as one byte each. `text` is the `file` as decoded.
pub(super) fn read(text: &str, file: &[u8]) -> Result<Imported, ImportError> {
    let as_bytes = text.contains(char::REPLACEMENT_CHARACTER).then(|| encoding_rs::mem::decode_latin1(file));
    furthest([text].into_iter().chain(as_bytes.as_deref()).map(|text| read_text(unwrapped(text))))
}

/// In an old replay a space is a move.
fn read_text(untrimmed: &str) -> Result<Imported, ImportError> {
    let text = untrimmed.trim_start();
    if let Some(rest) = text.strip_prefix("replay") {
        return read_old(rest);
    }
    match current_header(text) {
        Some((size, body)) => read_current(size.parse().map_err(damaged)?, body),
        _ => read_any_of([(Size::CLASSIC, untrimmed)])
            .ok()
            .filter(|game| game.record.end().moves() >= CONVINCING_MOVES)
            .ok_or(ImportError::Unknown),
    }
}

pub(super) fn has_header(text: &str) -> bool {
    text.starts_with("replay") || current_header(text).is_some()
}

/// The size and the moves of a replay such as `4x4-1_00000g`.
fn current_header(text: &str) -> Option<(&str, &str)> {
    let (header, body) = text.split_once('_').filter(|(header, _)| header.len() <= MAX_MODE_BYTES)?;
    Some((header.split_once('-')?.0, body)).filter(|(size, _)| is_size(size))
}

fn is_size(text: &str) -> bool {
    text.split_once('x')
        .is_some_and(|(rows, columns)| [rows, columns].iter().all(|side| side.parse::<u8>().is_ok()))
}

fn read_current(size: Size, body: &str) -> Result<Imported, ImportError> {
    let mut digits = body.chars().filter(|c| !c.is_whitespace()).map(current_digit).peekable();
    let entry = |digits: &mut dyn Iterator<Item = Result<usize, String>>| {
        let mut bits = 0;
        for _ in 0..3 {
            bits = bits << 7 | digits.next().ok_or("the replay is cut short in the middle of it")??;
        }
        let direction = [Direction::Up, Direction::Down, Direction::Left, Direction::Right][bits & 3];
        let spawn = spawn_at(size, bits >> 7 & 7, bits >> 4 & 7, 1 + (bits >> 2 & 3) as u8)?;
        Ok((direction, spawn, milliseconds(bits >> 10 & 7, (bits >> 13) as u32)))
    };
    replay(size, std::iter::from_fn(|| digits.peek().is_some().then(|| entry(&mut digits))))
}

/// Each band of times has 256 steps. The last step of all means that the time is not known.
fn milliseconds(band: usize, steps: u32) -> Option<u32> {
    const STARTS: [u32; 8] = [0, 256, 1024, 4096, 16_384, 65_536, 266_734, 1_053_166];
    const STEPS: [u32; 8] = [1, 3, 12, 48, 192, 768, 3072, 12_288];
    ((band, steps) != (7, 255)).then(|| STARTS[band] + STEPS[band] * steps)
}

fn current_digit(character: char) -> Result<usize, String> {
    let from = |first: char, value: usize| Ok(character as usize - first as usize + value);
    match character {
        '0'..='9' => from('0', 0),
        'a'..='z' => from('a', 10),
        'A'..='Z' => from('A', 36),
        'À'..='ÿ' => from('À', 62),
        '¤' => Ok(126),
        '¾' => Ok(127),
        _ => Err(foreign(character)),
    }
}

fn foreign(character: char) -> String {
    format!("{character:?} is no character of a replay; saving it in another encoding may have spoilt it")
}

/// `rest` follows the word "replay". Whatever may end the header may also be the first tile, so each reading is tried.
fn read_old(rest: &str) -> Result<Imported, ImportError> {
    let after_mark = rest.strip_prefix(['_', ':']);
    let sized = after_mark.and_then(|rest| rest.split_at_checked(3)).filter(|(size, _)| is_size(size));
    let sized = sized.and_then(|(size, body)| Some((size.parse().ok()?, body)));
    read_any_of(
        sized.into_iter().chain(after_mark.into_iter().chain([rest]).map(|body| (Size::CLASSIC, body))),
    )
}

fn read_any_of<'a>(old_bodies: impl IntoIterator<Item = (Size, &'a str)>) -> Result<Imported, ImportError> {
    furthest(old_bodies.into_iter().flat_map(|(size, body)| {
        [false, true].into_iter().map(move |is_code_page| replay(size, old_entries(size, body, is_code_page)))
    }))
}

/// Of the ways to read a replay, the first without a fault, or else the first that gets furthest.
fn furthest(readings: impl Iterator<Item = Result<Imported, ImportError>>) -> Result<Imported, ImportError> {
    let progress = |reading: &Result<Imported, _>| {
        reading.as_ref().ok().map(|game| game.fault.as_ref().map_or(u64::MAX, |_| game.record.end().moves()))
    };
    let best = readings.reduce(|best, other| if progress(&other) > progress(&best) { other } else { best });
    best.unwrap_or(Err(ImportError::Unknown))
}

/// `is_code_page` says that the file held the bytes of code page 850, which were read as Latin-1.
fn old_entries(size: Size, body: &str, is_code_page: bool) -> impl Iterator<Item = Entry> {
    // A space is a move, except on a line of its own.
    let lines = body
        .split(['\n', '\r'])
        .enumerate()
        .filter(|(number, line)| *number == 0 || !line.trim_ascii().is_empty());
    lines.flat_map(|(_, line)| line.chars()).map(move |character| {
        let letter = |letter| OLD_LETTERS.chars().position(|known| known == letter).map(|place| 95 + place);
        let code = match character {
            ' '..='~' => Some(character as usize - 0x20),
            '\u{80}'..='\u{a0}' if is_code_page => Some(character as usize - 0x80 + 95),
            // Windows-1252 has it here.
            '\u{83}' => letter('ƒ'),
            _ => letter(character),
        };
        let code = code.ok_or_else(|| foreign(character))?;
        Ok((
            Direction::ALL[code >> 5],
            spawn_at(size, code & 3, code >> 2 & 3, 1 + (code >> 4 & 1) as u8)?,
            None,
        ))
    })
}

/// The first two entries only place the starting tiles.
fn replay(size: Size, mut entries: impl Iterator<Item = Entry>) -> Result<Imported, ImportError> {
    let mut board = Board::empty(size);
    for _ in 0..2 {
        let entry = entries.next().ok_or_else(|| damaged("the replay ends before its two starting tiles"))?;
        board = entry
            .and_then(|(_, spawn, _)| with_starting_tile(&board, spawn))
            .map_err(|cause| damaged(format!("the start of the game: {cause}")))?;
    }
    let mut game = Imported::starting_with(record_from(board, 0)?);
    let ending = entries
        .try_for_each(|entry| entry.and_then(|(direction, spawn, time)| game.push(direction, spawn, time)));
    // Nothing marks the end of a replay, so one that is cut between two moves looks whole.
    if ending.is_ok() && !game.record.end().board().is_dead() {
        game.note = Some("the game is unfinished: it was still going on, or the replay is cut short".into());
    }
    Ok(game.ending(ending))
}
