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

/// Whether these are its games, all of them and no others.
pub(crate) fn is_met_by(entrant: &Entrant, games: &[Outcome]) -> bool {
    let usual = arena();
    games.iter().map(|game| game.seed).eq(FIRST_SEED..FIRST_SEED + GAMES)
        && entrant.arena().is_ok_and(|own| {
            (own.rules, own.start, own.max_moves, own.stop_at_rank)
                == (usual.rules, None, usual.max_moves, None)
        })
}
