//! Which tile's chance is asked for.

use twenty48_ai::arrangement::LARGE_RANK;
use twenty48_boards::Cells;
use twenty48_game::{Board, Rules};
use twenty48_levels::{BestForecast, Level};

use crate::{assessment::Assessment, judge::Care};

/// A chance outside this range is nearly nil, or nearly sure.
pub(crate) const NIL: f64 = 0.02;
const SURE: f64 = 0.95;
pub(crate) const FAIR: f64 = 0.1;
/// So many ranks above the largest tile, or above the tile that wins, even the best play has next to no chance.
const MOST_RANKS_AHEAD: u8 = 5;
/// No smaller tile is worth playing for.
pub(crate) const LEAST_RANK: u8 = 5;

/// The tile that wins or, once that is made, the next larger than any.
pub(crate) fn next_largest(board: &Board, rules: &Rules) -> u8 {
    rules.goal_rank().max(board.max_rank() + 1)
}

/// The tiles to be made from here, nearest first. Until the game is won, none comes before the tile that wins.
fn milestones(board: &Cells, rules: &Rules) -> Vec<u8> {
    let largest = board.max_rank();
    let furthest = (largest.max(11) + MOST_RANKS_AHEAD).max(rules.goal_rank()).min(Board::MAX_RANK + 1);
    if largest < rules.goal_rank().max(LARGE_RANK) {
        return Vec::from_iter(rules.goal_rank().max(largest + 1)..=furthest);
    }
    // A tile that is there already merges with the new one at once, so the goal is the tile that they end in.
    let absent = (LARGE_RANK + 1..=furthest).filter(|rank| !board.0.contains(rank));
    [LARGE_RANK].into_iter().chain(absent).collect()
}

/// The nearest tile whose chance is in doubt. Failing that, it is the nearest whose chance is not known.
pub(crate) fn in_doubt(
    board: &Cells,
    rules: &Rules,
    level: Level,
    assess: impl Fn(u8, Care) -> Option<Assessment>,
) -> u8 {
    let chance = |goal: u8| {
        let wins = goal == rules.goal_rank() && board.max_rank() < goal;
        let assessment = assess(goal, if wins { Care::Quick } else { Care::BestOnly })?;
        // People play for the tile that wins, so it stays in doubt while any move could make it or throw it away.
        let is_at_hand = level != Level::Best && assessment.top() >= 1.0;
        let is_at_stake = wins
            && (is_at_hand || assessment.moves.iter().any(|rated| assessment.label(rated.value).is_some()));
        Some(if is_at_stake { assessment.top().min(SURE.next_down()) } else { assessment.top() })
    };
    let milestones = milestones(board, rules);
    let (mut unknown, mut sure) = (None, None);
    for &goal in &milestones {
        match chance(goal) {
            None => unknown = unknown.or(Some(goal)),
            Some(..NIL) => break,
            Some(SURE..) => (unknown, sure) = (None, Some(goal)),
            Some(_) => return goal,
        }
    }
    // Even the first is out of reach, but a smaller tile may not be.
    let least = if milestones[0] > board.max_rank() { board.max_rank() + 1 } else { LEAST_RANK };
    let mut smaller = (least..milestones[0]).rev();
    let within_reach = || smaller.find(|&goal| chance(goal).is_some_and(|chance| chance >= NIL));
    unknown.or(sure).or_else(within_reach).unwrap_or(milestones[0])
}

/// For a graph of the best play, whose goal must not change until it is made: the furthest tile that a typical game from
/// this stage has a fair chance of.
pub(crate) fn within_reach_of_best(board: &Cells, rules: &Rules) -> u8 {
    let is_fair = |goal: &&u8| BestForecast::typical_chance(board, **goal) >= FAIR;
    let milestones = Vec::from_iter(milestones(board, rules).into_iter().filter(|&goal| goal >= LARGE_RANK));
    *milestones.iter().take_while(is_fair).last().unwrap_or(&milestones[0])
}
