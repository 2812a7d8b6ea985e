//! `arena` with several players, files of results, and charts.

use std::{fs, path::Path};

use serde_json::{Value, json};

use crate::common::{Run, run, twenty48, wait_for};

fn arena(options: &str, files: &[&Path]) -> Run {
    run(&format!("arena {options}"), &files.iter().map(|path| path.to_str().unwrap()).collect::<Vec<_>>())
}

#[test]
fn players_meet_on_the_same_seeds_and_a_real_difference_is_told_from_none() {
    let folder = tempfile::tempdir().unwrap();
    let chart = folder.path().join("chart.svg");
    let options = "--ai weighted,random --depth 1 --set loss=10000,10001 --games 30 --seed 5";
    let all = arena(&format!("{options} --json --chart"), &[&chart]).json();
    let names: Vec<_> = all["players"].as_array().unwrap().iter().map(|player| &player["ai"]).collect();
    assert_eq!(names, ["weighted", "weighted", "random"]);
    let alone = arena("--json --ai random --games 30 --seed 5", &[]).json();
    assert_eq!(all["players"][2]["scores"], alone["scores"]);

    let [same, worse] = [0, 1].map(|index| &all["comparisons"][index]);
    assert_eq!((&same["significant"], &worse["significant"]), (&json!(false), &json!(true)));
    let mean = |player: &Value| player["mean_score"].as_f64().unwrap();
    assert!(
        (worse["mean_difference"].as_f64().unwrap() - mean(&alone) + mean(&all["players"][0])).abs() < 1e-6
    );
    let text = arena(options, &[]).stdout;
    assert!(text.contains("no significant difference") && text.contains("significantly worse"), "{text}");
    let svg = fs::read_to_string(chart).unwrap();
    assert!(["Milliseconds a move", "random", "weighted, loss 10001"].iter().all(|text| svg.contains(text)));
}

#[test]
fn a_killed_run_goes_on_to_the_same_scores() {
    const OPTIONS: &str = "--json --ai weighted --games 40 --max-moves 600 --threads 2";
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("results.jsonl");
    let mut first =
        twenty48(&format!("arena {OPTIONS} --results"), &[file.to_str().unwrap()]).spawn().unwrap();
    wait_for(|| fs::read_to_string(&file).is_ok_and(|text| text.lines().count() > 4));
    first.kill().and_then(|()| first.wait()).unwrap();
    let text = fs::read(&file).unwrap();
    fs::write(&file, &text[..text.len() - 20]).unwrap();

    let resumed = arena(&format!("{OPTIONS} --results"), &[&file]);
    assert!(
        resumed.stderr.contains("was cut short") && resumed.stderr.contains("from the results"),
        "{}",
        resumed.stderr
    );
    assert_eq!(resumed.json()["scores"], arena(OPTIONS, &[]).json()["scores"]);
    assert_eq!(fs::read_to_string(&file).unwrap().matches("\"seed\"").count(), 40);
}

#[test]
fn separate_seed_ranges_merge_into_the_whole_run() {
    let folder = tempfile::tempdir().unwrap();
    let [low, high, small] = ["low", "high", "small"].map(|name| folder.path().join(name));
    arena("--json --ai random --games 12 --results", &[&low]).json();
    arena("--json --ai random --games 10 --seed 10 --results", &[&high]).json();
    let (merged, whole) =
        (arena("--json --merge", &[&high, &low]).json(), arena("--json --ai random --games 20", &[]).json());
    for field in ["ai", "games", "scores", "seeds", "mean_score", "ci95", "reached", "moves", "endings"] {
        assert_eq!(merged[field], whole[field], "{field}");
    }

    arena("--json --ai random --size 3 --results", &[&small]).json();
    arena("--merge", &[&low, &small]).assert_refused("--size 4x4 and 3x3");
    let other_game = fs::read_to_string(&high).unwrap().replacen("\"score\":1368", "\"score\":1364", 1);
    fs::write(&high, other_game).unwrap();
    arena("--merge", &[&high, &low]).assert_refused("was played twice");
}

#[test]
fn one_network_under_two_names_plays_once_and_keeps_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("results");
    let copy = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../neural/embedded.safetensors"));
    let options = format!(
        "--json --time 0.02 --games 2 --max-moves 200 --results {} --weights embedded --weights",
        file.display()
    );
    let played = arena(&options, &[copy]).json();
    let merged = arena("--json --merge", &[&file]).json();
    assert_eq!((&merged["scores"], &merged["weights_name"]), (&played["scores"], &json!("embedded")));
}

#[test]
fn the_frozen_results_read_as_people_save_them() {
    let folder = tempfile::tempdir().unwrap();
    let (file, text) = (folder.path().join("results"), include_str!("../data/results-v1.jsonl"));
    let utf16: Vec<_> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
    let edited =
        format!("# my run\n{text}").replace('\n', "\r").replace("1368", "1368.0").replace(":1,", ":1.0,");
    for bytes in [
        text.as_bytes(),
        edited.as_bytes(),
        text.trim_end().as_bytes(),
        windows.as_bytes(),
        &utf16,
        text.repeat(2).as_bytes(),
    ] {
        fs::write(&file, bytes).unwrap();
        assert_eq!(arena("--json --merge", &[&file]).json()["scores"], json!([1368, 1772, 692]));
    }
    fs::write(&file, text.replace("1368", "1368.5")).unwrap();
    arena("--merge", &[&file]).assert_refused("line 2: score: invalid type");
}

#[test]
fn games_of_the_first_release_are_not_taken_for_games_of_this_one() {
    let folder = tempfile::tempdir().unwrap();
    let (file, text) = (folder.path().join("results"), include_str!("../data/results-v1.jsonl"));
    fs::write(&file, text).unwrap();
    let release = arena("--json --ai random --games 1 --results", &[&file]).json()["release"].clone();
    assert!(release != "0.1.0" && fs::read_to_string(file).unwrap().len() > text.len());
    let latest = include_str!("../../../../CHANGELOG.md").lines().find_map(|line| line.strip_prefix("## "));
    assert_eq!(latest, release.as_str());
}

#[test]
fn no_output_replaces_another_file() {
    let folder = tempfile::tempdir().unwrap();
    let [file, same, photo] = ["x.svg", "./x.svg", "photo.svg"].map(|name| folder.path().join(name));
    for (first, second) in [("--csv", "--results"), ("--chart", "--results"), ("--csv", "--chart")] {
        arena(&format!("--ai random {first}"), &[&file, Path::new(second), &same])
            .assert_refused("the same file");
    }
    fs::write(&photo, "<svg></svg>").unwrap();
    arena("--ai random --chart", &[&photo]).assert_refused("not an earlier chart");
    for _ in 0..2 {
        arena("--json --ai random,weighted --games 2 --chart", &[&file]).json();
    }
}

#[test]
fn results_that_are_being_added_to_are_locked_by_another_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("results");
    let words = "arena --ai weighted --threads 1 --games 100000 --results";
    let mut child = twenty48(words, &[file.to_str().unwrap()]).spawn().unwrap();
    wait_for(|| fs::read_to_string(&file).is_ok_and(|text| text.lines().count() > 1));
    // On Windows, a lock on the file itself would keep `--merge` from reading it.
    let is_free = fs::File::open(&file).unwrap().try_lock().is_ok();
    let second = arena("--ai random --results", &[&file]);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(is_free);
    second.assert_refused("another twenty48 is running");
}

#[test]
fn a_sequential_test_ends_where_every_score_is_0() {
    let board = "2,0,0,0/0,0,0,0/0,0,0,0/0,0,0,4";
    let test =
        arena(&format!("--json --ai random,weighted --max-moves 1 --board {board} --sprt 5"), &[]).json();
    assert_eq!(
        (&test["sequential"]["verdict"], &test["sequential"]["games"]),
        (&json!("not-better"), &json!(32))
    );
}

#[test]
fn weights_say_which_size_is_played() {
    let weights = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../network/embedded-3x3.safetensors"));
    assert_eq!(arena("--json --depth 1 --games 1 --weights", &[weights]).json()["size"], "3x3");
}

#[test]
fn another_file_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("notes.txt");
    for text in ["my notes\n", "{\"unfinished\": "] {
        fs::write(&file, text).unwrap();
        arena("--ai random --results", &[&file]).assert_refused("line 1: it is not from");
        arena("--ai random --chart", &[&file]).assert_refused("must end in .svg");
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
    arena("--simulations 10,000", &[]).assert_refused("write 10000");
}

#[test]
fn a_sweep_is_charted_against_its_setting_and_each_game_is_a_row() {
    let folder = tempfile::tempdir().unwrap();
    let [chart, table, notes] = ["chart.svg", "games.csv", "notes.csv"].map(|name| folder.path().join(name));
    let options = "--json --ai weighted --depth 1 --set loss=5,10000 --games 3 --chart";
    let all = arena(options, &[&chart, Path::new("--csv"), &table]).json();
    let svg = fs::read_to_string(chart).unwrap();
    assert!(svg.contains("loss") && !svg.contains("Milliseconds"), "{svg}");
    let table = fs::read_to_string(table).unwrap();
    let rows: Vec<_> = table.lines().collect();
    assert_eq!((rows[0], rows.len()), ("player,seed,score,max_tile,moves,ending,ms_per_move,loss", 7));
    assert!(rows[6].contains(&format!(",2,{},", all["players"][1]["scores"][2])), "{table}");

    fs::write(&notes, "mine").unwrap();
    arena("--ai random --csv", &[&notes]).assert_refused("not an earlier table");
    assert_eq!(fs::read_to_string(notes).unwrap(), "mine");
}
