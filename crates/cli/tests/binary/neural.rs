use std::fs;

use crate::{
    common::{run, twenty48},
    train::Out,
};

/// `--widths 128 --moves 3M`, stopped a little before its end.
const FROZEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/neural-checkpoint-v1.safetensors");
const LONG_RUN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../selfplay/run/neural.safetensors.checkpoint");
const BLOCK: &str = "edc4ba9300220000";

fn mean_score(weights: &str, options: &str) -> f64 {
    run(&format!("arena --json {options} --weights"), &[weights]).json()["mean_score"].as_f64().unwrap()
}

#[test]
fn a_short_run_learns_other_odds() {
    let out = Out::new();
    out.train("--json --neural --widths 128 --spawn 2:80,4:15,8:5 --moves 1500k --threads 2").json();
    assert_eq!(out.names(), ["net", "net.csv", "net.svg"]);
    // Random play scores about 900.
    let score = mean_score(out.path("").to_str().unwrap(), "--spawn 2:80,4:15,8:5 --depth 1 --games 200");
    assert!(score > 3000.0, "{score}");
}

#[test]
fn the_frozen_checkpoint_plays_as_it_did_and_is_taken_up_where_it_stopped() {
    assert_eq!(mean_score(FROZEN, "--depth 1 --games 50 --seed 1"), 28_250.08);
    let out = Out::new();
    fs::copy(FROZEN, out.path(".checkpoint")).unwrap();
    out.train("--neural --widths 256").assert_refused("another recipe (widths [128])");
    out.train("--lambda 0.5").assert_refused("are for n-tuples");
    let finished = out.train("--json");
    assert!(finished.stderr.contains("Going on from"), "{}", finished.stderr);
    assert!(finished.json()["moves"].as_u64() >= Some(3_000_000));
    let score = mean_score(out.path("").to_str().unwrap(), "--depth 1 --games 200");
    assert!(score > 0.8 * mean_score(FROZEN, "--depth 1 --games 200"), "{score}");

    fs::rename(out.path(""), out.path(".checkpoint")).unwrap();
    out.train("").assert_refused("it is a finished network");
}

#[test]
fn the_long_run_holds_the_block_and_gains_by_search() {
    let share_made = |depth: u32| {
        let arena =
            format!("arena --json --board {BLOCK} --stop-at 512 --games 300 --depth {depth} --weights");
        run(&arena, &[LONG_RUN]).json()["made"]["share"].as_f64().unwrap()
    };
    let (alone, searching) = (share_made(1), share_made(2));
    assert!(0.6 < alone && alone < searching, "{alone}, {searching}");
}

#[test]
fn a_hint_is_the_same_on_any_cpu_and_number_of_threads() {
    let [first, second] = [("portable", "1"), ("", "2")].map(|(simd, threads)| {
        let mut hint = twenty48("hint --json --depth 5 --threads", &[threads, "--weights", LONG_RUN, BLOCK]);
        let output = hint.env("TWENTY48_SIMD", simd).output().unwrap();
        serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()
    });
    assert_eq!(first["moves"], second["moves"]);
    assert_eq!(first["unit"], "heuristic");
    assert!((50.0..100.0).contains(&first["moves"][0]["value"].as_f64().unwrap()), "{first}");
}

#[test]
fn what_is_only_for_n_tuples_is_refused() {
    let out = Out::new();
    for (options, cause) in [
        ("--neural --size 5", "only for 4x4"),
        ("--neural --patterns 4x6", "are for n-tuples"),
        ("--neural --widths 100", "multiples of 128"),
        ("--widths 128", "--neural"),
    ] {
        out.train(options).assert_refused(cause);
    }
    run("shrink", &[FROZEN, "--out", out.path("").to_str().unwrap()]).assert_refused("only n-tuple networks");
    assert!(out.names().is_empty());
    run("arena --size 3 --weights", &[FROZEN]).assert_refused("the weights are for 4x4");
    run("arena --stages 16384 --weights", &[FROZEN]).assert_refused("takes no stages");
}
