use std::{fs, path::PathBuf};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::{run, run_with_input, twenty48};

/// A recorded game, and the arena's account of it.
fn recorded(options: &str) -> (TempDir, PathBuf, Value) {
    let folder = tempfile::tempdir().unwrap();
    let arena =
        run(&format!("arena --json --games 1 {options} --record"), &[folder.path().to_str().unwrap()]).json();
    let file = fs::read_dir(&folder).unwrap().next().unwrap().unwrap().path();
    (folder, file, arena)
}

#[test]
fn json_follows_the_contract_and_the_text_says_the_same() {
    let (_folder, file, arena) = recorded("--level novice --seed 2");
    let file = file.to_str().unwrap();
    let review = run("review --json", &[file]).json();
    assert_eq!((&review["moves"], &review["score"]), (&arena["moves"], &arena["scores"][0]));
    assert_eq!(review["final_board"], run("hint --json", &[file]).json()["board"]);
    assert_eq!(json!(review["chances"].as_array().unwrap().len()), review["moves"]);
    let mistakes = review["mistakes"].as_array().unwrap();
    assert!(mistakes.len() > 2 && mistakes.is_sorted_by(|a, b| a["loss"].as_f64() >= b["loss"].as_f64()));

    let worst = &mistakes[0];
    let hint =
        run("hint --json --level", &[review["level"].as_str().unwrap(), &worst["board"].to_string()]).json();
    let advice =
        hint["moves"].as_array().unwrap().iter().find(|found| found["direction"] == worst["played"]).unwrap();
    assert_eq!(
        [&hint["best"], &advice["label"], &advice["reason"], &advice["chance"], &hint["moves"][0]["chance"]],
        [&worst["best"], &worst["label"], &worst["reason"], &worst["chance_played"], &worst["chance_best"]]
    );

    let text = run("review --top 1", &[file]).stdout;
    let word = |name: &str| worst[name].as_str().unwrap();
    assert!(text.contains(&format!("Move {}, {}\n", worst["move"], word("label"))), "{text}");
    let opening = text.split("Accuracy").next().unwrap();
    assert!(
        opening.contains(&format!("\nMove {},", review["turning_point"])) && opening.contains('['),
        "{text}"
    );
    assert!(opening.contains(review["habits"][0]["advice"].as_str().unwrap()), "{text}");
    assert!(
        text.contains(word("reason")) && text.contains("Not shown") && text.contains("Accuracy"),
        "{text}"
    );
}

#[test]
fn a_cut_game_is_refused_with_its_move_unless_a_part_will_do() {
    let (_folder, file, _) = recorded("--ai random --size 3x5 --max-moves 20");
    let text = fs::read(file).unwrap();
    let review = |options| run_with_input(&mut twenty48(options, &[]), &text[..text.len() - 7]);
    review("review -").assert_refused("move 20");
    review("review -").assert_refused("--partial to review the 19 moves before it");
    let part = review("review - --partial --json").json();
    assert_eq!(part["moves"], 19);
}

#[test]
fn what_is_no_game_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let huge = folder.path().join("huge");
    fs::File::create(&huge).unwrap().set_len((256 << 20) + 1).unwrap();
    run("review", &[huge.to_str().unwrap()]).assert_refused("at most 256 MiB");
    run("review missing.2048", &[]).assert_refused("cannot read");
    run("review -", &[]).assert_refused("empty");
    run_with_input(&mut twenty48("review -", &[]), b"hello").assert_refused("2048verse");
    assert!(
        run_with_input(&mut twenty48("review -", &[]), b"4x4-1_00000g").stdout.contains("no choice of move")
    );
}

#[test]
fn the_report_replaces_only_an_earlier_report() {
    let (folder, file, _) = recorded("--level novice --seed 2");
    let (file, report) = (file.to_str().unwrap(), folder.path().join("report.html"));
    for _ in 0..2 {
        assert_eq!(run("review", &[file, "--html", report.to_str().unwrap()]).status, Some(0));
    }
    assert!(fs::read_to_string(report).unwrap().contains("Costly moves"));
    run("review", &[file, "--html", file]).assert_refused("is not a review");
}

#[test]
fn a_folder_is_reviewed_together_and_a_bad_file_stops_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let (path, report) = (folder.path().to_str().unwrap(), folder.path().join("report.html"));
    run("review", &[path]).assert_refused("holds no game");
    run("arena --json --level novice --games 3 --record", &[path]).json();
    for _ in 0..2 {
        let all = run("review --json --html", &[report.to_str().unwrap(), path]).json();
        let (games, habit) = (all["games"].as_array().unwrap(), &all["habits"][0]);
        let own = games
            .iter()
            .flat_map(|game| game["habits"].as_array().unwrap())
            .filter(|own| own["name"] == habit["name"]);
        let counts = Vec::from_iter(own.map(|own| own["count"].as_u64().unwrap()));
        assert!(
            games.len() == 3 && counts.len() > 1 && habit["count"].as_u64().unwrap() >= counts.iter().sum()
        );
        assert!(fs::read_to_string(&report).unwrap().contains(habit["advice"].as_str().unwrap()));
    }
    run("arena --json --ai random --size 3x5 --games 1 --record", &[path]).json();
    let partly = run("review --json --goal 131072", &[path]);
    assert!(partly.stderr.contains("3x5") && serde_json::from_str::<Value>(&partly.stdout).is_ok());
    fs::write(folder.path().join("a note.txt"), "hello").unwrap();
    let mixed = run("review", &[path]);
    assert!(
        mixed.status == Some(2) && mixed.stderr.contains("a note.txt") && mixed.stdout.starts_with("4 games")
    );
}

#[test]
fn a_mistake_has_the_time_that_it_took() {
    let position = json!({ "pieces": [9, 8, 7, 6, 3, 3, 5, 8, 4, 7, 6, 9, 6, 5, 4, 7] });
    let place = json!({ "move": "place", "first": { "piece": 1, "square": { "x": 0, "y": 1 } } });
    let plies = [
        json!({ "finalBoard": position }),
        json!({ "seconds": 10, "ply": "load", "moves": [{ "move": "load", "board": position }] }),
        json!({ "seconds": 13, "ply": "right", "moves": [] }),
        json!({ "seconds": 13, "moves": [place] }),
    ];
    let game = plies.map(|ply| ply.to_string()).concat();
    let review = |options| run_with_input(&mut twenty48(options, &[]), game.as_bytes());
    assert_eq!(review("review - --level casual --json").json()["mistakes"][0]["milliseconds"], 3000);
    assert!(review("review - --level casual").stdout.contains("Move 1, blunder, played in 3.0 s"));
}

#[test]
fn another_size_gets_facts_and_no_accuracy() {
    let (_folder, file, _) = recorded("--ai random --size 3x4 --seed 1");
    let (review, text) = (
        run("review --json", &[file.to_str().unwrap()]).json(),
        run("review", &[file.to_str().unwrap()]).stdout,
    );
    assert_eq!(
        [&review["mistakes"], &review["judged_moves"], &review["goal"], &review["accuracy"]],
        [&json!([]), &json!(0), &Value::Null, &Value::Null]
    );
    assert!(!text.contains("Accuracy") && text.contains("risky move"), "{text}");
}
