//! A book of endgames in a file.

use twenty48_boards::Cells;
use twenty48_network::Network;

const SAMPLE: &[u8] = include_bytes!("../data/book-v1.safetensors");
const LEFT: [bool; 4] = [false, false, false, true];
const UP_OR_RIGHT: [bool; 4] = [true, true, false, false];

fn cells(text: &str) -> Cells {
    Cells::of(&text.parse().unwrap()).unwrap()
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
