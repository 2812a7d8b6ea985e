//! The time and memory of a review at default settings, for a game and for one ten times as long.
//!
//!     cargo bench -p twenty48-coach --bench review

#[path = "../tests/all/common/mod.rs"]
mod common;

use std::{process::Command, time::Instant};

use twenty48_game::Rules;

fn main() {
    let arguments: Vec<_> = std::env::args().collect();
    if let [_, flag, file] = &arguments[..]
        && flag == "--review"
    {
        return measure(file);
    }
    // A weak player's moves are the dearest to judge, but only a strong one lasts.
    for (name, depth, moves) in [("weighted", 2, 1000), ("network", 1, 1000), ("network", 1, 10_000)] {
        let mut player = common::player(name, Some(depth), Rules::default());
        let mut games = (0..).map(|seed| common::play(&mut *player, Rules::default(), seed, moves));
        let record = games.find(|record| record.end().moves() == moves).expect("seeds never run out");
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, record.to_string()).unwrap();
        println!("{moves} moves of {name} at depth {depth}:");
        // Each review has a process of its own, so that the peak of memory is its own.
        for _ in 0..3 {
            assert!(Command::new(&arguments[0]).arg("--review").arg(file.path()).status().unwrap().success());
        }
    }
}

fn measure(file: &str) {
    let started = Instant::now();
    let record = twenty48_coach::import::read(&std::fs::read(file).unwrap()).unwrap().record;
    let review = common::review(&common::coach(Rules::default(), common::fitting_level(&record), 1), &record);
    assert_eq!(review.verdicts.len(), record.steps().len());
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("known on Linux only");
    println!("  {:.3} s on one thread, peak memory {}", started.elapsed().as_secs_f64(), peak.trim());
}
