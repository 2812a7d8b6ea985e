use std::{
    fs,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
};

use tempfile::TempDir;
use twenty48_game::Record;

use crate::common::{Run, run, twenty48, wait_for};

/// A folder with room for one network.
pub struct Out(TempDir);

impl Out {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, suffix: &str) -> PathBuf {
        self.0.path().join(format!("net{suffix}"))
    }

    pub fn train(&self, options: &str) -> Run {
        run(&format!("train {options} --out"), &[self.path("").to_str().unwrap()])
    }

    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(&self.0)
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }
}

fn greedy_score(weights: &Path, options: &str) -> f64 {
    let arena = run(
        &format!("arena --json --depth 1 --games 1000 {options} --weights"),
        &[weights.to_str().unwrap()],
    );
    arena.json()["mean_score"].as_f64().unwrap()
}

/// The mean, over some of its own games, of the score after 500 moves and the points that a hint then promises.
fn promised_score(weights: &Path) -> f64 {
    const GAMES: u32 = 40;
    let (records, weights) = (tempfile::tempdir().unwrap(), weights.to_str().unwrap());
    let arena = format!("arena --json --depth 1 --games {GAMES} --max-moves 500 --weights");
    run(&arena, &[weights, "--record", records.path().to_str().unwrap()]).json();
    let promise = |path| {
        let end = *fs::read_to_string(path).unwrap().parse::<Record>().unwrap().end();
        let hint = run("hint --json --depth 1 --weights", &[weights, &end.board().to_string()]).json();
        end.score() as f64 + hint["moves"][0]["value"].as_f64().unwrap_or(0.0)
    };
    fs::read_dir(&records).unwrap().map(|entry| promise(entry.unwrap().path())).sum::<f64>()
        / f64::from(GAMES)
}

/// Threads race, so no two such runs are alike. The closer checks are made on one thread.
#[test]
fn two_threads_learn_together() {
    let out = Out::new();
    assert_eq!(out.train("--json --patterns 4x5+ --moves 2M --threads 2").json()["moves"], 2_000_000);
    assert!(greedy_score(&out.path(""), "") > 10_000.0);
}

#[test]
fn a_short_run_learns_and_keeps_its_strength_when_shrunk() {
    let out = Out::new();
    assert_eq!(out.train("--json --patterns 4x5+ --moves 3M --threads 1").json()["moves"], 3_000_000);
    assert_eq!(out.names(), ["net", "net.csv", "net.svg"]);
    let curve = fs::read_to_string(out.path(".csv")).unwrap();
    let scores: Vec<f64> =
        curve.lines().skip(1).map(|line| line.split(',').nth(3).unwrap().parse().unwrap()).collect();
    assert!(curve.starts_with("moves,seconds,games,mean_score") && scores.len() > 10);
    assert!(fs::read_to_string(out.path(".svg")).unwrap().contains("Moves trained"));
    let full = greedy_score(&out.path(""), "");
    assert!(full > 15_000.0 && full > 2.0 * scores[0], "{full} after {scores:?}");

    let promised = promised_score(&out.path(""));
    assert!((promised / full - 1.0).abs() < 0.15, "{promised} against {full}");

    let (from, to) = (out.path(""), out.path(".small"));
    let shrink = |bytes| {
        run("shrink --moves 300k --bytes", &[bytes, from.to_str().unwrap(), "--out", to.to_str().unwrap()])
    };
    shrink("100").assert_refused("no room");
    assert_eq!(shrink("300k").status, Some(0));
    assert!((270_000..=300_000).contains(&to.metadata().unwrap().len()));
    assert!(greedy_score(&to, "") > 0.8 * full);
    shrink("300k").assert_refused("never overwritten");
}

#[test]
fn every_method_learns_in_its_own_way() {
    let methods = [
        ("", ""),
        ("--plain", ""),
        ("--exact-tiles", ""),
        ("--coherence-from 0.9", ""),
        ("--rate 0.3", ""),
        ("--optimism 2", ""),
        ("--lambda 0.8", ""),
        ("--restarts 0.2", ""),
        ("--late-starts 0.2", ""),
        ("--max-error 0.1", ""),
        ("--max-rise 0", ""),
        ("--orderly 0", ""),
        ("--stages 256,512", ""),
        ("", "--spawn 2:50,4:30,8:20"),
    ];
    let mut last_games = Vec::new();
    for (method, rules) in methods {
        let out = Out::new();
        let report =
            out.train(&format!("--json --patterns 5x4 --moves 1M --threads 1 {method} {rules}")).json();
        let score = greedy_score(&out.path(""), rules);
        let random =
            run(&format!("arena --json --ai random --games 200 {rules}"), &[]).json()["mean_score"].as_f64();
        assert!(score > 4.0 * random.unwrap(), "{method} {rules}: {score}");
        // One thread always trains alike, so an option that was ignored would repeat another run's games.
        assert!(!last_games.contains(&report["mean_score"]), "{method} {rules} changes nothing");
        last_games.push(report["mean_score"].clone());
    }
}

#[test]
fn a_run_that_is_ruined_at_its_end_gives_its_best_network() {
    // Coherence starts every weight at the full rate, which is far too much with this lambda.
    let out = Out::new();
    let ruined = out.train(
        "--json --patterns 0123,4567 --moves 5M --threads 1 --lambda 0.9 --rate 0.02 --coherence-from 0.96",
    );
    assert!(ruined.stderr.contains("clearly stronger after"), "{}", ruined.stderr);
    assert!(greedy_score(&out.path(""), "") > 2.0 * ruined.json()["mean_score"].as_f64().unwrap());
    assert_eq!(out.names(), ["net", "net.csv", "net.svg"]);
}

#[test]
fn one_thread_makes_the_same_network_from_the_same_seed() {
    let [first, again, other] = [("1", "portable"), ("1", ""), ("2", "")].map(|(seed, simd)| {
        let out = Out::new();
        let path = out.path("");
        let mut train = twenty48(
            "train --patterns 5x4 --moves 200k --threads 1 --seed",
            &[seed, "--out", path.to_str().unwrap()],
        );
        assert!(train.env("TWENTY48_SIMD", simd).output().unwrap().status.success());
        fs::read(path).unwrap()
    });
    assert!(first == again && first[2000..] != other[2000..]);
}

#[test]
fn a_killed_run_goes_on_and_nothing_is_overwritten() {
    // It never ends by itself.
    const RECIPE: &str = "--json --patterns 5x4 --moves 1e15 --threads 1";
    let out = Out::new();
    let mut first =
        twenty48(&format!("train {RECIPE} --checkpoint-every 0.2 --out"), &[out.path("").to_str().unwrap()])
            .spawn()
            .unwrap();
    // A checkpoint plays as it stands.
    wait_for(|| out.path(".checkpoint").exists() && greedy_score(&out.path(".checkpoint"), "") > 2000.0);
    out.train(RECIPE).assert_refused("another twenty48 is running");
    first.kill().and_then(|()| first.wait()).unwrap();

    let checkpoint = fs::read(out.path(".checkpoint")).unwrap();
    out.train(&format!("{RECIPE} --lambda 0.9")).assert_refused("another recipe (lambda 0.5)");
    assert_eq!(fs::read(out.path(".checkpoint")).unwrap(), checkpoint);
    fs::write(out.path(".checkpoint"), &checkpoint[..checkpoint.len() - 9]).unwrap();
    out.train(RECIPE).assert_refused("cut short");
    fs::write(out.path(".checkpoint"), &checkpoint).unwrap();

    // A folder in the way makes every further checkpoint fail.
    let _ = fs::remove_file(out.path(".checkpoint.part"));
    fs::create_dir(out.path(".checkpoint.part")).unwrap();
    let mut failing =
        twenty48(&format!("train {RECIPE} --checkpoint-every 0 --out"), &[out.path("").to_str().unwrap()])
            .spawn()
            .unwrap();
    let mut messages = BufReader::new(failing.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(messages.next().unwrap().contains("Going on from"));
    assert!(messages.any(|line| line.contains("earlier checkpoint is kept")));
    failing.kill().and_then(|()| failing.wait()).unwrap();
    assert_eq!(fs::read(out.path(".checkpoint")).unwrap(), checkpoint);
}

#[test]
fn a_budget_in_minutes_is_used_up_and_the_network_is_never_overwritten() {
    const RECIPE: &str = "--json --patterns 5x4 --minutes 0.005";
    let out = Out::new();
    assert!(out.train(RECIPE).json()["seconds"].as_f64() >= Some(0.3));
    let network = fs::read(out.path("")).unwrap();
    out.train(RECIPE).assert_refused("never overwritten");
    assert_eq!(fs::read(out.path("")).unwrap(), network);
}

#[cfg(unix)]
#[test]
fn ctrl_c_writes_a_checkpoint() {
    let out = Out::new();
    let mut child =
        twenty48("train --patterns 5x4 --out", &[out.path("").to_str().unwrap()]).spawn().unwrap();
    let mut messages = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(messages.next().unwrap().contains("Ctrl-C saves a checkpoint"));
    crate::common::press_ctrl_c(&child);
    assert!(messages.any(|line| line.contains("the same command goes on")));
    let output = child.wait_with_output().unwrap();
    assert!(output.status.code() == Some(1) && out.path(".checkpoint").exists() && !out.path("").exists());
}

#[test]
fn the_frozen_checkpoint_is_taken_up_where_it_stopped() {
    let out = Out::new();
    fs::write(out.path(".checkpoint"), include_bytes!("../data/checkpoint-v1.safetensors")).unwrap();
    let finished = out.train("--json --patterns 012 --moves 300k --exact-tiles --rate 0.2 --coherence-from 0.5 --lambda 0.5 --optimism 1 --restarts 0.5");
    assert!(finished.stderr.contains("after 200,000 moves"), "{}", finished.stderr);
    assert_eq!(finished.json()["moves"], 300_000);
    assert!(fs::read_to_string(out.path(".csv")).unwrap().lines().nth(1).unwrap().starts_with("100000,"));
}

#[test]
fn nonsense_is_refused() {
    let out = Out::new();
    for (options, cause) in [
        ("--patterns 0120", "names a cell twice"),
        ("--patterns big", "nor one of 5x4"),
        ("--patterns 01234567", "more than 7 cells"),
        ("--patterns 0123456,456789a --stages 256,512", "the limit is"),
        ("--stages 1000", "multiples of 256"),
        ("--moves 0", "whole number"),
        ("--lambda 2", "from 0 to 1"),
        ("--size 6", "at most 32 cells"),
    ] {
        out.train(options).assert_refused(cause);
    }
    assert!(out.names().is_empty());
    fs::write(out.path(".csv"), "my own figures").unwrap();
    out.train("").assert_refused("would replace");
}

#[test]
fn other_boards_are_learnt_and_their_weights_play_only_there() {
    for (size, transposed, moves) in [("3", "3", "2M"), ("3x4", "4x3", "1M"), ("4x5", "5x4", "1M")] {
        let out = Out::new();
        out.train(&format!("--json --threads 1 --size {size} --moves {moves}")).json();
        let weights = out.path("");
        let score = |options: &str, extra: &[&str]| {
            let arena = format!("arena --json --games 50 --size {transposed} {options}");
            run(&arena, extra).json()["mean_score"].as_f64().unwrap()
        };
        let ours = score("--depth 1 --weights", &[weights.to_str().unwrap()]);
        assert!(ours > 3.0 * score("--ai random", &[]), "{ours} on {size}");
        run("arena --size 4 --weights", &[weights.to_str().unwrap()]).assert_refused("the weights are for");
    }
}
