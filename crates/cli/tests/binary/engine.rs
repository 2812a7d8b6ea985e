use std::fs;

use twenty48_game::{Game, Rules, Seed};

use crate::common::{press_ctrl_c, run, twenty48, wait_for};

#[test]
fn hint_as_an_engine_plays_the_games_of_the_built_in_player() {
    let folder = tempfile::tempdir().unwrap();
    let engine = format!("'{}' hint --each - --ai weighted --depth 1", env!("CARGO_BIN_EXE_twenty48"));
    let (records, results) =
        (folder.path().display().to_string(), format!("{}/r.jsonl", folder.path().display()));
    let extra = ["--engine", &engine, "--record", &records, "--results", &results];
    let both = run("arena --ai weighted --depth 1 --games 5 --seed 3 --size 3x5 --json", &extra).json();
    let [ours, theirs] = [&both["players"][0], &both["players"][1]];
    assert_eq!((&theirs["scores"], &theirs["ai"]), (&ours["scores"], &format!("engine {engine}").into()));
    assert_eq!(both["comparisons"][0]["mean_difference"], 0.0);
    let review = run("review --json", &[&format!("{records}/2-engine-seed4.2048")]).json();
    assert_eq!(review["score"], ours["scores"][1]);
    assert_eq!(run("arena --json --merge", &[&results]).json()["players"][1]["scores"], ours["scores"]);
}

#[test]
fn a_fault_names_the_seed_and_the_board() {
    let mut game = Game::new(Rules::default(), Seed::new(7).unwrap());
    let first = format!("move 1 of seed 7, on the board {}", game.board());
    while game.play(twenty48_game::Direction::Left).is_some() {}
    let stuck = format!("move {} of seed 7, on the board {}", game.moves() + 1, game.board());
    for (script, timeout, cause, place) in [
        (r#"while read b; do printf "LEFT \r\n"; done"#, "60", "chose left, which moves nothing", &stuck),
        ("while read b; do echo l; done", "60", "chose left, which moves nothing", &stuck),
        ("yes left", "60", "and then printed more", &first),
        ("read b; echo d = 3", "60", "answered \"d = 3\"", &first),
        ("read b; echo thinking", "60", "answered \"thinking\"", &first),
        ("read b; exit 3", "60", "exit status: 3", &first),
        ("cat /dev/zero", "60", "a line of 64 KiB", &first),
        ("sleep 600; true", "0.2", "no answer in 0.2 s (--timeout)", &first),
    ] {
        // The run's output ends only once the engine's own children are gone too.
        let failed =
            run("arena --games 1 --seed 7 --timeout", &[timeout, "--engine", &format!("sh -c '{script}'")]);
        assert!(failed.status == Some(1) && failed.stderr.contains("error: engine sh -c"));
        assert!(
            failed.stderr.contains(cause) && failed.stderr.contains(place),
            "{script}: {}",
            failed.stderr
        );
        assert!(failed.stdout.contains("Unfinished") && !failed.stdout.contains("Mean score"));
    }
}

#[test]
fn a_command_that_cannot_run_is_refused() {
    run("arena --engine", &["no-such-program --fast"]).assert_refused("there is no such program");
    run("arena --engine", &["sh -c 'true"]).assert_refused("a quote is not closed");
    run("arena --engine", &[" "]).assert_refused("it names no program");
}

#[test]
fn ctrl_c_ends_an_engine_that_is_thinking() {
    let folder = tempfile::tempdir().unwrap();
    let mut command =
        twenty48("arena --timeout 600 --engine", &["sh -c 'read b; touch asked; sleep 600; true'"]);
    let child = command.current_dir(&folder).spawn().unwrap();
    wait_for(|| fs::exists(folder.path().join("asked")).unwrap());
    press_ctrl_c(&child);
    let output = child.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("error: interrupted before all 10 games"));
}
