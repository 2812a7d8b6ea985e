//! `verify`, the benchmark, results that no game could give, illegal answers and the exam.

use std::{fs, path::Path};

use serde_json::{Value, json};

use crate::common::{Run, run};

fn text_of(path: &Path) -> &str {
    path.to_str().unwrap()
}

/// Runs `check` with a file changed, and puts it back.
fn with_change(path: &Path, change: impl Fn(&str) -> String, check: impl Fn()) {
    let original = fs::read_to_string(path).unwrap();
    assert_ne!(change(&original), original);
    fs::write(path, change(&original)).unwrap();
    check();
    fs::write(path, original).unwrap();
}

/// Changes the fields of a file's line.
fn editing(number: usize, edit: impl Fn(&mut Value)) -> impl Fn(&str) -> String {
    move |text| {
        let mut lines = Vec::from_iter(text.lines().map(String::from));
        let mut fields = serde_json::from_str(&lines[number]).unwrap();
        edit(&mut fields);
        lines[number] = fields.to_string();
        lines.join("\n") + "\n"
    }
}

#[track_caller]
fn assert_fails(verified: &Run, cause: &str) {
    assert_eq!(verified.status, Some(1), "{cause}: {}", verified.stdout);
    assert!(verified.stdout.contains(cause), "{cause}: {}", verified.stdout);
}

#[test]
fn a_benchmark_holds_until_a_seed_a_tile_a_move_or_a_score_is_changed() {
    let folder = tempfile::tempdir().unwrap();
    let proof = folder.path().join("proof");
    let played = run("arena --ai random --threads 1 --json --benchmark", &[text_of(&proof)]).json();
    assert_eq!((&played["benchmark"], &played["seeds"][99]), (&json!("classic-100"), &json!(2_048_000_099)));
    let verified = run("verify --json", &[text_of(&proof)]).json();
    assert_eq!((&verified["holds"], &verified["records"]), (&json!(true), &json!(100)));
    for field in ["benchmark", "scores", "mean_score", "moves"] {
        assert_eq!(verified["reports"][0][field], played[field]);
    }

    let fails = |cause| {
        let proof = &proof;
        move || assert_fails(&run("verify", &[text_of(proof)]), cause)
    };
    let record = proof.join("random-seed2048000000.2048");
    with_change(&record, editing(0, |header| header["seed"] = json!(5)), fails("the seed deals"));
    with_change(&record, editing(0, |header| header["seed"] = json!(null)), fails("it has no seed"));
    with_change(
        &record,
        editing(0, |header| header["score"] = json!(4)),
        fails("which no move of it scored"),
    );
    with_change(&record, editing(0, |header| header["help"] = json!(["undo"])), fails("taken back"));
    with_change(&record, |text| text.replacen(" 2 ai", " 4 ai", 1), fails("the seed deals"));
    with_change(&record, |text| text.replacen("\nL ", "\nU ", 1), fails("2048: line "));
    with_change(&record, |text| text.trim_end().rsplit_once('\n').unwrap().0.into(), fails("it claims"));

    let (results, report) = (proof.join("results.jsonl"), proof.join("report.json"));
    let less = |game: &mut Value| game["score"] = json!(game["score"].as_u64().unwrap() - 4);
    with_change(&results, editing(1, less), fails("2048000000"));
    with_change(
        &results,
        |text| text.trim_end().rsplit_once('\n').unwrap().0.into(),
        fails("only 99 of the 100 games"),
    );
    with_change(
        &report,
        editing(0, |report| report["mean_score"] = json!(9e5)),
        fails("do not give its mean_score"),
    );
    with_change(&report, editing(0, |report| report["mean"] = json!(9e5)), fails("do not give its mean"));
    let stages = json!([{"formation": "XXX./XXX./..../....", "played": 5, "failed": 0}]);
    with_change(
        &results,
        editing(1, |game| game["stages"] = stages.clone()),
        fails("the stages that it claims"),
    );
    fs::remove_file(&record).unwrap();
    run("arena --ai random --benchmark", &[text_of(&proof)]).assert_refused("its record is gone");
    fails("seed 2048000000 has no record")();

    run("arena --ai weighted --benchmark", &[text_of(&proof)]).assert_refused("holds another run, of random");
    run("arena --games 5 --benchmark", &[text_of(&proof)]).assert_refused("cannot be used with");
    run("verify", &[text_of(folder.path())]).assert_refused("holds no file");
    run("verify no-such-file", &[]).assert_refused("cannot read");
}

#[test]
fn games_of_any_rules_are_verified_and_merged_and_a_raised_score_is_refused() {
    for (games, set_boards) in [
        ("--ai random --games 300", 0),
        ("--depth 1 --games 2", 0),
        ("--ai random --games 100 --size 2 --spawn 4:100", 0),
        ("--ai random --games 30 --size 3x5 --spawn 2:50,8:30,64:20 --stop-at 256", 0),
        ("--ai random --games 5 --size 8 --max-moves 300", 0),
        ("--ai random --games 50 --board edc4ba9300220000 --stop-at 32", 50),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let (records, results) = (text_of(folder.path()), folder.path().join("results.jsonl"));
        let played =
            run(&format!("arena {games} --json --record"), &[records, "--results", text_of(&results)]).json();
        let verified = run("verify --json", &[records]).json();
        assert_eq!(verified["reports"][0]["scores"], played["scores"], "{games}");
        assert_eq!(verified["from_set_boards"], set_boards);
        assert_eq!(played["stages"] == json!([]), games.contains("random"), "{games}");
        let refused = || run("arena --merge", &[text_of(&results)]).assert_refused("line 2: no game of seed");
        for (field, value) in [("score", 900_000), ("score", 1), ("max_tile", 1 << 18), ("moves", 1_999_999)]
        {
            with_change(&results, editing(1, |game| game[field] = json!(value)), refused);
        }
        with_change(&results, editing(1, |game| game["ending"] = json!("forfeit")), refused);
    }
}

#[cfg(unix)]
#[test]
fn an_illegal_answer_forfeits_or_is_asked_again_and_is_counted() {
    let folder = tempfile::tempdir().unwrap();
    let play = |rule: &str, script: &str| {
        let proof = folder.path().join(format!("{rule}-{}", script.len()));
        let engine =
            format!("sh -c 'while true; do for a in {script}; do read b || exit; echo $a; done; done'");
        let arena = format!("arena --threads 1 --json --on-illegal {rule} --benchmark");
        let played = run(&arena, &[text_of(&proof), "--engine", &engine]).json();
        let verified = run("verify --json", &[text_of(&proof)]).json();
        assert_eq!(verified["reports"][0]["illegal_rate"], played["illegal_rate"]);
        played
    };
    let stubborn = play("forfeit", "__Left__");
    assert_eq!((&stubborn["forfeited"], &stubborn["illegal_answers"]), (&json!(100), &json!(100)));
    assert_eq!(stubborn["illegal_rate"], 100.0 / (100.0 + stubborn["moves"].as_f64().unwrap()));
    let retried = play("retry", "__Left__");
    assert_eq!((&retried["scores"], &retried["illegal_answers"]), (&stubborn["scores"], &json!(1000)));
    let rambling = play("retry", "Up. hmm Right. Down. \"Up is bad, so left\"");
    assert_eq!((&rambling["forfeited"], &rambling["endings"][0]), (&json!(0), &json!("game-over")));
    assert!((0.2..0.4).contains(&rambling["illegal_rate"].as_f64().unwrap()));
}

#[test]
fn results_of_version_2_open() {
    let merged = run("arena --merge", &[concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/results-v2.jsonl")]);
    assert!(
        merged.stdout.contains("(30 of 50); 3 games forfeited (--on-illegal retry)"),
        "{}",
        merged.stdout
    );
}

#[test]
fn the_exam_puts_the_players_in_the_order_of_their_scores() {
    let papers = run("exam --ai network,expectimax,monte-carlo,weighted,random --json", &[]).json();
    let losses =
        Vec::from_iter(papers["players"].as_array().unwrap().iter().map(|paper| paper["loss"].as_f64()));
    assert!(losses.len() == 5 && losses.is_sorted() && losses[0] > Some(0.0), "{losses:?}");
}

#[cfg(unix)]
#[test]
fn an_engine_sits_the_exam_as_a_built_in_player_does() {
    let engine = format!("'{}' hint --ai weighted --each -", env!("CARGO_BIN_EXE_twenty48"));
    let mute = "sh -c 'while read b; do echo pass; done'";
    let papers = &run("exam --ai weighted --json --engine", &[&engine, "--engine", mute]).json()["players"];
    assert_eq!(papers[0]["loss"], papers[1]["loss"]);
    assert_eq!((&papers[1]["illegal_rate"], &papers[2]["illegal_rate"]), (&json!(0.0), &json!(1.0)));
    assert!(papers[2]["loss"].as_f64() > Some(50.0));
    let ended = run("exam --engine", &["sh -c 'read b; echo up'"]);
    assert!(ended.status == Some(1) && ended.stderr.contains("at position 2"), "{}", ended.stderr);
}
