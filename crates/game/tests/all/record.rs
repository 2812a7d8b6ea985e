use twenty48_game::{Direction, Game, Help, Record, Rules, Seed};

const FROZEN: &str = include_str!("../data/record-v1.2048");

fn played(rules: Rules, moves: usize) -> Record {
    let mut game = Game::new(rules, Seed::new(7).unwrap());
    let mut record = Record::new(game).unwrap();
    for (turn, direction) in Direction::ALL.into_iter().cycle().take(moves).enumerate() {
        if let Some(step) = game.play(direction) {
            record.push(step, Help { ai: turn % 5 == 4, undo: turn % 7 == 2 }).unwrap();
        }
    }
    assert_eq!(record.end(), &game);
    record
}

/// Also pins the spawns of seed 7, which shared links rely on.
#[test]
fn the_frozen_sample_is_what_this_release_reads_and_writes() {
    let record = played(Rules::default(), 40);
    assert_eq!(FROZEN.parse().as_ref(), Ok(&record));
    assert_eq!(record.to_string(), FROZEN);
}

#[test]
fn other_rules_large_tiles_and_seedless_games_read_back() {
    let rules = Rules::new("3x5".parse().unwrap(), "2:70,4:20,8:10".parse().unwrap()).with_goal(6).unwrap();
    let large = Record::unseeded(Rules::default(), "hg00000000000000".parse().unwrap(), 3_000_000).unwrap();
    assert_eq!(large.seed(), None);
    for record in [played(rules, 200), large] {
        assert_eq!(record.to_string().parse(), Ok(record));
    }
}

#[test]
fn an_editor_does_not_spoil_a_record() {
    let edited = format!("\u{feff}\n{}\r\n\r\n", FROZEN.replace('\n', " \r\n"));
    assert_eq!(edited.parse::<Record>().unwrap(), FROZEN.parse().unwrap());
}

#[test]
fn a_bad_record_names_the_cause() {
    let header = r#"{"format":"twenty48-record","version":1,"size":"2x2","spawn":"2:100","goal":16,"seed":null,"board":[[2,0],[0,0]],"score":0}"#;
    for (text, cause) in [
        (String::new(), "empty"),
        ("2 2/0 0".into(), "not a twenty48 game record"),
        (header[..60].into(), "first line is damaged"),
        (header.replace(":1,", ":3,"), "version 3"),
        (header.replace("[2,0]", "[3,0]"), "row 1, cell 1"),
        (header.replace("2x2", "3x3"), "the rules say 3x3"),
        (header.replace("[2,0]", "[2199023255552,0]"), "at most 2^40"),
        (format!("{header}\nR a1 2\n\nU b1"), "line 4, move 2: \"U b1\" is not a move"),
        (format!("{header}\nL b1 2"), "move 1: left moves nothing"),
        (format!("{header}\nR b1 2"), "not on an empty cell"),
        (format!("{header}\nR c1 2"), "no cell c1"),
        (format!("{header}\nR a1 4"), "4 never spawns"),
        (format!("{header}\nR a1 2 a"), "neither"),
    ] {
        let error = text.parse::<Record>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_record_is_full_at_its_limit_and_still_reads_back() {
    let mut game = Game::new(Rules::new("8".parse().unwrap(), Default::default()), Seed::default());
    let mut record = Record::new(game).unwrap();
    let help = Help { ai: true, undo: true };
    let mut steps = Direction::ALL.into_iter().cycle().filter_map(|direction| game.play(direction));
    let error = steps.find_map(|step| record.push(step, help).err()).unwrap();
    assert!(error.to_string().contains("at most 2000000 moves"));
    assert_eq!(record.to_string().parse::<Record>().unwrap().end().moves(), Record::MAX_MOVES);
}

#[test]
fn version_2_has_times_and_variations_which_keep_to_the_rules() {
    let text = include_str!("../data/record-v2.2048");
    let record: Record = text.parse().unwrap();
    assert_eq!(record.to_string(), text);
    assert_eq!(record.milliseconds(), [Some(0), Some(1500), Some(250)]);
    assert_eq!(
        Vec::from_iter(record.variations().iter().map(|tried| (tried.from, tried.steps.len()))),
        [(0, 1), (1, 2)]
    );
    assert_eq!(record.splits(), [twenty48_game::Split { tile: 4, number: 1, milliseconds: Some(0) }]);
    assert_eq!(text.replace(" 0ms", "").parse::<Record>().unwrap().splits()[0].milliseconds, None);
    for (sound, damaged, cause) in [
        ("1500ms", "1.5s", "line 3, move 2: \"1.5s\" is not a time"),
        ("variation 0 R", "variation 0 U", "the variation after move 0"),
        ("variation 1", "variation 9", "the game is shorter"),
        ("variation 1", "variation", "line 6: a variation begins with"),
        ("U b2 2", "U b2", "is not a move"),
    ] {
        let error = text.replace(sound, damaged).parse::<Record>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
