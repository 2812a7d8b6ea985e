//! How well a review at default settings tells bad moves from good ones.
//!
//!     cargo run --release -p twenty48-coach --example planted -- [GAMES] [PLAYER] [DEPTH]

#[path = "../tests/common/mod.rs"]
mod common;
#[path = "../tests/common/planting.rs"]
mod planting;

use twenty48_game::Rules;

/// No threshold was chosen on these seeds.
const FIRST_SEED: u64 = 7_000_000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let argument = |place: usize, usual: &str| std::env::args().nth(place).unwrap_or(usual.into());
    let (games, name, depth): (u64, _, _) =
        (argument(1, "50").parse()?, argument(2, "network"), argument(3, "2").parse()?);
    let rules = Rules::default();
    let (coach, mut counts) =
        (common::coach(rules, std::thread::available_parallelism()?.get()), planting::Counts::default());
    let (mut player, mut points) = (common::player(&name, Some(depth), rules), 0);
    for seed in FIRST_SEED..FIRST_SEED + games {
        let record = common::play(&mut *player, rules, seed, u64::MAX);
        points += record.end().score();
        counts.add(&coach, &record, 10);
    }
    println!("{games} games of {name} at depth {depth}, with a mean of {}", points / games.max(1));
    for (moves, blamed, all) in
        [("planted", counts.planted_found, counts.planted), ("own", counts.own_blamed, counts.own)]
    {
        println!(
            "{moves} moves labelled mistake or worse: {blamed} of {all}, {:.3}%",
            100.0 * blamed as f64 / all as f64
        );
    }
    Ok(())
}
