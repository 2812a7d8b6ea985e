//! The one set of games by which players are compared in public.

use twenty48_game::{Rules, Seed};

use crate::{Arena, Entrant, Outcome};

/// Its seeds and rules never change. Other games would get another name.
pub const NAME: &str = "classic-100";
pub const FIRST_SEED: u64 = 2_048_000_000;
pub const GAMES: u64 = 100;

pub fn arena() -> Arena {
    Arena { record: true, ..Arena::new(Rules::default(), Seed::new(FIRST_SEED).expect("it is small"), GAMES) }
}

/// How many of an entrant's games are the benchmark's.
pub(crate) fn games_among(entrant: &Entrant, games: &[Outcome]) -> u64 {
    let limits = |arena: Arena| (arena.rules, arena.start, arena.max_moves, arena.stop_at_rank);
    let has_its_rules = entrant.arena().is_ok_and(|own| limits(own) == limits(arena()));
    games.iter().filter(|game| has_its_rules && (FIRST_SEED..FIRST_SEED + GAMES).contains(&game.seed)).count()
        as u64
}
