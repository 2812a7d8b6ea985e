//! Time management for the network. A move gets more time when deeper search keeps changing its values (the *doubt*)
//! and the two best moves are close.

use crate::{Decision, Turn};

pub(super) const MAX_DEPTH: u32 = 30;
/// The doubt about even a quiet position's values, as a share of the best.
const LEAST_DOUBT: f64 = 3e-4;
/// The share of the doubt that remains after a level of search that changed no value.
const DOUBT_MEMORY: f64 = 0.7;
/// A position with this urgency gets the target time. Most have far less, and a few far more.
const USUAL_URGENCY: f64 = 0.008;
/// Few spawns are likely enough to be searched further at this depth than at the one before.
const SKIPPED_DEPTH: u32 = 4;

/// Searches on from `glance`, the search to depth 1, to `depth` or for the turn's time. `search` takes the moves to
/// value and a depth. In an arena with a time limit, it is only asked for those that are `among` the wanted ones.
pub(super) fn think(
    turn: &Turn,
    glance: Decision,
    among: [bool; 4],
    depth: u32,
    mut search: impl FnMut([bool; 4], u32) -> Option<Decision>,
) -> Decision {
    if turn.is_paced() {
        // Only the choice matters, and time that is saved here goes to other moves.
        let (moves, refused): (Vec<_>, Vec<_>) =
            glance.moves.iter().partition(|rated| among[rated.direction as usize]);
        let mut decision = deepen(turn, Decision { moves, ..glance }, MAX_DEPTH, |depth| search(among, depth));
        decision.moves.extend(refused);
        decision
    } else if depth == 1 && turn.share_of_time_used().is_none() {
        Decision { depth: Some(1), ..glance }
    } else {
        turn.deepen(depth, MAX_DEPTH, |depth| search([true; 4], depth))
    }
}

/// Deepens from `glance`, the search to depth 1. `search` gives `None` once the turn must stop.
fn deepen(
    turn: &Turn,
    glance: Decision,
    max_depth: u32,
    mut search: impl FnMut(u32) -> Option<Decision>,
) -> Decision {
    let mut deepest = Decision { depth: Some(1), ..glance };
    let (mut doubt, mut allowed_share) = (0.0, 1.0);
    for depth in (2..=max_depth).filter(|&depth| depth != SKIPPED_DEPTH) {
        if deepest.moves.len() < 2 || turn.share_of_time_used().is_some_and(|share| share > allowed_share) {
            break;
        }
        let Some(deeper) = search(depth) else { break };
        doubt = surprise(&deepest, &deeper).max(DOUBT_MEMORY * doubt);
        allowed_share = urgency(&deeper, doubt) / USUAL_URGENCY;
        let simulated_moves = deepest.simulated_moves + deeper.simulated_moves;
        deepest = Decision { depth: Some(depth), simulated_moves, ..deeper };
    }
    deepest
}

fn stake(decision: &Decision) -> f64 {
    decision.moves[0].value.max(1.0)
}

/// The most that another level changed either of the two best values, as a share of the best.
fn surprise(before: &Decision, after: &Decision) -> f64 {
    let changes = after.moves.iter().take(2).filter_map(|new| {
        let old = before.moves.iter().find(|old| old.direction == new.direction)?;
        Some((new.value - old.value).abs())
    });
    changes.fold(0.0, f64::max) / stake(after)
}

/// Estimates the share of the value that a wrong choice would cost. It is the doubt when the two best moves are level,
/// and falls quickly once the best leads by more than the doubt.
fn urgency(decision: &Decision, doubt: f64) -> f64 {
    let [best, second, ..] = decision.moves[..] else { return 0.0 };
    let (lead, doubt) = ((best.value - second.value) / stake(decision), doubt + LEAST_DOUBT);
    doubt / (1.0 + lead / doubt).powi(2)
}

#[cfg(test)]
mod tests {
    use std::{
        sync::atomic::{AtomicU64, Ordering::Relaxed},
        time::Duration,
    };

    use twenty48_game::Direction;

    use super::*;
    use crate::Pace;

    /// The clock is driven by the search, each level of which takes twice as long as the last.
    #[test]
    fn a_close_and_unsteady_choice_gets_the_most_time() {
        static MICROSECONDS: AtomicU64 = AtomicU64::new(0);
        let board = "1100000000000000".parse().unwrap();
        let depth_reached = |lead: f64, swing: f64| {
            let values = |depth: u32| {
                let best = 10_000.0 - swing * f64::from(depth);
                MICROSECONDS.fetch_add(1 << depth, Relaxed);
                Decision::new([(Direction::Left, best), (Direction::Right, best - lead)], 1)
            };
            let allowance = Pace::uneven(Duration::from_millis(1)).allowance();
            let turn = Turn::new(&board, 0)
                .timed(Some(allowance), || Duration::from_micros(MICROSECONDS.load(Relaxed)));
            deepen(&turn, values(1), 30, |depth| Some(values(depth))).depth
        };
        let (obvious, quiet, dangerous) =
            (depth_reached(5000.0, 1.0), depth_reached(1.0, 1.0), depth_reached(1.0, 300.0));
        assert!(obvious < quiet && quiet < dangerous, "{obvious:?}, {quiet:?}, {dangerous:?}");
    }
}
