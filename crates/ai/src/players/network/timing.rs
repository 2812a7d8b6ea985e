//! How far the network searches. A move gets more effort when deeper search keeps changing its values (the *doubt*) and
//! the two best moves are close.

use twenty48_game::Direction;

use crate::{Decision, MoveValue, Turn};

pub(super) const MAX_DEPTH: u32 = 30;
/// The share of the doubt that remains after a level of search that changed no value.
const DOUBT_MEMORY: f64 = 0.7;
/// A position with this urgency gets the target time. Most have far less, and a few far more.
const USUAL_URGENCY: f64 = 0.008;
/// Without a clock, a position with this urgency gets the whole depth. Each halving takes off a level.
const URGENCY_OF_WHOLE_DEPTH: f64 = 0.016;
/// Few spawns are likely enough to be searched further at this depth than at the one before.
const SKIPPED_DEPTH: u32 = 4;
/// A move is dropped once it is this many doubts behind the best, beyond the margin.
const DOUBTS_TO_DROP: f64 = 2.0;

#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// For a turn with no time limit.
    pub depth: u32,
    /// In an arena with a time limit only the choice matters, so only these moves are searched there.
    pub among: [bool; 4],
    /// The doubt about even a quiet position's values, as a share of the best.
    pub least_doubt: f64,
    pub breadth: Breadth,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Breadth {
    /// Every move gets the same depth, and without a clock that is the whole depth.
    Even,
    /// A move that is more than `margin` behind the best is searched no deeper, and nor is a clear choice.
    Selective { margin: f64 },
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
        let is_forced = moves.len() < 2;
        let has_time = |_, urgency| !is_forced && turn.share_of_time_used() <= Some(urgency / USUAL_URGENCY);
        let mut decision = deepen(Decision { moves, ..glance }, 2, effort, has_time, search);
        decision.moves.extend(refused);
        Decision { cut_short: false, ..decision }
    } else if turn.share_of_time_used().is_some() || effort.breadth == Breadth::Even && effort.depth > 1 {
        turn.deepen(effort.depth, MAX_DEPTH, |depth| search([true; 4], depth))
    } else {
        let is_due = |depth: u32, urgency: f64| {
            let spare = effort.depth.checked_sub(depth);
            spare.is_some_and(|spare| urgency * f64::from(1 << spare) >= URGENCY_OF_WHOLE_DEPTH)
        };
        // Crowded boards hide the traps, and are the cheapest to search.
        let even_depth = effort.depth.saturating_sub(2 + turn.board.empty_cells().count() as u32);
        deepen(glance, even_depth, effort, is_due, search)
    }
}

/// No move is dropped up to `even_depth`, or at depth 2. `is_due` is given the next depth and the urgency.
fn deepen(
    glance: Decision,
    even_depth: u32,
    effort: Effort,
    is_due: impl Fn(u32, f64) -> bool,
    mut search: impl FnMut([bool; 4], u32) -> Option<Decision>,
) -> Decision {
    let margin = if let Breadth::Selective { margin } = effort.breadth { margin } else { f64::INFINITY };
    let mut deepest = Decision { depth: Some(1), ..glance };
    let (mut doubt, mut urgency, mut least) = (0.0, f64::INFINITY, f64::NEG_INFINITY);
    for depth in (2..=MAX_DEPTH).filter(|&depth| depth != SKIPPED_DEPTH || depth == effort.depth) {
        if depth <= even_depth {
            (urgency, least) = (f64::INFINITY, f64::NEG_INFINITY);
        }
        let close = &deepest.moves[..deepest.moves.partition_point(|rated| rated.value >= least)];
        let is_settled = close.is_empty() || close.len() == 1 && urgency.is_finite();
        if is_settled || !is_due(depth, urgency) {
            break;
        }
        let among = Direction::ALL.map(|direction| close.iter().any(|rated| rated.direction == direction));
        let Some(deeper) = refine(&deepest, among, |among| search(among, depth)) else {
            return Decision { cut_short: true, ..deepest };
        };
        doubt = surprise(&deepest, &deeper).max(DOUBT_MEMORY * doubt);
        urgency = urgency_of(&deeper, doubt + effort.least_doubt);
        least = deeper.top() - margin - DOUBTS_TO_DROP * doubt * stake(&deeper);
        deepest = Decision { depth: Some(depth), ..deeper };
    }
    deepest
}

/// Searches the moves that are `due`. If they fall below another, that must not win unsearched.
fn refine(
    known: &Decision,
    mut due: [bool; 4],
    mut search: impl FnMut([bool; 4]) -> Option<Decision>,
) -> Option<Decision> {
    let (mut known, mut searched) = (known.clone(), due);
    loop {
        let deeper = search(due)?;
        let latest =
            |&MoveValue { direction, value }| (direction, deeper.value_of(direction).unwrap_or(value));
        known = Decision::new(known.moves.iter().map(latest), known.simulated_moves + deeper.simulated_moves);
        let leader = known.best()?;
        if std::mem::replace(&mut searched[leader as usize], true) {
            return Some(known);
        }
        due = Direction::ALL.map(|direction| direction == leader);
    }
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
fn urgency_of(decision: &Decision, doubt: f64) -> f64 {
    let [best, second, ..] = decision.moves[..] else { return 0.0 };
    let lead = (best.value - second.value) / stake(decision);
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

    fn effort(breadth: Breadth) -> Effort {
        Effort { depth: 6, among: [true; 4], least_doubt: 3e-4, breadth }
    }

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
            think(&turn, values(1), effort(Breadth::Even), |_, depth| Some(values(depth))).depth
        };
        let (obvious, quiet, dangerous) =
            (depth_reached(5000.0, 1.0), depth_reached(1.0, 1.0), depth_reached(1.0, 300.0));
        assert!(obvious < quiet && quiet < dangerous, "{obvious:?}, {quiet:?}, {dangerous:?}");
    }

    #[test]
    fn without_a_clock_only_a_doubtful_choice_gets_the_whole_depth() {
        let depths_searched = |board: &str, swing: f64| {
            let board = board.parse().unwrap();
            let values = |depth: u32| {
                let best = 90.0 - swing * f64::from(depth);
                Decision::new([(Direction::Left, best), (Direction::Right, best)], 1)
            };
            let mut depths = Vec::new();
            let decision = think(
                &Turn::new(&board, 0),
                values(1),
                effort(Breadth::Selective { margin: 1.0 }),
                |_, depth| {
                    depths.push(depth);
                    Some(values(depth))
                },
            );
            assert_eq!((decision.depth, decision.cut_short), (depths.last().copied(), false));
            depths
        };
        assert_eq!(depths_searched("1100000000000000", 0.0), [2]);
        assert_eq!(depths_searched("1100000000000000", 5.0), [2, 3, 5, 6]);
        assert_eq!(depths_searched("1123432123454320", 0.0), [2, 3]);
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
        let decision =
            think(&turn, values([true; 4], 1), effort(Breadth::Selective { margin: 1.0 }), |among, depth| {
                searched.push(among.iter().filter(|&&is_wanted| is_wanted).count());
                Some(values(among, depth))
            });
        assert_eq!(searched[..5], [3, 2, 2, 1, 3]);
        assert_eq!((decision.best(), decision.moves.len()), (Some(Direction::Down), 3));
    }
}
