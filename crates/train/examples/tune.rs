//! Tunes a player's weights with the arena, by an evolution strategy: try mirrored pairs of random changes,
//! then move towards the best third. Each generation prints options for `twenty48 arena`, and for this program
//! to resume from.
//!
//!     cargo run --release -p twenty48-train --example tune -- --ai expectimax --set depth=5 --keep margin

use anyhow::{Context, Result};
use clap::Parser;
use rand_xoshiro::{
    SplitMix64,
    rand_core::{Rng, SeedableRng},
};
use twenty48_ai::{Choice, InstructionSet, Machine, PlayerKind, Setting};
use twenty48_arena::{Arena, Summary};
use twenty48_game::{Board, Rules, Seed, Size, parse_tile};

/// Tuning keeps to seeds from here up, so that lower ones measure strength fairly.
const FIRST_TUNING_SEED: u64 = 1 << 40;
const PAIRS: usize = 12;

#[derive(Parser)]
struct Options {
    #[arg(long)]
    ai: String,
    /// A starting value, as NAME=VALUE. Whole-number settings stay as set
    #[arg(long)]
    set: Vec<String>,
    /// A weight to leave alone
    #[arg(long)]
    keep: Vec<String>,
    /// Start each game from this 4x4 board. Late positions tell candidates apart in far fewer moves
    #[arg(long, value_parser = |text: &str| Board::read(text, Some(Size::CLASSIC)).map(|reading| reading.board))]
    from: Option<Board>,
    /// End each game when it makes this tile
    #[arg(long, value_parser = parse_tile)]
    stop_at: Option<u8>,
    /// Games for each candidate
    #[arg(long, default_value_t = 16)]
    games: u64,
    #[arg(long, default_value_t = 30)]
    generations: usize,
    #[arg(long, default_value_t = 2)]
    threads: usize,
}

/// The standard deviation of a change, on a logarithmic scale. A base of powers needs a gentle one.
fn spread(setting: &Setting) -> f64 {
    if setting.name.ends_with("growth") { 0.04 } else { 0.35 }
}

fn gaussian(random: &mut SplitMix64) -> f64 {
    (0..12).map(|_| f64::from(random.next_u32()) / f64::from(u32::MAX)).sum::<f64>() - 6.0
}

fn main() -> Result<()> {
    let options = Options::parse();
    let kind = PlayerKind::named(&options.ai)?;
    let machine = Machine::native(options.threads, InstructionSet::fastest())?;
    let parse = |text: &String| {
        text.split_once('=').and_then(|(name, value)| Some((name.into(), value.parse().ok()?)))
    };
    let given =
        options.set.iter().map(parse).collect::<Option<Vec<_>>>().context("--set takes NAME=VALUE")?;
    let recipe_with =
        |settings| Choice { settings, ..Choice::of(kind.name, &[]) }.recipe(Rules::default(), &machine);
    let start = recipe_with(given.clone())?.settings;
    let is_tuned =
        |setting: &&Setting| !setting.whole && !options.keep.iter().any(|name| name == setting.name);
    let mut weights: Vec<_> = kind
        .settings
        .iter()
        .filter(is_tuned)
        .filter_map(|setting| Some((setting, start.find(setting.name)?)))
        .collect();
    let changed = |weights: &[(&Setting, f64)], changes: &[f64]| -> Vec<(String, f64)> {
        let change = |(&(setting, value), change): (&(&Setting, f64), &f64)| {
            (setting.name.into(), (value * (spread(setting) * change).exp()).clamp(setting.min, setting.max))
        };
        weights.iter().zip(changes).map(change).collect()
    };

    let mut random =
        SplitMix64::seed_from_u64(weights.iter().fold(0, |seed, (_, value)| seed ^ value.to_bits()));
    for generation in 1..=options.generations {
        let mut candidates = Vec::new();
        for _ in 0..PAIRS {
            let changes: Vec<_> = weights.iter().map(|_| gaussian(&mut random)).collect();
            for changes in [changes.iter().map(|change| -change).collect(), changes] {
                let recipe = recipe_with([given.clone(), changed(&weights, &changes)].concat())?;
                let first_seed = Seed::new(FIRST_TUNING_SEED + u64::from(random.next_u32()))?;
                let usual = Arena::new(recipe.rules, first_seed, options.games);
                let arena = Arena { start: options.from, stop_at_rank: options.stop_at, ..usual };
                candidates.push((
                    Summary::of(&arena.outcomes(&recipe, &machine)).context("--games is 0")?.score.mean,
                    changes,
                ));
            }
        }
        candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
        let best = &candidates[..candidates.len() / 3];
        let mean_change =
            |index: usize| best.iter().map(|(_, changes)| changes[index]).sum::<f64>() / best.len() as f64;
        let next = changed(&weights, &(0..weights.len()).map(mean_change).collect::<Vec<_>>());
        weights.iter_mut().zip(&next).for_each(|(weight, next)| weight.1 = next.1);

        let mean = candidates.iter().map(|candidate| candidate.0).sum::<f64>() / candidates.len() as f64;
        let flags: Vec<_> = next.iter().map(|(name, value)| format!("--set {name}={value:.3}")).collect();
        println!("generation {generation}, mean {mean:.0}: {}", flags.join(" "));
    }
    Ok(())
}
