//! The book of endgames, in memory and in a file.

use std::collections::BTreeMap;

use proptest::prelude::*;
use twenty48_boards::{Cells, Symmetry, testing::seeded};
use twenty48_game::{Direction, Size};
use twenty48_network::{Book, Chapter, Network};

const SAMPLE: &[u8] = include_bytes!("../data/book-v1.safetensors");
const CHAPTERS: [Chapter; 2] = [Chapter { formation: 0x3f, goal: 9 }, Chapter { formation: 0x1f, goal: 8 }];
const LEFT: [bool; 4] = [false, false, false, true];
const UP_OR_RIGHT: [bool; 4] = [true, true, false, false];

fn cells(text: &str) -> Cells {
    Cells::of(&text.parse().unwrap()).unwrap()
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
fn the_frozen_sample_serves_any_large_tiles_that_cannot_merge() {
    let network = Network::from_bytes(Box::new(SAMPLE)).unwrap();
    for (board, moves) in [
        ("bcde a987 1230 0010", Some(LEFT)),
        ("gfca 9b87 1230 0010", Some(LEFT)),
        ("bcde aa87 1230 0010", None),
        ("bcde a987 1230 0011", None),
        ("bcde 8765 0000 1000", Some(UP_OR_RIGHT)),
        ("bcde 7765 0000 1000", None),
    ] {
        assert_eq!(network.book().moves(&cells(board)), moves, "{board}");
    }
    let draft = network.to_draft().unwrap();
    assert_eq!(draft.to_sparse_file(), SAMPLE);
    assert_eq!(Network::from_bytes(Box::new(draft.to_whole_file())).unwrap().book(), network.book());
}

#[test]
fn what_no_key_can_hold_is_refused() {
    assert!(Book::new(vec![Chapter { formation: 1, goal: 15 }], []).is_err());
    assert!(Book::new(CHAPTERS.into(), [(1, cells("bcde a987 1230 0010"), LEFT)]).is_err());
}
