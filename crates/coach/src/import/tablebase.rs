//! The two binary replays of 2048EndgameTablebase. Neither has a header, so each is known by a first move that fits.
//!
//! A board is 64 bits, little-endian, with a rank in each four and the top left cell highest. Its tiles end at 32768,
//! which also stands for any large tile.

use twenty48_game::{Board, Direction, Size, Spawn};

use super::imported::{Imported, record_from};

const LARGEST: u8 = 15;
const DIRECTIONS: [Direction; 4] = [Direction::Left, Direction::Right, Direction::Up, Direction::Down];
/// A `.vrs` entry: a board, the score in four bytes, and the move that led to it, from 1.
const STATE_BYTES: usize = 13;
/// An `.rpl` entry: a board, the move from it with its new tile, and four chances of four bytes.
const STEP_BYTES: usize = 25;
/// What follows the board in an `.rpl` file's last entry.
const END_CHANCES: [u32; 4] = [666_666_666, 233_333_333, 314_159_265, 987_654_321];
const CUT_SHORT: &str = "the replay is cut short";

fn ranks_in(entry: &[u8]) -> [u8; 16] {
    std::array::from_fn(|cell| entry[7 - cell / 2] >> (4 * (1 - cell % 2)) & 15)
}

/// Equal large tiles would merge by our rules, so they are given ranks of their own.
fn begin(entry: &[u8]) -> Option<Imported> {
    let (mut ranks, mut large) = (ranks_in(entry), LARGEST..);
    ranks.iter_mut().filter(|rank| **rank == LARGEST).zip(&mut large).for_each(|(rank, own)| *rank = own);
    let note = (large.start > LARGEST + 1)
        .then(|| "its large tiles had no values, and are counted up from 32768".into());
    let record = record_from(Board::from_ranks(Size::CLASSIC, &ranks).ok()?, 0).ok()?;
    Some(Imported { note, ..Imported::starting_with(record) })
}

impl Imported {
    /// Makes the move, with the new tile that gives this entry's board.
    fn move_to(&mut self, direction: Direction, entry: &[u8]) -> Result<Spawn, String> {
        let slid =
            self.record.end().board().slide(direction).ok_or_else(|| format!("{direction} moves nothing"))?;
        let (before, after) = (slid.board.ranks(), ranks_in(entry));
        let changed = Vec::from_iter((0..16).filter(|&cell| before[cell].min(LARGEST) != after[cell]));
        let &[cell] = &changed[..] else {
            return Err(format!("{direction} does not lead to the next board"));
        };
        let spawn = Spawn { cell, rank: after[cell] };
        self.push(direction, spawn, None).map(|()| spawn)
    }
}

fn read_states(file: &[u8]) -> Option<Imported> {
    let (entries, rest) = file.as_chunks::<STATE_BYTES>();
    let mut game = begin(entries.first().filter(|first| first[8..12] == [0; 4])?)?;
    let ending = entries[1..].iter().try_for_each(|entry| {
        let direction = DIRECTIONS.get(usize::from(entry[12]).wrapping_sub(1)).ok_or("it is no move")?;
        game.move_to(*direction, entry).map(drop)
    });
    Some(game.ending(ending.and(if rest.is_empty() { Ok(()) } else { Err(CUT_SHORT.into()) })))
}

fn read_steps(file: &[u8]) -> Option<Imported> {
    let entries = file.as_chunks::<STEP_BYTES>().0;
    let is_end = |entry: &[u8]| entry[9..] == *END_CHANCES.map(u32::to_le_bytes).as_flattened();
    let mut game = begin(entries.first()?)?;
    // That program counts a new tile's cell from either corner. The moves before the last show from which.
    let mut is_from_top = true;
    for [entry, next] in entries.windows(2).map(|pair| [&pair[0], &pair[1]]) {
        let (direction, place) =
            (DIRECTIONS[usize::from(entry[8] >> 5 & 3)], usize::from(entry[8] >> 1 & 15));
        if is_end(next) {
            let spawn =
                Spawn { cell: if is_from_top { place } else { 15 - place }, rank: 1 + (entry[8] & 1) };
            let ending = game.push(direction, spawn, None);
            return Some(game.ending(ending));
        }
        match game.move_to(direction, next) {
            Ok(spawn) => is_from_top = spawn.cell == place,
            Err(fault) => return Some(game.ending(Err(fault))),
        }
    }
    Some(game.ending(Err(CUT_SHORT.into())))
}

/// `None` for a file of any other kind.
pub(super) fn read(file: &[u8]) -> Option<Imported> {
    [read_states, read_steps]
        .into_iter()
        .filter_map(|read| read(file))
        .find(|game| game.record.end().moves() > 0)
}
