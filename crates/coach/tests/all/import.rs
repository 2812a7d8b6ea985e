//! Our own games, written in the other programs' formats as docs/coach.md describes them.

use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};
use twenty48_coach::import::{ImportError, MAX_BYTES, read};
use twenty48_game::{Board, Direction, Record, Spawn, Step};

use crate::common::{self};

fn game(size: &str) -> Record {
    let rules = common::rules(size);
    common::play(&mut *common::player("weighted", Some(1), rules), rules, 3, 400)
}

/// The starting tiles, and then the moves.
fn entries(record: &Record) -> impl Iterator<Item = Step> {
    let tiles = record.start().board().ranks().iter().enumerate().filter(|&(_, &rank)| rank > 0);
    let start = tiles.map(|(cell, &rank)| Step { direction: Direction::Up, spawn: Spawn { cell, rank } });
    start.chain(record.steps().map(|(step, _)| step))
}

fn place(record: &Record, spawn: Spawn) -> (usize, usize) {
    let columns = record.start().board().size().columns();
    (spawn.cell % columns, spawn.cell / columns)
}

fn verse(record: &Record) -> String {
    let digits: Vec<_> =
        ('0'..='9').chain('a'..='z').chain('A'..='Z').chain('À'..='ÿ').chain(['¤', '¾']).collect();
    let entry = |(index, Step { direction, spawn }): (usize, Step)| {
        let ((x, y), time) = (place(record, spawn), index * 37 % 2048);
        let bits = [0, 3, 1, 2][direction as usize]
            | usize::from(spawn.rank - 1) << 2
            | x << 4
            | y << 7
            | time << 10;
        [14, 7, 0].map(|shift| digits[bits >> shift & 127])
    };
    format!(
        "{}-1_{}",
        record.start().board().size(),
        entries(record).enumerate().flat_map(entry).collect::<String>()
    )
}

fn old_codes(record: &Record) -> impl Iterator<Item = usize> {
    entries(record).map(|Step { direction, spawn }| {
        let (x, y) = place(record, spawn);
        y | x << 2 | usize::from(spawn.rank - 1) << 4 | (direction as usize) << 5
    })
}

fn old_verse(header: &str, record: &Record) -> String {
    let letters: Vec<_> = (' '..='~').chain("ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá".chars()).collect();
    header.chars().chain(old_codes(record).map(|code| letters[code])).collect()
}

/// The header, and the plies, with the keys of this version.
fn andstatus(record: &Record, version: u8) -> (Value, Vec<Value>) {
    let [ply, kind] = if version == 1 { ["moveEnum", "moveName"] } else { ["ply", "move"] };
    let mut plies = Vec::new();
    for (index, Step { direction, spawn }) in entries(record).enumerate() {
        let (x, y) = place(record, spawn);
        plies.extend(
            (index >= 2).then(|| json!({ ply: direction, "moves": [{ kind: "one" }], "seconds": 1 })),
        );
        plies.push(json!({ "moves": [{ kind: "place", "first": { "piece": spawn.rank, "square": { "x": x, "y": y } } }] }));
    }
    let last = json!({ "pieces": record.end().board().ranks(), "score": record.end().score() / 2 });
    (json!({ "note": "é", "finalBoard": last }), plies)
}

fn stream((header, plies): (Value, Vec<Value>)) -> String {
    format!("{header}\n{}", plies.iter().map(Value::to_string).collect::<String>())
}

fn single_document(record: &Record) -> String {
    let (mut header, plies) = andstatus(record, 1);
    header["playersMoves"] = plies.into();
    format!("{header:#}")
}

const STATE: &str = r#"{"grid":{"size":2,"cells":[[null,{"position":{"x":0,"y":1},"value":4}],[{"position":{"x":1,"y":0},"value":2},null]]},"score":12,"over":false}"#;

fn spellings(record: &Record) -> Vec<String> {
    let size = record.start().board().size();
    let mut texts = vec![record.to_string(), verse(record), old_verse(&format!("replay_{size}"), record)];
    if size.rows() == size.columns() {
        texts.extend([stream(andstatus(record, 1)), stream(andstatus(record, 2)), single_document(record)]);
    }
    if size.cells() == 16 {
        texts.extend(["replay_", "replay:", "replay", ""].map(|header| old_verse(header, record)));
    }
    texts
}

fn encodings(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    let marked = format!("\u{feff}{}\r\n \r\n\r\n", text.replace('\n', "\r\n"));
    let windows =
        text.chars().map(|character| if character == 'ƒ' { 0x83 } else { character as u8 }).collect();
    let units = [u16::to_le_bytes, u16::to_be_bytes];
    let mut files = vec![text.into(), format!("\n{text}\n\n").into(), marked.clone().into(), windows];
    files.extend(units.map(|unit| utf16(&marked, unit)));
    files
}

#[track_caller]
fn assert_reads_as(file: &[u8], record: &Record) {
    let name = String::from_utf8_lossy(&file[..file.len().min(40)]);
    let found = read(file).unwrap_or_else(|error| panic!("{name}: {error}"));
    assert_eq!(found.fault, None, "{name}");
    assert!(
        found.note.is_none_or(|note| note.contains("unfinished") && !record.end().board().is_dead()),
        "{name}"
    );
    assert!(
        entries(&found.record).eq(entries(record)) && found.record.end().score() == record.end().score(),
        "{name}"
    );
}

#[test]
fn every_format_reads_in_every_encoding() {
    for record in ["4", "3", "2x4"].map(game) {
        spellings(&record)
            .iter()
            .flat_map(|text| encodings(text))
            .for_each(|file| assert_reads_as(&file, &record));
        let header = format!("replay_{}", record.start().board().size()).into_bytes();
        let code_page = old_codes(&record).map(|code| code as u8 + if code < 95 { 0x20 } else { 0x80 - 95 });
        assert_reads_as(&header.into_iter().chain(code_page).collect::<Vec<_>>(), &record);
    }
}

#[test]
fn the_smallest_replay_is_two_tiles() {
    assert_eq!(read(b"replay_ $").unwrap().record, read(b"4x4-1_00000g").unwrap().record);
    assert_eq!(
        *read(b"4x4-1_00000g").unwrap().record.end().board(),
        "1100000000000000".parse::<Board>().unwrap()
    );
}

#[test]
fn a_replay_passes_65536() {
    let rules = common::rules("7");
    let record = common::play(&mut *common::player("weighted", Some(1), rules), rules, 1, 45_000);
    assert_eq!(record.end().board().max_rank(), 16);
    assert_reads_as(verse(&record).as_bytes(), &record);
}

#[test]
fn a_cut_or_impossible_game_names_the_move_and_keeps_the_part_before() {
    let record = game("4");
    let cut = |text: String, characters: usize| {
        text.chars().take(text.chars().count() - characters).collect::<String>()
    };
    let moves = record.end().moves();
    let (header, mut plies) = andstatus(&record, 2);
    plies.remove(2 + 2 * 9 + 1);
    let spoilt: String = verse(&record)
        .chars()
        .enumerate()
        .map(|(at, c)| if at == 6 + 3 * 6 { '\u{fffd}' } else { c })
        .collect();
    for (text, kept, cause) in [
        (cut(record.to_string(), 4), moves - 1, "is not a move"),
        (cut(verse(&record), 1), moves - 1, "cut short"),
        (cut(stream(andstatus(&record, 2)), 5), moves - 1, "cut short"),
        (cut(single_document(&record), 30), moves - 1, "cut short"),
        (stream((header, plies)), 9, "no new tile follows"),
        (spoilt, 4, "no character of a replay"),
        ("4x4-1_00000g002".into(), 0, "not on an empty cell"),
        ("4x4-1_00000g000".into(), 0, "up moves nothing"),
        ("2x2-1_00000g00N".into(), 0, "outside the 2x2 board"),
    ] {
        let found = read(text.as_bytes()).unwrap();
        let fault = found.fault.unwrap();
        assert!(fault.contains(&format!("move {}: ", kept + 1)) && fault.contains(cause), "{fault}");
        assert_eq!(found.record.end().moves(), kept, "{fault}");
    }
}

#[test]
fn a_shared_game_may_stop_early_or_load_a_board() {
    let (header, mut plies) = andstatus(&game("3"), 2);
    plies.truncate(2 + 2 * 5);
    let short = read(stream((header.clone(), plies.clone())).as_bytes()).unwrap();
    assert!(short.fault.is_none() && short.note.unwrap().contains("after move 5"));
    plies.push(json!({ "ply": "load", "moves": [{ "move": "load", "board": header["finalBoard"] }] }));
    let loaded = read(stream((header, plies)).as_bytes()).unwrap();
    assert!(
        loaded.note.unwrap().contains("loaded after move 5")
            && loaded.record.end().board() == game("3").end().board()
    );
}

#[test]
fn the_original_games_state_is_read_column_by_column_however_it_was_copied() {
    let copies = [
        STATE.into(),
        format!("'{STATE}'"),
        json!(STATE).to_string(),
        json!({ "gameState": STATE }).to_string(),
    ];
    for file in copies.iter().flat_map(|text| encodings(text)) {
        let end = *read(&file).unwrap().record.end();
        assert_eq!((end.board().to_string(), end.score()), ("0 2/4 0".into(), 12));
    }
    for (from, to, cause) in [
        ("\"x\":1", "\"x\":0", "elsewhere"),
        ("\"value\":4", "\"value\":3", "row 2, cell 1"),
        ("false}", "", "damaged"),
    ] {
        let error = read(STATE.replace(from, to).as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn anything_else_is_refused() {
    assert_eq!(read(b" \r\n").unwrap_err(), ImportError::Empty);
    assert_eq!(read(&vec![0; MAX_BYTES + 1]).unwrap_err(), ImportError::TooLarge);
    for text in [
        "Dear reader, this is a letter about a game.",
        "{\"moves\": []}",
        "1120000003000001",
        "2 2/0 4",
        "\u{89}PNG",
    ] {
        assert_eq!(read(text.as_bytes()).unwrap_err(), ImportError::Unknown, "{text}");
    }
}

/// Mutation fuzzing of every parser of games and boards. Set `PROPTEST_CASES` for a longer run.
#[test]
fn no_damage_makes_a_parser_panic() {
    let rules = common::rules("4");
    let mut texts = spellings(&common::play(&mut *common::player("random", None, rules), rules, 1, 14));
    texts.extend(
        [STATE, "|2|2|\n-----\n|> 4 <| |", "[[2, 0], [0, 4.0e+00]]", "0x1120000003000001", "2,,;4,8,"]
            .map(String::from),
    );
    let files: Vec<_> = texts.iter().flat_map(|text| encodings(text)).collect();
    let words = [
        "0",
        "9",
        "-1",
        "255",
        "1e999",
        "18446744073709551615",
        "\"load\"",
        "null",
        "[",
        "]",
        "{",
        "}",
        "\"",
        ",",
        "x",
        "_",
        "\n",
        "é",
    ];
    let insert = prop_oneof![
        prop::collection::vec(any::<u8>(), 0..3),
        prop::sample::select(words.map(Vec::from).to_vec())
    ];
    let edits = prop::collection::vec(
        (any::<prop::sample::Index>(), prop_oneof![0..3usize, 0..400usize], insert),
        1..4,
    );
    let usual = ProptestConfig::default();
    proptest!(ProptestConfig { cases: usual.cases.max(30_000), rng_seed: RngSeed::Fixed(2048), ..usual }, |(file in any::<prop::sample::Index>(), edits in edits)| {
        let mut file = file.get(&files).clone();
        for (at, length, insert) in edits {
            let start = at.index(file.len() + 1);
            file.splice(start..file.len().min(start + length), insert);
        }
        if let Ok(found) = read(&file) {
            prop_assert_eq!(found.record.to_string().parse::<Record>(), Ok(found.record));
        }
        if let Ok(board) = twenty48_game::decode_text(&file).parse::<Board>() {
            prop_assert_eq!(board.to_string().parse(), Ok(board));
        }
    });
}

#[test]
fn a_replay_cut_at_any_byte_keeps_its_whole_moves() {
    let text = verse(&game("4"));
    for length in 100..300 {
        let characters = text.char_indices().take_while(|(at, c)| at + c.len_utf8() <= length).count();
        let kept = read(&text.as_bytes()[..length]).unwrap().record.end().moves();
        assert_eq!(kept as usize, (characters - "4x4-1_".len()) / 3 - 2, "{length}");
    }
}

#[test]
fn a_replay_that_is_cut_between_two_moves_is_said_to_be_unfinished() {
    let whole = verse(&game("3"));
    let cut = String::from_iter(whole.chars().take(whole.chars().count() - 30));
    assert_eq!(read(whole.as_bytes()).unwrap().note, None);
    assert!(read(cut.as_bytes()).unwrap().note.unwrap().contains("unfinished"));
}

#[test]
fn a_replay_without_a_header_may_start_with_a_space() {
    let (rules, mut player) = (common::rules("4"), common::player("random", None, common::rules("4")));
    let mut games = (0..).map(|seed| common::play(&mut *player, rules, seed, 20));
    let record = games.find(|record| record.start().board().ranks()[0] == 1).unwrap();
    assert_reads_as(old_verse("", &record).as_bytes(), &record);
}

#[test]
fn a_replay_keeps_the_time_of_each_move() {
    // Left, and a 2 beside the 4. The first digit has the time's steps but for the lowest bit, and the second its band.
    let times = |time: &str| {
        twenty48_coach::import::read(format!("4x4-1_00000g{time}i").as_bytes())
            .unwrap()
            .record
            .milliseconds()
            .to_vec()
    };
    assert_eq!([times("50"), times("5g"), times("¾ú")], [vec![Some(10)], vec![Some(1024 + 12 * 10)], vec![]]);
}

const TABLEBASE_FILES: [&[u8]; 2] = [
    include_bytes!("../../../../tests/data/states.vrs"),
    include_bytes!("../../../../tests/data/segment.rpl"),
];

#[test]
fn the_tablebases_binary_replays_are_read_whole_or_up_to_a_cut() {
    for file in TABLEBASE_FILES {
        let game = twenty48_coach::import::read(file).unwrap();
        let end = game.record.end();
        assert_eq!((game.fault, end.moves(), end.score()), (None, 30, 188));
        assert_eq!(end.board().to_string(), "32 16 8 0/8 4 2 0/4 0 0 0/2 0 2 0");

        let cut = twenty48_coach::import::read(&file[..file.len() / 2]).unwrap();
        assert!(cut.fault.unwrap().contains("cut short") && cut.record.end().moves() == 14);
        for place in 0..file.len() {
            let mut damaged = file.to_vec();
            damaged[place] ^= 0x31;
            assert!(
                twenty48_coach::import::read(&damaged)
                    .ok()
                    .is_none_or(|game| game.record.end().moves() <= 30)
            );
        }
    }
}

#[test]
fn the_tablebases_nameless_large_tiles_do_not_merge() {
    let state = |board: u64, direction: u8| [&board.to_le_bytes()[..], &[0, 0, 0, 0, direction]].concat();
    let file = [state(0xfff0_fff0_0011_0000, 0), state(0xfff0_fff0_2000_0001, 1)].concat();
    let game = twenty48_coach::import::read(&file).unwrap();
    assert_eq!((game.fault, game.record.end().score(), game.note.is_some()), (None, 4, true));
}
