//! `solve`, and what its tables do for the other commands.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::PathBuf,
    process::Command,
};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::{Run, run_with_input, twenty48, wait_for};

/// A table that is just too slow to be made on first use.
const SLOW: &str = "--size 2x4 --spawn 2:70,4:20,8:10";
const PERIMETER: &str = "16384 8192 1024 0/4096 2048 512 0/256 128 4 2/2 2 2 2";

struct Cache(TempDir);

impl Cache {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn command(&self, words: &str, extra: &[&str]) -> Command {
        let mut command = twenty48(words, extra);
        command.env("TWENTY48_CACHE", self.0.path());
        command
    }

    fn run(&self, words: &str, extra: &[&str]) -> Run {
        run_with_input(&mut self.command(words, extra), b"")
    }

    fn file(&self, ending: &str) -> Option<PathBuf> {
        let mut paths = fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().path());
        paths.find(|path| path.extension().unwrap() == ending)
    }
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

/// Whether `share` of `games` is within four standard errors of `chance`.
fn agrees(share: f64, chance: f64, games: f64) -> bool {
    (share - chance).abs() < 4.0 * (chance * (1.0 - chance) / games).sqrt()
}

#[test]
fn a_table_is_announced_made_once_listed_and_deleted() {
    let cache = Cache::new();
    let first = cache.run("solve --size 2x3 --json", &[]);
    assert!(first.stderr.contains("of memory and"), "{}", first.stderr);
    assert!((number(&first.json()["value"]) - 480.258272).abs() < 1e-4);
    let second = cache.run("solve --size 2x3", &[]);
    assert!(
        second.stdout.contains("480.258")
            && second.stdout.contains("Solved already")
            && second.stderr.is_empty()
    );

    cache.run("solve --size 2 --goal 32 --json", &[]).json();
    assert!(cache.run("solve --list", &[]).stdout.contains("2x2_32_2-90_4-10"));
    cache.run("solve --delete 2x2_32_2-90_4-10 --json", &[]).json();
    cache.run("solve --delete ../2x3", &[]).assert_refused("no table");
    assert_eq!(cache.run("solve --list --json", &[]).json()["tables"].as_array().unwrap().len(), 1);
    cache.run("solve --size 2x3 --delete --json", &[]).json();
    assert_eq!(fs::read_dir(&cache.0).unwrap().count(), 0);
}

#[test]
fn what_cannot_be_solved_is_refused_with_its_cause() {
    let cache = Cache::new();
    for (words, cause) in [
        ("solve", "say what to solve"),
        ("solve --size 3x4", "nine cells"),
        ("solve --size 4", "formation"),
        ("solve --size 2 --goal 4096", "from 8 to 32"),
        ("solve --size 3 --shift", "--formation"),
        ("solve --formation block", "--goal"),
        ("solve --formation XX../.... --goal 64", "16 cells"),
        ("solve --formation X.../..../..../.... --goal 2048", "cannot fit"),
        ("solve --formation free1 --goal 64", "free2 to free15"),
        ("solve --formation free10 --goal 512", "cannot fit"),
        ("solve --formation t --shift --goal 64", "leave out --shift"),
        ("solve --formation t --goal 16 --board X,X,X,0/X,X,X,0/0,0,0,0/0,0,2,0", "does not fit t"),
        ("solve --formation snake --goal 64 --size 3", "for 4x4"),
        ("solve --size 3 --board 2,2/0,0", "3x3"),
        (
            "solve --formation snake --goal 32 --board X,X,X,X/X,X,X,0/0,0,0,0/0,0,2,0",
            "row 2, column 4 is empty",
        ),
        (
            "solve --formation snake --goal 32 --board X,X,X,X/X,X,X,X/X,0,0,0/0,0,2,0",
            "row 3, column 1 has a large",
        ),
        ("solve --board X,X,X,X/X,X,X,X/0,0,0,0/0,0,2,0", "needs --goal"),
        ("solve --delete", "--list"),
        ("arena --ai exact", "solve --formation"),
        ("arena --ai exact --size 5", "nine cells"),
        ("arena --ai exact --size 2 --set goal=20", "goal"),
        ("arena --board 2,4/4,2", "no move"),
    ] {
        cache.run(words, &[]).assert_refused(cause);
    }
    assert_eq!(fs::read_dir(&cache.0).unwrap().count(), 0);
}

#[test]
fn exact_scores_what_it_predicts_and_is_never_faulted() {
    let (cache, games) = (Cache::new(), tempfile::tempdir().unwrap());
    for start in [&["--size", "2x4"], &["--board", "64 32 16 0/2 4 0 0"]] {
        let predicted = number(&cache.run("solve --json", start).json()["value"]);
        let arena = cache.run("arena --games 1000 --json", start).json();
        let (mean, high) = (number(&arena["mean_score"]), number(&arena["ci95"][1]));
        assert!(
            arena["ai"] == "exact" && (mean - predicted).abs() < 2.0 * (high - mean),
            "{mean} against {predicted}"
        );
    }
    cache.run("arena --size 2x4 --games 3 --json --record", &[games.path().to_str().unwrap()]).json();
    for game in fs::read_dir(&games).unwrap() {
        let review = cache.run("review --json", &[game.unwrap().path().to_str().unwrap()]).json();
        assert_eq!(
            (&review["exact"], &review["accuracy"], &review["mistakes"]),
            (&json!(true), &json!(1.0), &json!([]))
        );
    }
}

#[test]
fn a_chance_is_borne_out_by_play() {
    let cache = Cache::new();
    let chance = number(&cache.run("solve --size 2x3 --goal 128 --json", &[]).json()["value"]);
    let arena =
        cache.run("arena --ai exact --size 2x3 --goal 128 --stop-at 128 --games 5000 --json", &[]).json();
    assert!(agrees(number(&arena["reached"]["128"]), chance, 5000.0), "{}", arena["reached"]);

    // Once the table sees no hope, the network may still save a game by breaking the formation.
    let chance = number(&cache.run("solve --goal 128 --json --board", &[PERIMETER]).json()["value"]);
    let arena = cache.run("arena --ai exact --stop-at 128 --games 400 --json --board", &[PERIMETER]).json();
    assert!(agrees(number(&arena["made"]["share"]), chance, 400.0), "{}", arena["made"]);
}

#[test]
fn a_family_is_solved_by_name_and_its_chance_is_borne_out_by_play() {
    let (cache, board) = (Cache::new(), "32768 16384 8192 4096/2048 1024 512 0/256 128 64 0/2 32 0 2");
    let solved = cache.run("solve --formation FREE5 --goal 32 --json --board", &[board]).json();
    assert_eq!([&solved["family"], &solved["name"]], ["free5", "free5_32_2-90_4-10"]);
    let arena = cache.run("arena --ai exact --stop-at 32 --games 1000 --json --board", &[board]).json();
    assert!(agrees(number(&arena["made"]["share"]), number(&solved["value"]), 1000.0), "{}", arena["made"]);

    let name = |formation: &str| {
        cache.run("solve --goal 16 --estimate --json --formation", &[formation]).json()["name"].clone()
    };
    assert_eq!([name("4431"), name("L1")], [name("XXX./X.../..../...."), name("perimeter")]);
}

#[test]
fn the_coach_uses_an_endgame_in_any_view_and_only_where_it_applies() {
    let (cache, games) = (Cache::new(), tempfile::tempdir().unwrap());
    let solved = cache
        .run("solve --formation perimeter --goal 128 --json --board", &["X X X 0/X X X 0/X X 4 2/2 2 2 2"])
        .json();
    assert!((number(&solved["value"]) - 0.81183).abs() < 6e-6);
    for board in [PERIMETER, "2 2 0 0/2 4 512 1024/2 128 2048 8192/2 256 4096 16384"] {
        let hint = cache.run("hint --json --goal 128", &[board]).json();
        assert_eq!(
            [&hint["exact"], &hint["goal"], &hint["moves"][0]["chance"]],
            [&json!(true), &json!(128), &solved["value"]]
        );
    }
    let text = cache.run("hint --goal 128", &[PERIMETER]).stdout;
    assert!(
        text.contains("exact chance of 128")
            && text.contains("81.18%")
            && text.contains("breaks the formation"),
        "{text}"
    );
    for (words, board) in [
        ("hint --json --ai network", PERIMETER),
        ("hint --json --goal 256", PERIMETER),
        ("hint --json", &PERIMETER.replace("256", "512")),
    ] {
        assert_eq!(cache.run(words, &[board]).json()["exact"], false, "{words} {board}");
    }

    cache
        .run(
            "arena --ai weighted --games 1 --max-moves 30 --json --record",
            &[games.path().to_str().unwrap(), "--board", PERIMETER],
        )
        .json();
    let game = fs::read_dir(&games).unwrap().next().unwrap().unwrap().path();
    let review = cache.run("review --json --goal 128", &[game.to_str().unwrap()]).json();
    let mistake =
        review["mistakes"].as_array().unwrap().iter().find(|mistake| mistake["exact"] == true).unwrap();
    let hint = cache.run("hint --json --goal 128", &[&mistake["board"].to_string()]).json();
    assert_eq!([&mistake["best"], &mistake["chance_best"]], [&hint["best"], &hint["moves"][0]["chance"]]);
}

/// Large new tiles make the tables tiny.
#[test]
fn the_network_follows_the_tables_that_one_command_makes() {
    let (cache, odds) = (Cache::new(), "--spawn 32:40,64:30,128:30");
    let board = "16384 8192 4096 2048/0 0 512 1024/0 32 64 32/0 0 32 32";
    let arena = |options: &str| {
        let words = format!("arena --json --depth 1 --games 500 --stop-at 512 {odds} {options} --board");
        cache.run(&words, &[board]).json()
    };
    let before = arena("--set tables=2");
    let solved = cache.run(&format!("solve --for-network --json {odds}"), &[]);
    assert_eq!(solved.stdout.lines().count(), 5, "{}", solved.stderr);
    let chance =
        number(&cache.run(&format!("solve --goal 512 --json {odds} --board"), &[board]).json()["value"]);
    let (after, without) = (arena("--set tables=2"), arena(""));
    assert!(number(&after["made"]["share"]) > chance - 0.04, "{} against {chance}", after["made"]);
    assert_ne!(after["mean_score"], before["mean_score"]);
    assert_eq!(without["mean_score"], before["mean_score"]);
    assert_eq!(
        (after["full_tables"].as_array().map(Vec::len), &without["full_tables"]),
        (Some(5), &Value::Null)
    );
    let title = cache.run(&format!("arena --depth 1 --games 1 --set tables=2 {odds}"), &[]).stdout;
    assert!(title.contains("5 full tables"), "{title}");
    let poor = "16384 8192 4096 2048/32 128 512 1024/64 32 128 64/128 64 32 0";
    let is_exact = |options: &str, board| {
        cache.run(&format!("hint --json {odds} {options}"), &[board]).json()["exact"] == true
    };
    assert_eq!([is_exact("", board), is_exact("", poor), is_exact("--goal 512", poor)], [true, false, true]);
    cache.run("solve --for-network --goal 256", &[]).assert_refused("cannot be used with");
    cache.run("solve --for-network --spawn 256:100", &[]).assert_refused("new tiles below 256");
}

#[test]
fn a_script_waits_only_for_a_table_that_it_asked_for() {
    let (cache, board) = (Cache::new(), ["2 2 0 0/0 0 0 8"]);
    let unasked = cache.run(&format!("hint --json {SLOW}"), &board);
    assert_eq!((&unasked.json()["ai"], cache.file("table")), (&json!("expectimax"), None));
    assert!(
        unasked.stderr.contains("standing in") && unasked.stderr.contains(&format!("twenty48 solve {SLOW}"))
    );
    assert_eq!(cache.run(&format!("hint --json --ai exact {SLOW}"), &board).json()["exact"], true);
    assert_eq!(cache.run(&format!("hint --json {SLOW}"), &board).json()["ai"], "exact");
    let in_arena = cache.run(&format!("arena --json --games 1 {SLOW}"), &[]);
    assert!(in_arena.json()["ai"] == "expectimax" && in_arena.stderr.contains("exact was not named"));

    fs::write(cache.file("table").unwrap(), "damage").unwrap();
    let damaged = cache.run(&format!("hint --json {SLOW}"), &board);
    assert!(damaged.stderr.contains("is damaged") && damaged.json()["ai"] == "expectimax");
    let unsolved = cache.run("hint --json --goal 1024 2,2,0/0,0,0/0,0,0", &[]);
    assert_eq!(unsolved.json()["table"], "twenty48 solve --size 3x3 --goal 1024");
}

#[test]
fn a_run_that_is_killed_goes_on_and_makes_the_same_table() {
    let (cache, undisturbed, words) = (Cache::new(), Cache::new(), format!("solve --json {SLOW}"));
    let mut child = cache.command(&words, &[]).spawn().unwrap();
    wait_for(|| cache.file("part").is_some_and(|part| part.metadata().unwrap().len() > 100_000));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(cache.run("solve --list", &[]).stdout.contains("unfinished"));
    assert!(cache.run(&words, &[]).stderr.contains("Going on"));
    undisturbed.run(&words, &[]).json();
    assert!(
        fs::read(cache.file("table").unwrap()).unwrap()
            == fs::read(undisturbed.file("table").unwrap()).unwrap()
    );
}

#[test]
fn a_damaged_table_is_named_and_made_again() {
    let cache = Cache::new();
    let commands =
        ["hint --json 2,2,0/0,0,0", "solve --size 2x3 --board 2,2,0/0,0,0 --json", "arena --size 2x3 --json"];
    let gist = |run: &Run| ["moves", "scores"].map(|name| run.json()[name].clone());
    let expected = commands.map(|words| gist(&cache.run(words, &[])));
    let path = cache.file("table").unwrap();
    let whole = fs::read(&path).unwrap();
    let mut rotten = whole.clone();
    rotten[1024..whole.len() - 3072].iter_mut().step_by(500).for_each(|byte| *byte ^= 1);
    for damaged in [&rotten[..], &whole[..whole.len() / 2], b"", b"hello"] {
        for (words, expected) in commands.iter().zip(&expected) {
            fs::write(&path, damaged).unwrap();
            let run = cache.run(words, &[]);
            assert!(run.stderr.contains("2x3_score_2-90_4-10.table\" is damaged"), "{words}: {}", run.stderr);
            assert!(gist(&run) == *expected && fs::read(&path).unwrap() == whole, "{words}");
        }
    }
}

#[test]
fn a_table_that_is_cut_while_it_is_in_use_is_made_again() {
    let (cache, boards) = (Cache::new(), ["2,2,0/0,0,0", "32,16,4/2,0,2"]);
    let expected = cache.run("hint --json", &[boards[1]]).json();
    let mut child = cache.command("hint --json --each -", &[]).spawn().unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let [_, answer] = boards.map(|board| {
        writeln!(input, "{board}").unwrap();
        let answer: Value = serde_json::from_str(&output.next().unwrap().unwrap()).unwrap();
        fs::write(cache.file("table").unwrap(), "").unwrap();
        answer
    });
    drop(input);
    assert!(child.wait().unwrap().success() && answer["exact"] == true);
    assert_eq!(answer["moves"][0]["value"], expected["moves"][0]["value"]);
}

#[test]
fn a_small_board_is_played_even_if_the_cache_cannot_be_written() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let run = |words| run_with_input(twenty48(words, &[]).env("TWENTY48_CACHE", file.path()), b"");
    assert_eq!(run("hint --json 2,2/0,0").json()["exact"], true);
    assert!(run("solve --size 2").stderr.contains("cannot write the table"));
}

#[cfg(unix)]
#[test]
fn the_terminal_offers_a_slow_table_and_then_uses_it() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = crate::terminal::Terminal::ready(home.path(), &SLOW.split(' ').collect::<Vec<_>>());
    terminal.press("t").expect("Expectimax is standing in. X solves 2x4: about");
    terminal.press("xx").expect("The solver has stopped");
    terminal.press("x").expect("X cancels");
    terminal.expect("2x4 is solved");
    terminal.press("t").expect("points to come (exact)");
}

#[test]
fn a_small_tile_is_not_taken_for_a_large_one_in_silence() {
    let cache = tempfile::tempdir().unwrap();
    let solve = |formation: &str, board: &str| {
        let mut command = twenty48("solve --goal 32 --formation", &[formation, "--board", board]);
        run_with_input(command.env("TWENTY48_CACHE", cache.path()), b"")
    };
    solve("free6", "X X X X/X X X X/X 16 16 2/2 8 0 0").assert_refused("which has 10 large tiles");
    assert!(
        solve("snake", "X X X X/16 X X X/16 0 0 0/0 0 0 2").stderr.contains("a 16 stands in the formation")
    );
}
