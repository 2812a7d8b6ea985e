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
    let (_folder, file, arena) = recorded("--ai random --seed 3");
    let file = file.to_str().unwrap();
    let review = run("review --json", &[file]).json();
    assert_eq!((&review["moves"], &review["score"]), (&arena["moves"], &arena["scores"][0]));
    assert_eq!(review["final_board"], run("hint --json", &[file]).json()["board"]);
    assert_eq!(json!(review["evaluation"].as_array().unwrap().len()), review["moves"]);
    let mistakes = review["mistakes"].as_array().unwrap();
    assert!(mistakes.len() > 2 && mistakes.is_sorted_by(|a, b| a["loss"].as_f64() >= b["loss"].as_f64()));

    let worst = &mistakes[0];
    let hint = run("hint --json", &[&worst["board"].to_string()]).json();
    let advice =
        hint["moves"].as_array().unwrap().iter().find(|found| found["direction"] == worst["played"]).unwrap();
    assert_eq!(
        [&hint["best"], &advice["label"], &advice["reason"]],
        [&worst["best"], &worst["label"], &worst["reason"]]
    );

    let text = run("review --top 1", &[file]).stdout;
    let word = |name: &str| worst[name].as_str().unwrap();
    assert!(
        text.contains(&format!("Move {}, {}: {} was best", worst["move"], word("label"), word("best"))),
        "{text}"
    );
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
    assert_eq!((&part["moves"], &part["ai"]), (&json!(19), &json!("expectimax")));
    review("review - --partial --ai weighted").assert_refused("cannot review");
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
    let (folder, file, _) = recorded("--ai random");
    let (file, report) = (file.to_str().unwrap(), folder.path().join("report.html"));
    for _ in 0..2 {
        assert_eq!(run("review", &[file, "--html", report.to_str().unwrap()]).status, Some(0));
    }
    assert!(fs::read_to_string(report).unwrap().contains("Costly moves"));
    run("review", &[file, "--html", file]).assert_refused("is not a review");
}
