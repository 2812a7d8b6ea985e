//! The one budget for tables, and which of them must go to make room for another.

use crate::{Error, Estimate, Problem};

/// Only `solve` makes a larger table. That may take hours, so it stays until the user deletes it.
pub const MAX_CACHED_TABLE_BYTES: u64 = 500_000_000;
pub(crate) const DISK_BYTES: u64 = 2_000_000_000;
pub(crate) const MEMORY_BYTES: u64 = if cfg!(target_family = "wasm") { 500_000_000 } else { 1_000_000_000 };
/// A table counts as at least this, which limits their number too.
const LEAST_BYTES: u64 = 30_000_000;
/// Left free on the disk, for saved games.
const RESERVE_BYTES: u64 = 50_000_000;

/// A table that is kept, whole or not.
pub struct Entry {
    pub problem: Problem,
    pub bytes: u64,
    pub is_finished: bool,
}

fn is_cached(problem: Problem) -> bool {
    Estimate::of(problem, 1).is_ok_and(|estimate| estimate.disk_bytes <= MAX_CACHED_TABLE_BYTES)
}

/// The tables that must go before `wanted` is made. In `kept`, those that were used last come last.
pub(crate) fn to_evict(
    kept: Vec<Entry>,
    wanted: Problem,
    budget: u64,
    free: u64,
) -> Result<Vec<Problem>, Error> {
    let whole = Estimate::of(wanted, 1)?.disk_bytes;
    let (begun, mut others): (Vec<_>, Vec<_>) = kept.into_iter().partition(|entry| entry.problem == wanted);
    others.retain(|entry| is_cached(entry.problem));
    // What cost least, or was given up, goes first.
    others.sort_by_cached_key(|entry| entry.is_finished && !entry.problem.is_quick());

    let needed = whole.saturating_sub(begun.iter().map(|entry| entry.bytes).sum()) + RESERVE_BYTES;
    let counted = others.iter().map(|entry| entry.bytes).chain(is_cached(wanted).then_some(whole));
    let (mut used, mut room) = (counted.map(|bytes| bytes.max(LEAST_BYTES)).sum::<u64>(), free);
    let mut evicted = Vec::new();
    for entry in others {
        if used <= budget && room >= needed {
            break;
        }
        (used, room) = (used - entry.bytes.max(LEAST_BYTES), room.saturating_add(entry.bytes));
        evicted.push(entry.problem);
    }
    if room < needed { Err(Error::NoRoom { needed, free }) } else { Ok(evicted) }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MB: u64 = 1_000_000;

    fn named(name: &str) -> Problem {
        Problem::named(&format!("{name}_2-90_4-10")).unwrap()
    }

    fn evicted(budget: u64, free: u64) -> Result<Vec<Problem>, Error> {
        let kept = [
            ("L3f_512", 3000 * MB, true),
            ("3x3_score", 135 * MB, true),
            ("2x2_score", 1, true),
            ("3x3_1024", 40 * MB, false),
        ];
        let entry = |(name, bytes, is_finished)| Entry { problem: named(name), bytes, is_finished };
        to_evict(kept.map(entry).into(), named("XXXoXXXooooooooo_128"), budget, free)
    }

    #[test]
    fn the_cheapest_go_first_and_a_table_that_only_solve_makes_never() {
        let order = ["2x2_score", "3x3_1024", "3x3_score"].map(named);
        for (budget, count) in [(400, 0), (330, 1), (300, 2), (200, 3), (1, 3)] {
            assert_eq!(evicted(budget * MB, u64::MAX).unwrap(), order[..count], "{budget}");
        }
    }

    #[test]
    fn a_disk_keeps_room_for_saved_games_and_nothing_goes_in_vain() {
        assert_eq!(evicted(DISK_BYTES, 200 * MB).unwrap().len(), 0);
        assert_eq!(evicted(DISK_BYTES, 160 * MB).unwrap().len(), 2);
        assert!(matches!(evicted(DISK_BYTES, MB), Err(Error::NoRoom { .. })));
    }
}
