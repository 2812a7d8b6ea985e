//! The `network` player with the embedded weights.

use crate::common::{BOARD, run, two_stage_tdl_file};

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
    let score = |options| run(&format!("arena --json {options}"), &[]).json()["mean_score"].as_f64().unwrap();
    let (greedy, searching) = (score("--depth 1 --set tables=0 --games 2000"), score("--depth 2 --games 30"));
    let hint = run("hint --json --depth 1 1000000000100000", &[]).json();
    let expected = hint["moves"][0]["value"].as_f64().unwrap();
    assert!(greedy > 170_000.0 && searching > 1.2 * greedy, "{greedy} and {searching}");
    assert!((expected / greedy - 1.0).abs() < 0.1, "{expected} against {greedy}");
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
        .assert_refused("only networks from `twenty48 train`");
}

/// The chances are those of `solve --board`. The network alone has never learnt these formations.
#[test]
fn a_small_endgame_is_solved_or_held_on_the_spot_in_any_view() {
    for (board, tile, chance) in [
        ("16384 8192 1024 0/4096 2048 512 0/256 128 4 2/2 2 2 2", "128", 0.81),
        ("2 4 128 256/2 2 512 1024/0 2 2048 4096/0 2 8192 16384", "128", 0.79),
    ] {
        let made = |options: &str| {
            let report = run(
                &format!("arena --json --games 200 --depth 5 {options} --board"),
                &[board, "--stop-at", tile],
            );
            report.json()["made"]["share"].as_f64().unwrap()
        };
        let (guided, alone) = (made(""), made("--set tables=0"));
        assert!(guided > chance - 0.08 && alone < guided - 0.2, "{guided} and {alone} from {board}");
        let paced = run("arena --json --games 40 --time 1 --board", &[board, "--stop-at", tile]).json();
        assert!(paced["made"]["share"].as_f64().unwrap() > chance - 0.25, "{}", paced["made"]);
        let exact = run("hint --json --goal", &[tile, board]).json()["moves"][0]["chance"].as_f64().unwrap();
        assert!((exact - chance).abs() < 0.01, "{exact} on {board}");
    }
}

/// Left to the network, whose weights for such boards were never trained, it is under 60%.
#[test]
fn the_chain_of_merges_that_ends_a_block_is_played_by_a_stand_in() {
    let command = "arena --json --depth 4 --games 300 --seed 1000 --stop-at 32768 --board";
    let made = run(command, &["edc0 9ab0 8765 0000"]).json()["made"]["share"].as_f64().unwrap();
    assert!(made > 0.64, "{made}");
}

#[test]
fn the_book_makes_32768_more_often_and_only_with_its_own_odds() {
    let board = "16384 8192 4096 2048/0 2 512 1024/0 2 4 8/0 2 4 16";
    let made = |options: &str| {
        let command = format!("arena --json --games 600 --depth 1 --stop-at 32768 {options} --board");
        run(&command, &[board]).json()["made"]["share"].as_f64().unwrap()
    };
    let (guided, alone) = (made(""), made("--set tables=0"));
    assert!(guided > 0.55 && alone < guided - 0.1, "{guided} and {alone}");
    assert_eq!(made("--spawn 2:89,4:11"), made("--spawn 2:89,4:11 --set tables=0"));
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
    // Left keeps a chance of 77%, and up 81%. That may be a fair price for a better way to 512, unless 128 is the aim.
    let engine = ["--engine", "sh -c 'read board; echo left'"];
    assert_eq!(mistakes("--max-moves 1", &engine, "").len(), 0);
    let left = &mistakes("--max-moves 1", &engine, "--goal 128")[0];
    assert!(left["best"] == "up" && (0.03..0.07).contains(&left["loss"].as_f64().unwrap()), "{left}");
}
