use std::fs;

use crate::{common::run, train::Out};

/// `--widths 128 --moves 3M`, stopped before its end.
const FROZEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/neural-checkpoint-v1.safetensors");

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
    assert_eq!(mean_score(FROZEN, "--depth 1 --games 50 --seed 1"), 11_759.6);
    let out = Out::new();
    fs::copy(FROZEN, out.path(".checkpoint")).unwrap();
    out.train("--neural --widths 256")
        .assert_refused("another recipe (widths 128). To go on, give only --out");
    out.train("--moves 5M").assert_refused("another recipe (budget moves 3000000)");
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
fn a_run_from_a_network_keeps_what_that_had_learnt() {
    let out = Out::new();
    let report = out.train("--json --neural --from embedded --moves 400k --threads 2").json();
    // The embedded network scores about 450,000, and a new one would not reach 10,000.
    assert!((250_000.0..650_000.0).contains(&report["mean_score"].as_f64().unwrap()), "{report}");
    // A hint's points follow from the stages that the network is known to fail.
    let points = |weights: &str| {
        let hint = run("hint 1120000003000001 --depth 1 --json --weights", &[weights]).json();
        hint["moves"][0]["value"].as_f64().unwrap()
    };
    let ratio = points(out.path("").to_str().unwrap()) / points("embedded");
    assert!((0.65..1.45).contains(&ratio), "{ratio}");

    let out = Out::new();
    fs::copy(FROZEN, out.path(".checkpoint")).unwrap();
    out.train("--neural --from embedded").assert_refused("another recipe (no from)");
    let tuples = concat!(env!("CARGO_MANIFEST_DIR"), "/../network/embedded-3x3.safetensors");
    run("train --neural --out", &[out.path("2").to_str().unwrap(), "--from", tuples])
        .assert_refused("has n-tuples");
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

#[test]
fn networks_that_play_one_stage_are_shown_with_the_share_that_they_made() {
    let arena =
        "arena --board edc4ba9300220000 --stop-at 512 --depth 1 --games 40 --weights embedded --weights";
    let (text, json) = (run(arena, &[FROZEN]).stdout, run(arena, &[FROZEN, "--json"]).json());
    let share = 100.0 * json["players"][0]["made"]["share"].as_f64().unwrap();
    assert!(text.contains(&format!("(made 512 in {share:.1}%, ")) && !text.contains("cut short"), "{text}");
}
