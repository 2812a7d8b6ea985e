use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};
use twenty48_ai::InstructionSet;

use crate::common::{BOARD, Run, run, run_with_input, twenty48};

#[test]
fn json_follows_the_contract() {
    let hint = run("hint --json --ai monte-carlo --simulations 100", &[BOARD]).json();
    assert_eq!(hint["board"], json!([[2, 2, 4, 0], [0, 0, 0, 0], [0, 8, 0, 0], [0, 0, 0, 2]]));
    assert_eq!((&hint["best"], &hint["unit"]), (&hint["moves"][0]["direction"], &json!("points")));
    let moves = hint["moves"].as_array().unwrap();
    assert!(moves.len() == 4 && moves.is_sorted_by(|a, b| a["value"].as_f64() >= b["value"].as_f64()));
    let left = moves.iter().find(|found| found["direction"] == "left").unwrap();
    assert_eq!(
        (&left["gained"], &left["board"]),
        (&json!(4), &json!([[4, 4, 0, 0], [0, 0, 0, 0], [8, 0, 0, 0], [2, 0, 0, 0]]))
    );
}

#[test]
fn every_spelling_gives_the_same_hint_from_every_source() {
    let without_note = |run: Run| {
        let mut hint = run.json();
        hint["note"].take();
        hint
    };
    let expected = run("hint --json", &[BOARD]).json();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my board.txt");
    let drawn_by_hint = run("hint", &[BOARD]).stdout.split("\n\n").next().unwrap().to_string();
    for text in [
        "\u{feff}Stuck here\r\n\r\n2;2;4;.\r\n.;.;.;.\r\n.;8;.;.\r\n.;.;.;2\r\n",
        "2\t2\t4\t\n\t\t\t\n\t8\t\t\n\t\t\t2\n",
        "2,2,4,/,,,/,8,,/,,,2",
        "replay 3, final board\n2 2 4 0/0 0 0 0/0 8 0 0/0 0 0 2",
        "---------\n|2|2|4|_|\n|_|_|_|_|\n|_|8|_|_|\n|_|_|_|2|\n---------",
        "[[2 2 4 0]\n [0 0 0 0]\n [0 8 0 0]\n [0 0 0 2]]",
        "[[2, 2, 4, 0], [0, 0, 0, 0], [0, 8, 0, 0], [0, 0, 0, 2]]",
        "2 2 4 - - - - - - 8 - - - - - 2",
        "0x1120000003000001",
        &drawn_by_hint,
    ] {
        assert_eq!(without_note(run("hint --json", &[text])), expected, "{text:?}");
        assert_eq!(
            without_note(run_with_input(&mut twenty48("hint - --json", &[]), text.as_bytes())),
            expected,
            "{text:?}"
        );
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
        std::fs::write(&file, utf16).unwrap();
        assert_eq!(without_note(run("hint --json", &[file.to_str().unwrap()])), expected, "{text:?}");
    }
    assert_eq!(run("hint 2 2 4 0 0 0 0 0 0 8 0 0 0 0 0 2 --json", &[]).json(), expected);
    assert_eq!(run("hint", &["- 2/- -", "--json"]).json()["board"], json!([[0, 2], [0, 0]]));
    let flat = run("hint --json [16,512,2,0,64,256,0,2,16,128,0,0,8,4,0,0]", &[]).json();
    assert_eq!(flat, run("hint --json 4910680147003200", &[]).json());
    assert!(flat["best"].is_string());
}

#[test]
fn a_bad_move_gets_its_risk_and_a_reason() {
    let hint = run("hint --json", &["9876 3358 4769 6547"]).json();
    let [best, bad] = [0, 1].map(|place| &hint["moves"][place]);
    assert_eq!([&best["label"], &bad["label"], &bad["risk"]], [&Value::Null, &json!("blunder"), &json!(1.0)]);
    assert!(best["risk"].as_f64() < Some(1.0) && hint["risk_moves"] == 8);
    assert!(
        run("hint", &["9876 3358 4769 6547"]).stdout.contains("blunder: Right risks the game: 100% to lose")
    );
}

#[test]
fn the_headline_is_the_chance_that_the_arena_bears_out() {
    let board = "8a52 3764 1231 0012";
    for level in ["novice", "casual", "strong"] {
        let hint = run("hint --json --level", &[level, board]).json();
        assert_eq!(
            (&hint["level"], &hint["goal"], &hint["best"]),
            (&json!(level), &json!(2048), &hint["moves"][0]["direction"])
        );
        let chances = Vec::from_iter(
            hint["moves"].as_array().unwrap().iter().map(|found| found["chance"].as_f64().unwrap()),
        );
        assert!(chances.is_sorted_by(|a, b| a >= b) && hint["moves"][0]["reason"].is_string());
        let arena = run("arena --json --games 600 --stop-at 2048 --level", &[level, "--board", board]).json();
        let made = arena["made"]["share"].as_f64().unwrap();
        assert!(
            arena["ai"] == level && (chances[chances.len() - 1] - 0.08..chances[0] + 0.08).contains(&made),
            "{made}, {chances:?}"
        );

        let each =
            run_with_input(&mut twenty48("hint --each - --json --level", &[level]), board.as_bytes()).json();
        assert_eq!(each["moves"][0]["chance"], hint["moves"][0]["chance"]);
        let text = run("hint --level", &[level, board]).stdout;
        assert!(text.contains(&format!("keeps the chance of 2048 at {:.0}%", 100.0 * chances[0])), "{text}");
    }
    let opening = run("hint --json", &[BOARD]).json();
    assert!(opening["level"] == "best" && opening["goal"].as_u64() > Some(4096), "{opening}");
    assert_eq!(run("hint --json --goal 4096", &[BOARD]).json()["goal"], 4096);
    assert!(
        run("hint --level casual", &["2 2 0 0/0 0 0 0/0 0 0 4"])
            .stderr
            .contains("--level casual is not used")
    );
    run("arena --level casual --size 5", &[]).assert_refused("only on 4x4");
}

#[test]
fn a_board_that_no_judge_covers_gets_facts_and_the_table_that_would_settle_it() {
    let board = "131072 8192 4096 16/2048 1024 512 16/0 0 0 2/0 0 0 2";
    let input = format!("{board}\n32768 16384 4096 2048/8 16 32 64/2 4 0 0/0 0 2 0");
    let each = run_with_input(&mut twenty48("hint --each - --json", &[]), input.as_bytes()).stdout;
    let [block, snake] =
        [0, 1].map(|line| serde_json::from_str::<Value>(each.lines().nth(line).unwrap()).unwrap());
    let moves = block["moves"].as_array().unwrap();
    assert!(
        block["goal"].is_null()
            && moves.iter().all(|found| found["chance"].is_null() && found["label"].is_null())
    );
    assert_eq!([&moves[2]["direction"], &moves[2]["breaks_formation"]], [&json!("down"), &json!(true)]);
    assert_eq!(block["table"], "twenty48 solve --formation XXX./XXX./..../.... --goal 512");
    assert_eq!([&snake["goal"], &snake["moves"][3]["breaks_formation"]], [&json!(8192), &json!(true)]);

    let text = run("hint", &[board]).stdout;
    assert!(text.contains("down breaks the formation") && text.contains("has not been checked"), "{text}");
    assert!(
        !text.contains("chance of") && !run("hint --level novice", &[BOARD]).stdout.contains("points"),
        "{text}"
    );
}

#[test]
fn a_board_with_no_move_is_an_answer() {
    for (board, reason) in
        [("1212212112122121", "the game is over"), ("0000000000000000", "the board is empty")]
    {
        let hint = run("hint --json", &[board]).json();
        assert_eq!((&hint["best"], &hint["moves"]), (&Value::Null, &json!([])));
        assert!(run("hint", &[board]).stdout.contains(reason));
    }
}

#[test]
fn bad_input_is_named() {
    run("hint", &["2 2/3 0"]).assert_refused("row 2, cell 1");
    run("hint missing/board.txt", &[]).assert_refused("cannot read \"missing/board.txt\"");
    run("hint .", &[]).assert_refused("cannot read");
    run("hint -", &[]).assert_refused("standard input: there is no board");
    run("hint --depth 0", &[BOARD]).assert_refused("depth must be a whole number from 1");
    run("hint --time -1", &[BOARD]).assert_refused("milliseconds");
    run("hint --time 1 --depth 2", &[BOARD]).assert_refused("cannot be used with");
    run("hint --ai weighted --set spaec=1", &[BOARD]).assert_refused("it has depth, points, space");
    run_with_input(twenty48("hint", &[BOARD]).env("TWENTY48_SIMD", "mmx"), b"")
        .assert_refused("TWENTY48_SIMD");
    run_with_input(&mut twenty48("hint -", &[]), &vec![b'2'; 50 << 20]).assert_refused("at most 64 KiB");
}

#[test]
fn a_budget_picks_the_player_that_has_it() {
    assert_eq!(run("hint --json --simulations 10", &[BOARD]).json()["ai"], "monte-carlo");
    assert!(run("hint --ai random --depth 2", &[BOARD]).stderr.contains("--depth means nothing to random"));
}

#[test]
fn each_answers_a_line_for_a_line_and_names_the_bad_one() {
    let boards = ["1100000000000000", "2 4/4 2", "0 0 0/0 0 0/2 4 8"];
    let lines: Vec<_> =
        (1..=1000).map(|number| if number == 500 { "2 3/0 0" } else { boards[number % 3] }).collect();
    let input = lines.join("\r\n") + "\r\n\r\n";
    let text = run_with_input(&mut twenty48("hint --each - --depth 2", &[]), input.as_bytes());
    let answers: Vec<_> = text.stdout.lines().collect();
    assert_eq!((text.status, answers.len()), (Some(2), 1000));
    assert!(answers[499].starts_with("error\tline 500: row 1, cell 2") && text.stderr.contains("line 500"));
    assert_eq!(answers[997..999], ["up\t0 0 0/0 0 0/2 4 8", answers[2]]);
    assert_eq!(answers[999], "none\t2 4/4 2");

    let json = run_with_input(&mut twenty48("hint --each - --depth 2 --json", &[]), input.as_bytes());
    let answers: Vec<Value> = json.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((&answers[499]["line"], &answers[997]["best"]), (&json!(500), &json!("up")));
}

#[test]
fn each_answers_as_boards_come_and_a_closed_pipe_ends_it_quietly() {
    let mut child = twenty48("hint --each -", &[]).spawn().unwrap();
    let (mut boards, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    writeln!(boards, "0 0/2 4").unwrap();
    assert_eq!(answers.next().unwrap().unwrap(), "up\t0 0/2 4");
    drop(answers);
    writeln!(boards, "0 0/2 4").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
fn threads_and_instruction_sets_change_no_result() {
    let jobs = [
        "hint --json --depth 11 ba87345601210010",
        "hint --json --depth 7 gf87345601210010",
        "hint --json --simulations 20000 ba87345601210010",
        "hint --json --simulations 100 1100000200000000300000001",
        "arena --json --games 3 --seed 5 --simulations 100 --max-moves 200",
        "arena --json --games 3 --seed 5 --depth 7 --max-moves 200",
    ];
    let sets = InstructionSet::available();
    println!("instruction sets on this CPU: {:?}", sets.iter().map(|set| set.name()).collect::<Vec<_>>());
    for job in jobs {
        let result = |threads: &str, set: &InstructionSet| {
            let output =
                run_with_input(twenty48(job, &["--threads", threads]).env("TWENTY48_SIMD", set.name()), b"")
                    .json();
            output[if job.starts_with("hint") { "moves" } else { "scores" }].as_array().unwrap().clone()
        };
        let expected = result("1", &sets[0]);
        let other_sets = sets[1..].iter().map(|set| ("1", set));
        for (threads, set) in other_sets.chain([("2", &sets[0]), ("8", &sets[0])]) {
            assert_eq!(result(threads, set), expected, "{job} on {threads} threads with {}", set.name());
        }
    }
    let version = run_with_input(twenty48("--version", &[]).env("TWENTY48_SIMD", "portable"), b"").stdout;
    assert!(version.contains(&format!("({})", sets.last().unwrap().name())), "{version}");
}

#[test]
fn what_is_assumed_about_a_board_is_noted() {
    let (board, note) = ("2 2 4/0 8 0", "read as 2x3 (2 rows of 3)");
    let assumed = run("hint --json --depth 1", &[board]);
    assert_eq!((&assumed.json()["note"], assumed.stderr), (&json!(note), format!("note: {note}\n")));
    let given = run("hint --json --depth 1 --size 2x3", &[board]);
    assert_eq!((given.json().get("note"), given.stderr.as_str()), (Some(&Value::Null), ""));

    let boards = format!("{BOARD}\n{board}\n{board}\n");
    let each = run_with_input(&mut twenty48("hint --each - --depth 1 --json", &[]), boards.as_bytes());
    let notes = each.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["note"].take());
    assert_eq!(notes.collect::<Value>(), json!([null, note, note]));
    assert!(each.stderr.starts_with(&format!("note: line 2: {note}")) && each.stderr.lines().count() == 2);
}

#[test]
fn a_saved_state_is_read_from_a_markdown_fence() {
    let tile = json!({ "position": { "x": 1, "y": 0 }, "value": 8 });
    let state = json!({ "grid": { "size": 2, "cells": [[null, null], [tile, null]] }, "score": 16 });
    let hint = run("hint --json --depth 1", &[&format!("```json\n{state}\n```\n")]).json();
    assert_eq!(hint["board"], json!([[0, 8], [0, 0]]));
}

#[test]
fn a_long_text_is_refused_unread_but_a_long_game_is_read() {
    let mut child = twenty48("hint -", &[]).spawn().unwrap();
    let (mut input, mebibyte) = (child.stdin.take().unwrap(), "2 0\n".repeat(1 << 18));
    let accepted = (0..32).take_while(|_| input.write_all(mebibyte.as_bytes()).is_ok()).count();
    drop(input);
    let error = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert!(accepted < 8 && error.contains("at most 64 KiB"), "after {accepted} MiB: {error}");

    let record = include_str!("../../../game/tests/data/record-v1.2048");
    let (head, moves) = record.split_once('\n').unwrap();
    let end = |record: &str| {
        run_with_input(&mut twenty48("hint - --json --depth 1", &[]), record.as_bytes()).json()
    };
    assert_eq!(end(&format!("{head}{}\n{moves}", " ".repeat(3 << 20))), end(record));
}
