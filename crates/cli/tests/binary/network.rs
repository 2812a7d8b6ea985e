//! The `network` player with the embedded weights.

use crate::common::{BOARD, run, twenty48, two_stage_tdl_file};

#[test]
fn it_is_the_default_where_one_ships() {
    assert_eq!(run("hint --json", &[BOARD]).json()["ai"], "network");
    for (board, ai) in [
        ("2 2 0/0 0 0/0 0 4", "network"),
        ("2 2 0 0/0 0 0 0/0 0 0 4", "network"),
        ("2 2 0/0 0 0/0 0 0/0 0 4", "network"),
        ("11000 00000 00000 00000 00002", "network"),
        ("2 2 0 0 0/0 0 0 0 0/0 0 0 0 4", "expectimax"),
    ] {
        let hint = run("hint --json", &[board]).json();
        assert_eq!(hint["ai"], ai, "{board}");
        // Nobody has checked its labels by play.
        assert!(hint["moves"].as_array().unwrap().iter().all(|advice| advice["loss"].is_null()), "{hint}");
    }
    run("arena --ai network --size 6", &[]).assert_refused("only on 3x3, 3x4, 4x4, 5x5");
    run("hint --weights no-such-file", &[BOARD]).assert_refused("cannot use the weights \"no-such-file\"");
    run("hint --depth 1,2", &[BOARD]).assert_refused("only arena");
}

#[test]
fn the_word_embedded_is_the_network_of_the_size_played() {
    for size in ["3", "4x3", "4", "5"] {
        let weights = |options: &str| {
            let command = format!(
                "arena --json --ai network --depth 1 --games 1 --max-moves 5 --size {size} {options}"
            );
            run(&command, &[]).json()["weights"].as_str().unwrap().to_string()
        };
        assert_eq!(weights("--weights embedded"), weights(""), "{size}");
    }
}

#[test]
fn other_odds_are_searched_with_a_note() {
    let [usual, other] = ["2:90,4:10", "2:50,4:50"].map(|odds| run("hint --json --spawn", &[odds, BOARD]));
    assert_eq!(usual.stderr, "");
    assert!(other.stderr.contains("odds 2:50,4:50, but was trained on 2:90,4:10"), "{}", other.stderr);
    assert_ne!(usual.json()["moves"], other.json()["moves"]);
}

#[test]
fn the_opening_is_worth_what_it_scores_without_search() {
    let greedy = run("arena --json --depth 1 --games 150", &[]).json()["mean_score"].as_f64().unwrap();
    let hint = run("hint --json --depth 1 1000000000100000", &[]).json();
    let expected = hint["moves"][0]["value"].as_f64().unwrap();
    assert!(greedy > 320_000.0 && (expected / greedy - 1.0).abs() < 0.12, "{expected} against {greedy}");
    assert_eq!(hint["unit"], "points");
}

#[test]
fn only_commands_that_take_stages_ask_for_them() {
    let file = two_stage_tdl_file();
    let path = file.path().to_str().unwrap();
    for command in ["hint 1120000003000001 --depth 1", "arena --games 1 --depth 1"] {
        run(command, &["--weights", path]).assert_refused("give --stages");
        assert_eq!(run(command, &["--weights", path, "--stages", "16384", "--json"]).json()["ai"], "network");
    }
    run("shrink --out", &[&format!("{path}.small"), path])
        .assert_refused("only n-tuple networks from `twenty48 train`");
}

fn share_made(board: &str, tile: &str, options: &str) -> f64 {
    let arena = format!("arena --json {options} --board");
    run(&arena, &[board, "--stop-at", tile]).json()["made"]["share"].as_f64().unwrap()
}

/// The chances are those of `solve --board`. The margin allows for the games' own luck.
#[test]
fn every_formation_is_played_nearly_as_well_as_by_its_table() {
    for (board, tile, chance) in [
        ("edc4 ba93 0022 0000", "512", 0.83),
        ("0000 2200 39ab 4cde", "512", 0.83),
        ("edcb 439a 2200 0000", "512", 0.72),
        ("edc4 ba23 0012 0000", "512", 0.99),
        ("eda0 cb90 8721 1111", "128", 0.81),
        ("edc0 9ab0 8765 0000", "32768", 0.8),
    ] {
        let made = share_made(board, tile, "--depth 4 --games 150");
        assert!(made > chance - 0.13, "{made} from {board}");
    }
}

#[test]
fn of_equally_safe_moves_it_makes_the_large_merge_in_the_corner() {
    for tile in [1024_u64, 16384, 32768, 1 << 32] {
        let hint =
            run("hint --json --ai network", &[&format!("{tile} {tile} 4 2/2 4 0 0/0 0 0 0/0 0 0 2")]).json();
        assert_eq!(hint["best"], "left", "{tile}");
    }
}

#[test]
fn a_move_that_nearly_always_loses_is_worth_few_points() {
    for (board, most) in
        [("32 64 2 4/4 2 256 0/8 32 4 2/512 16 8 32", 80_000.0), ("1234 5678 1234 5670", 1.0)]
    {
        let moves = run("hint --json --ai network", &[board]).json()["moves"].as_array().unwrap().clone();
        let down = moves.iter().find(|found| found["direction"] == "down").unwrap();
        assert!(down["risk"].as_f64().unwrap() > 0.9 && down["value"].as_f64().unwrap() < most, "{down}");
    }
}

#[test]
fn search_saves_stages() {
    let made = |depth| share_made("edc4 ba23 0012 0000", "512", &format!("--depth {depth} --games 400"));
    let (alone, searching) = (made(1), made(2));
    assert!(0.88 < alone && alone < searching, "{alone} and {searching}");
}

#[test]
fn a_named_small_tile_is_solved_on_the_spot_in_any_view() {
    for (board, chance) in [
        ("16384 8192 1024 0/4096 2048 512 0/256 128 4 2/2 2 2 2", 0.81),
        ("2 4 128 256/2 2 512 1024/0 2 2048 4096/0 2 8192 16384", 0.79),
    ] {
        let hint = run("hint --json --goal 128", &[board]).json();
        assert!((hint["moves"][0]["chance"].as_f64().unwrap() - chance).abs() < 0.01, "{hint}");
        assert_eq!(hint["exact_chances"], true);
    }
}

#[test]
fn a_stored_book_still_guides_its_network_and_only_with_its_own_odds() {
    let weights = concat!(env!("CARGO_MANIFEST_DIR"), "/../network/tests/data/book-v1.safetensors");
    let hint = |options: &str| {
        run(&format!("hint --json {options} --weights"), &[weights, "bcde a987 1230 0010"]).json()
    };
    assert_eq!((&hint("")["guided"], &hint("")["best"]), (&true.into(), &"left".into()));
    for options in ["--set tables=0", "--spawn 2:89,4:11"] {
        assert_eq!(hint(options)["guided"], false, "{options}");
    }
}

#[test]
fn a_hint_is_the_same_on_any_cpu_and_number_of_threads() {
    let [first, second] = [("portable", "1"), ("", "2")].map(|(simd, threads)| {
        let mut hint = twenty48("hint --json --depth 11 --threads", &[threads, "edc4ba9300220000"]);
        let output = hint.env("TWENTY48_SIMD", simd).output().unwrap();
        serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()
    });
    assert_eq!(first["moves"], second["moves"]);
}

#[test]
fn a_review_costs_a_move_as_the_small_table_does() {
    let board = "16384 8192 1024 0/4096 2048 512 0/256 128 4 2/2 2 2 2";
    let mistakes = |options: &str, extra: &[&str], goal: &str| {
        let games = tempfile::tempdir().unwrap();
        let start = ["--board", board, "--record", games.path().to_str().unwrap()];
        run(&format!("arena --json --games 1 {options}"), &[&start, extra].concat()).json();
        let game = std::fs::read_dir(&games).unwrap().next().unwrap().unwrap().path();
        run(&format!("review --json {goal}"), &[game.to_str().unwrap()]).json()["mistakes"]
            .as_array()
            .unwrap()
            .clone()
    };
    assert_eq!(mistakes("--stop-at 128 --seed 3", &[], "").len(), 0);
    // Left keeps a chance of 77%, and up 81%. That is within the forecast's error, but not the table's.
    let engine = ["--engine", "sh -c 'read board; echo left'"];
    assert_eq!(mistakes("--max-moves 1", &engine, "").len(), 0);
    let left = &mistakes("--max-moves 1", &engine, "--goal 128")[0];
    assert!(left["best"] == "up" && (0.03..0.07).contains(&left["loss"].as_f64().unwrap()), "{left}");
}
