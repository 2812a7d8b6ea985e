//! The reader of books, against a writer of the same format.

use std::collections::BTreeMap;

use proptest::prelude::*;
use twenty48_boards::testing::seeded;

use super::{bits::MAX_WIDTH, *};

const CHAPTERS: [Chapter; 2] = [Chapter { formation: 0x3f, goal: 9 }, Chapter { formation: 0x1f, goal: 8 }];

#[derive(Default)]
struct Writer {
    bytes: Vec<u8>,
    /// In bits.
    length: usize,
}

impl Writer {
    /// The lowest `width` bits of `number`.
    fn write(&mut self, number: u64, width: u32) {
        for place in 0..width {
            self.bytes.resize(self.length / 8 + 1, 0);
            self.bytes[self.length / 8] |= (number >> place & 1) as u8 * (1 << (self.length % 8));
            self.length += 1;
        }
    }

    /// Elias's gamma code of a number from 1 up: a 0 for each bit below its highest, a 1, and then those bits.
    fn write_gamma(&mut self, number: u64) {
        let width = number.ilog2();
        self.write(1 << width, width + 1);
        self.write(number, width);
    }
}

impl Book {
    /// Each entry is a chapter's number, a board of that chapter, and which of up, right, down and left are allowed.
    fn new(
        chapters: Vec<Chapter>,
        entries: impl IntoIterator<Item = (usize, Cells, [bool; 4])>,
    ) -> Result<Self, Error> {
        let mut book = Self { chapters, ..Self::default() }.checked()?;
        let keyed = |(chapter, board, allowed): (usize, Cells, [bool; 4])| {
            let (number, view) = book.chapters.get(chapter)?.read(&board)?;
            let bit = |seen: Direction| u8::from(allowed[view.direction(seen) as usize]) << seen as u8;
            Some(((chapter as u64) << BOARD_BITS | number, Direction::ALL.map(bit).into_iter().sum::<u8>()))
        };
        let entries: Option<Vec<_>> = entries.into_iter().map(keyed).collect();
        let mut entries = entries.ok_or_else(|| Error::new("a board does not fit its chapter"))?;
        entries.sort_unstable();
        entries.dedup_by_key(|&mut (key, _)| key);
        let mut writer = Writer::default();
        for page in entries.chunks(PAGE_ENTRIES) {
            book.keys.push(page[0].0);
            book.pages
                .push(writer.length.try_into().map_err(|_| Error::new("a book has at most 2^32 bits"))?);
            writer.write(page[0].1.into(), 4);
            for (&(previous_key, previous_moves), &(key, moves)) in page.iter().zip(&page[1..]) {
                writer.write_gamma(key - previous_key);
                writer.write((moves != previous_moves).into(), 1);
                writer.write(moves.into(), if moves == previous_moves { 0 } else { 4 });
            }
        }
        book.entries = writer.bytes;
        Ok(book)
    }
}

#[test]
fn numbers_of_every_width_are_read_back_at_every_place() {
    let numbers = (0..=MAX_WIDTH).flat_map(|width| [1 << width, (2 << width) - 1]);
    for lead in 0..8 {
        let mut writer = Writer::default();
        writer.write(u64::MAX, lead);
        numbers.clone().for_each(|number| writer.write_gamma(number));
        let mut reader = Reader { bytes: &writer.bytes, place: lead as usize };
        assert!(std::iter::from_fn(|| reader.read_gamma()).eq(numbers.clone()));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 20, ..seeded() })]

    /// Half of the boards are left out, and many of those are next to one that is in.
    #[test]
    fn it_has_each_entry_in_every_view_and_no_other(
        boards in prop::collection::btree_map(
            prop::array::uniform10(prop_oneof![4 => Just(0_u8), 1 => 0_u8..9]),
            prop::option::of(any::<[bool; 4]>()),
            0..900,
        ),
    ) {
        let whole = |free: [u8; 10]| [&[11, 12, 13, 14, 10, 9], &free[..]].concat().try_into().unwrap();
        let boards: BTreeMap<[u8; 16], _> = boards.into_iter().map(|(free, moves)| (whole(free), moves)).collect();
        let entries = boards.iter().filter_map(|(&board, &moves)| Some((0, Cells(board), moves?)));
        let book = Book::new(CHAPTERS.into(), entries).unwrap();
        for (board, moves) in boards {
            for view in Symmetry::ALL {
                let seen = Cells(std::array::from_fn(|cell| board[view.source(Size::CLASSIC, cell)]));
                let expected = moves.map(|moves| Direction::ALL.map(|way| moves[view.direction(way) as usize]));
                prop_assert_eq!(book.moves(&seen), expected);
            }
        }
    }
}

#[test]
fn what_no_key_can_hold_is_refused() {
    assert!(Book::new(vec![Chapter { formation: 1, goal: 15 }], []).is_err());
}
