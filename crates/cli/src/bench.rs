//! `twenty48 bench`.

use anyhow::Result;
use serde_json::json;
use twenty48_ai::{InstructionSet, Workout};
use twenty48_coach::Bench;
use twenty48_system::output::print;
use twenty48_words::counted;

use crate::options::Threads;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  twenty48 bench
  twenty48 bench --threads 1 --json")]
pub struct Options {
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(options: &Options, instructions: InstructionSet) -> Result<()> {
    let bench = Bench::run(&options.threads.machine(instructions)?)?;
    let threads = options.threads.count();
    let simd = instructions.name();
    if options.json {
        let row = |Workout { name, moves, time, hash }: &Workout| {
            let signature = format!("{hash:016x}");
            json!({ "ai": name, "signature": signature, "moves": moves, "seconds": time.as_secs_f64() })
        };
        let report = json!({
            "signature": bench.signature(), "threads": threads, "simd": simd,
            "players": Vec::from_iter(bench.players.iter().map(row)), "coach": row(&bench.coach),
        });
        return Ok(print(&report.to_string())?);
    }
    print(&format!("On {}, {simd}\n", counted(threads as u64, "thread")))?;
    for Workout { name, moves, time, hash } in bench.players.iter().chain([&bench.coach]) {
        let each = 1000.0 * time.as_secs_f64() / *moves as f64;
        print(&format!("{name:<14}{hash:016x}  {each:>9.4} ms a move"))?;
    }
    Ok(print(&format!("\n{:<14}{}", "Signature", bench.signature()))?)
}
