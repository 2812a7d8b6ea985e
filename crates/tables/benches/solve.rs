//! The solver's speed beside the plain recursive one, and beside `pdf8` of macroxue/2048-ai.
//!
//!     cargo bench -p twenty48-tables -- [/abs/pdf8] [--large]
//!
//! Tables are written to a temporary folder, as `twenty48 solve` would write them.

use std::{
    process::{Command, Stdio},
    time::Instant,
};

use twenty48_boards::{InstructionSet, Workers};
use twenty48_tables::{Effort, PlainSolver, Problem, Shelf};

const ROUNDS: usize = 31;

fn seconds<T>(job: impl FnOnce() -> T) -> (f64, T) {
    let started = Instant::now();
    let result = job();
    (started.elapsed().as_secs_f64(), result)
}

/// The seconds, positions and bytes.
fn solve(name: &str, threads: usize) -> (f64, u64, usize) {
    let (folder, workers) = (tempfile::tempdir().unwrap(), Workers::new(threads).unwrap());
    let effort = Effort {
        workers: &workers,
        instructions: InstructionSet::fastest(),
        stop: &|| false,
        report: &|_| {},
    };
    let problem = Problem::named(&format!("{name}_2-90_4-10")).unwrap();
    let (seconds, table) = seconds(|| Shelf::in_folder(folder.path().into()).make(&problem, effort).unwrap());
    (seconds, table.summary.positions, table.size() as usize)
}

fn spread(mut figures: Vec<f64>) -> String {
    figures.sort_by(f64::total_cmp);
    format!("{:.3} ({:.3} to {:.3})", figures[figures.len() / 2], figures[0], figures[figures.len() - 1])
}

fn main() {
    let peer = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    for name in ["XXXoXXXoXXoooooo_256", "XXXXXXXXoooooooo_256"] {
        // Two separate runs at once show the most that this machine's second core can add.
        let two_at_once = || {
            seconds(|| std::thread::scope(|scope| (drop(scope.spawn(|| solve(name, 1))), solve(name, 1)))).0
        };
        let rounds = Vec::from_iter((0..ROUNDS).map(|_| [solve(name, 1).0, solve(name, 2).0, two_at_once()]));
        let figure = |of: fn(&[f64; 3]) -> f64| spread(rounds.iter().map(of).collect());
        println!("{name}: {} s on one thread", figure(|[one, ..]| *one));
        println!("  two threads against one: {}", figure(|[one, two, _]| one / two));
        println!("  two runs at once against one: {}", figure(|[one, _, both]| 2.0 * one / both));
    }
    if let Some(peer) = peer {
        let theirs = || {
            seconds(|| {
                assert!(Command::new(&peer).arg("256").stdout(Stdio::null()).status().unwrap().success())
            })
            .0
        };
        println!(
            "the first against pdf8 256: {}",
            spread((0..3).map(|_| theirs() / solve("XXXoXXXoXXoooooo_256", 1).0).collect())
        );
    }

    // The plain solver knows no symmetry, so its rate counts the same positions as ours does.
    let (plain_seconds, _) =
        seconds(|| PlainSolver::new(Problem::named("2x4_128_2-90_4-10").unwrap()).new_game().unwrap());
    let plain_rate = solve("2x4_128", 1).1 as f64 / plain_seconds;
    println!("the plain solver, on 2x4 for 128: {plain_rate:.0} positions a second");
    let large = ["3x3_score", "XXXoXXXooooooooo_512"]
        .into_iter()
        .filter(|_| std::env::args().any(|argument| argument == "--large"));
    for name in ["2x4_score"].into_iter().chain(large) {
        let (seconds, positions, bytes) = solve(name, 2);
        let ratio = positions as f64 / seconds / plain_rate;
        println!(
            "{name}: {positions} positions, {bytes} bytes, {seconds:.2} s on two threads, {ratio:.0} times the plain rate"
        );
    }
}
