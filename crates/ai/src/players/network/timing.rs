//! Time management for the network. A move gets more time when deeper search keeps changing its values (the *doubt*)
//! and the two best moves are close.

use twenty48_game::Direction;

use crate::{Decision, MoveValue, Turn};

pub(super) const MAX_DEPTH: u32 = 30;
/// The doubt about even a quiet position's values, as a share of the best.
const LEAST_DOUBT: f64 = 3e-4;
/// The share of the doubt that remains after a level of search that changed no value.
const DOUBT_MEMORY: f64 = 0.7;
/// A position with this urgency gets the target time. Most have far less, and a few far more.
const USUAL_URGENCY: f64 = 0.008;
/// Few spawns are likely enough to be searched further at this depth than at the one before.
const SKIPPED_DEPTH: u32 = 4;
/// A move is dropped once it is this many doubts behind the best, beyond the margin.
const DOUBTS_TO_DROP: f64 = 2.0;

#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// For a turn with no time limit.
    pub depth: u32,
    /// In an arena with a time limit only the choice matters, and time that is saved goes to other moves. So only these
    /// moves are searched, and each only while it is within `margin` of the best.
    pub among: [bool; 4],
    pub margin: f64,
}

/// Searches on from `glance`, the search to depth 1. `search` takes the moves to value and a depth, and gives `None`
/// once the turn must stop.
pub(super) fn think(
    turn: &Turn,
    glance: Decision,
    effort: Effort,
    mut search: impl FnMut([bool; 4], u32) -> Option<Decision>,
) -> Decision {
    if turn.is_paced() {
        let (moves, refused): (Vec<_>, Vec<_>) =
            glance.moves.iter().partition(|rated| effort.among[rated.direction as usize]);
        let mut decision = deepen(turn, Decision { moves, ..glance }, effort.margin, search);
        decision.moves.extend(refused);
        decision
    } else if effort.depth == 1 && turn.share_of_time_used().is_none() {
        Decision { depth: Some(1), ..glance }
    } else {
        turn.deepen(effort.depth, MAX_DEPTH, |depth| search([true; 4], depth))
    }
}

fn deepen(
    turn: &Turn,
    glance: Decision,
    margin: f64,
    mut search: impl FnMut([bool; 4], u32) -> Option<Decision>,
) -> Decision {
    let mut deepest = Decision { depth: Some(1), ..glance };
    // A glance is too unsure to drop any move.
    let (mut doubt, mut allowed_share, mut least) = (0.0, 1.0, f64::NEG_INFINITY);
    for depth in (2..=MAX_DEPTH).filter(|&depth| depth != SKIPPED_DEPTH) {
        let (close, dropped) =
            deepest.moves.split_at(deepest.moves.partition_point(|rated| rated.value >= least));
        if close.len() < 2 || turn.share_of_time_used().is_some_and(|share| share > allowed_share) {
            break;
        }
        let among = Direction::ALL.map(|direction| close.iter().any(|rated| rated.direction == direction));
        let Some(deeper) = search(among, depth) else { break };
        let values =
            deeper.moves.iter().chain(dropped).map(|&MoveValue { direction, value }| (direction, value));
        let deeper = Decision::new(values, deepest.simulated_moves + deeper.simulated_moves);
        doubt = surprise(&deepest, &deeper).max(DOUBT_MEMORY * doubt);
        allowed_share = urgency(&deeper, doubt) / USUAL_URGENCY;
        least = deeper.top() - margin - DOUBTS_TO_DROP * doubt * stake(&deeper);
        deepest = Decision { depth: Some(depth), ..deeper };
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
            deepen(&turn, values(1), f64::INFINITY, |_, depth| Some(values(depth))).depth
        };
        let (obvious, quiet, dangerous) =
            (depth_reached(5000.0, 1.0), depth_reached(1.0, 1.0), depth_reached(1.0, 300.0));
        assert!(obvious < quiet && quiet < dangerous, "{obvious:?}, {quiet:?}, {dangerous:?}");
    }

    #[test]
    fn a_move_that_is_far_behind_is_left_until_the_best_falls_to_it() {
        let board = "1100000000000000".parse().unwrap();
        let allowance = Pace::uneven(Duration::from_millis(1)).allowance();
        let turn = Turn::new(&board, 0).timed(Some(allowance), || Duration::ZERO);
        let values = |among: [bool; 4], depth: u32| {
            let fall = if depth < 5 { 0.0 } else { 30.0 };
            let values = Direction::ALL.into_iter().zip([90.0 - fall, 89.5 - fall, 70.0]);
            Decision::new(values.filter(|&(direction, _)| among[direction as usize]), 1)
        };
        let mut searched = Vec::new();
        let decision = deepen(&turn, values([true; 4], 1), 1.0, |among, depth| {
            searched.push(among.iter().filter(|&&is_wanted| is_wanted).count());
            Some(values(among, depth))
        });
        assert_eq!(searched[..4], [3, 2, 2, 3]);
        assert_eq!((decision.best(), decision.moves.len()), (Some(Direction::Down), 3));
    }
}
