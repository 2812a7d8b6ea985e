//! Names and fields that hold control characters are shown, and never obeyed.

use std::fs;

use serde_json::{Value, json};

use crate::common::{Run, run};

const ODD: &str = "a\x1b[2J\u{9b}\r\n\u{ffff}<&b";
const SHOWN: &str = r"a\u001b[2J\u009b\u000d\u000a";

#[track_caller]
fn assert_harmless(run: &Run) {
    for text in [&run.stdout, &run.stderr] {
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
    }
}

fn chart_text(path: &str) -> String {
    let svg = fs::read_to_string(path).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    document.descendants().filter_map(|node| node.text()).collect()
}

#[test]
fn every_field_of_a_file_of_results() {
    let folder = tempfile::tempdir().unwrap();
    let [file, chart] = ["results", "chart.svg"].map(|name| format!("{}/{name}", folder.path().display()));
    let frozen = include_str!("../data/results-v1.jsonl");
    for field in ["ai", "size", "spawn", "release", "weights", "weights_name", "ending"] {
        let change = |line| {
            let mut line: Value = serde_json::from_str(line).unwrap();
            line[field] = json!(ODD);
            format!("{line}\n")
        };
        let changed: String = frozen.lines().map(change).collect();
        for (text, is_alone) in [(changed.clone(), true), (changed + frozen, false)] {
            fs::write(&file, text).unwrap();
            let plain = run("arena --merge", &[&file, "--chart", &chart]);
            let for_scripts = run("arena --json --merge", &[&file]);
            [&plain, &for_scripts].into_iter().for_each(assert_harmless);
            if field == "ending" {
                plain.assert_refused(r"a\u001b[2J");
            } else if ["size", "spawn"].contains(&field) {
                plain.assert_refused(r"a\u{1b}[2J");
            } else if is_alone {
                assert_eq!(for_scripts.json()[field], ODD);
                let drawn = chart_text(&chart);
                if field == "ai" {
                    assert!(plain.stdout.contains(SHOWN) && drawn.contains(SHOWN), "{}", plain.stdout);
                }
            }
        }
    }
}

#[test]
fn the_name_of_a_network_and_a_mistaken_argument() {
    let folder = tempfile::tempdir().unwrap();
    let weights = folder.path().join(ODD.replace('\u{ffff}', ""));
    fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/../neural/embedded.safetensors"), &weights).unwrap();
    let played = run("arena --games 1 --depth 1 --max-moves 5 --weights", &[weights.to_str().unwrap()]);
    assert_harmless(&played);
    assert!(played.stdout.contains(SHOWN), "{}", played.stdout);

    let mistaken = run("arena --size", &[ODD]);
    assert_harmless(&mistaken);
    mistaken.assert_refused("error: invalid value");
}
