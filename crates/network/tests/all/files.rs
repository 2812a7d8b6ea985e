//! Files of weights: whole, cut, damaged and foreign.

use twenty48_boards::Cells;
use twenty48_network::{Cache, Network, Rater};

use crate::common::{levels, tdl_file, tdl_weight};

const WHOLE: &[u8] = include_bytes!("../data/whole-v1.safetensors");
const SPARSE: &[u8] = include_bytes!("../data/sparse-v1.safetensors");

fn open(bytes: &[u8], stages: Option<&str>) -> Result<Network, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Network::recognise(
        twenty48_network::file::map(file.path()).unwrap(),
        stages.map(|text| text.parse().unwrap()).as_ref(),
    )
    .map_err(|error| error.to_string())
}

#[track_caller]
fn assert_refused(bytes: &[u8], cause: &str) {
    let error = open(bytes, None).unwrap_err();
    assert!(error.contains(cause), "{error}");
}

fn rate(network: &Network, board: &str) -> f32 {
    let cells = Cells::of(&board.parse().unwrap()).unwrap();
    Rater::new(network, &Cache::default(), levels()[0], &cells).values(
        &[cells; 4],
        [true; 4],
        cells.tile_sum() as u32,
    )[0]
}

#[test]
fn the_frozen_samples_rate_as_they_always_did() {
    let ratings = [WHOLE, SPARSE].map(|file| rate(&open(file, None).unwrap(), "9754 1232 0100 0000"));
    assert_eq!(ratings, [989.6348, 999.41956]);
}

#[test]
fn both_kinds_of_file_give_back_every_weight() {
    let mut draft = open(WHOLE, None).unwrap().to_draft().unwrap();
    draft.weights[..6].copy_from_slice(&[i16::MIN, i16::MAX, 256, -256, 1, -1]);
    for file in [draft.to_whole_file(), draft.to_sparse_file()] {
        assert_eq!(open(&file, None).unwrap().to_draft().unwrap().weights, draft.weights);
    }
}

#[test]
fn the_embedded_networks_keep_to_their_limit() {
    let files: [&[u8]; 3] = [
        include_bytes!("../../embedded-3x3.safetensors"),
        include_bytes!("../../embedded-3x4.safetensors"),
        include_bytes!("../../embedded-5x5.safetensors"),
    ];
    assert!(files.concat().len() <= 3_000_000);
}

#[test]
fn any_cut_or_changed_byte_is_noticed() {
    for file in [WHOLE, SPARSE] {
        for place in (0..1200).chain((1200..file.len()).step_by(97)).chain([file.len() - 1]) {
            assert!(Network::from_bytes(Box::new(&file[..place])).is_err(), "cut at {place}");
            let mut changed = file.to_vec();
            changed[place] ^= 1;
            assert!(Network::from_bytes(Box::new(changed)).is_err(), "changed at {place}");
        }
    }
}

#[test]
fn the_cause_is_named() {
    let replaced = |old: &str, new: &str| {
        let place = WHOLE.windows(old.len()).position(|text| text == old.as_bytes()).unwrap();
        [&WHOLE[..place], new.as_bytes(), &WHOLE[place + old.len()..]].concat()
    };
    assert_refused(b"", "empty");
    assert_refused(&WHOLE[..WHOLE.len() / 2], "cut short");
    assert_refused(&replaced("ordered", "orderex"), "checksum is wrong");
    assert_refused(&replaced(r#"version\":1"#, r#"version\":2"#), "needs a newer twenty48");
    assert_refused(&replaced("\"twenty48\"", "\"somebody\""), "not a twenty48 network");
    assert_refused(b"\x89PNG\r\n\x1a\n and more", "not a twenty48 network");
    assert_refused(b"\xfd7zXZ\0", "xz -d");

    let tdl = tdl_file(&[("012", 3, 4)]);
    assert_refused(&tdl[..tdl.len() - 1], "cut short");
    assert_refused(&tdl_file(&[("num@lt", 2, 4)]), "\"num@lt\" is not a pattern of cells");
    assert_refused(&tdl_file(&[("00000012", 3, 4), ("10000012", 3, 4)]), "give --stages");
}

#[test]
fn tdl_files_read_alike_in_every_form() {
    let rating = |file: &[u8]| rate(&open(file, None).unwrap(), "9754 1232 0100 0000");
    let plain = tdl_file(&[("012", 3, 4)]);
    assert_eq!(rating(&[b"w", &plain[..]].concat()), rating(&plain));
    for tables in [&[("012", 3, 2)][..], &[("012", 3, 8)], &[("012", 3, 4), ("012", 3, 2)]] {
        assert_eq!(rating(&tdl_file(tables)), rating(&plain), "{tables:?}");
    }
}

#[test]
fn a_staged_tdl_file_reads_the_tables_of_the_stage() {
    let file = tdl_file(&[("10000056", 2, 4), ("00000056", 2, 4)]);
    let network = open(&file, Some("0,16384")).unwrap();
    assert_ne!(network.checksum(), open(&file, Some("8192")).unwrap().checksum());
    for network in [network.rearranged().unwrap(), network] {
        assert_eq!(rate(&network, "d000000000000000"), 8.0 * tdl_weight("00000056", 0));
        assert_eq!(rate(&network, "e000000000000000"), 8.0 * tdl_weight("10000056", 0));
    }
}

#[test]
fn tdl_sets_with_a_table_for_each_place_are_read_without_symmetries() {
    let board = "9754123201000360";
    let digit = |digit: char| digit.to_digit(16).unwrap() as usize;
    let weight = |name: &str| {
        let ranks = name.chars().rev().map(|cell| digit(board.as_bytes()[digit(cell)].into()));
        tdl_weight(name, ranks.fold(0, |index, rank| index * 16 + rank))
    };
    let sets = ["0123 4567 89ab cdef 048c 159d 26ae 37bf", "0145 1256 2367 4589 569a 67ab 89cd 9ade abef"];
    for set in [sets[0], sets[1], &sets.join(" ")] {
        let tables: Vec<_> = set.split(' ').map(|name| (name, 4, 4)).collect();
        let network = open(&tdl_file(&tables), None).unwrap();
        for network in [network.rearranged().unwrap(), network] {
            assert_eq!(rate(&network, board), set.split(' ').map(weight).sum::<f32>(), "{set}");
        }
    }
}
