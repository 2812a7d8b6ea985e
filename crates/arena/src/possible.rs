//! Whether any game could have had a result.
//!
//! A seed fixes the value of each new tile, whatever the moves. So the number of moves fixes the sum of the last board's
//! tiles, and the score depends only on how that sum is split among the cells.

use twenty48_boards::points_to_make;
use twenty48_game::{Board, Record, Seed, tile_value};

use crate::{Arena, Ending, Outcome};

/// An error completes a sentence that starts "no game of this seed".
pub(crate) fn check(arena: &Arena, outcome: &Outcome) -> Result<(), String> {
    let &Outcome { score, moves, max_tile, ending, illegal_answers, .. } = outcome;
    let ends_so = match ending {
        Ending::MaxMoves => moves == arena.max_moves,
        Ending::StopAt => arena.stop_at_rank.is_some_and(|rank| max_tile >= tile_value(rank)),
        Ending::Forfeit => illegal_answers > 0,
        Ending::GameOver | Ending::Interrupted => true,
    };
    if !ends_so || moves > arena.max_moves || illegal_answers > 0 && arena.on_illegal.is_stop() {
        return Err("ends in that way, by these rules".into());
    }
    let start = arena.new_game(Seed::new(outcome.seed).map_err(|cause| cause.to_string())?);
    // Dealing the tiles of a longer game would take too long, so that is held to rougher bounds.
    let (dealt, undealt) = (moves.min(Record::MAX_MOVES), moves.saturating_sub(Record::MAX_MOVES));
    let mut given = [0; Board::MAX_RANK as usize + 1];
    start.board().ranks().iter().for_each(|&rank| given[usize::from(rank)] += 1);
    for made in 0..dealt {
        given[usize::from(arena.rules.odds().rank(start.seed().draw_after(made)))] += 1;
    }
    let (sum, unearned) = (total(&given, tile_value), total(&given, points_to_make));
    let (cells, max_rank) = (arena.rules.size().cells() as u128, max_tile.ilog2() as u8);
    let (tile, score) = (u128::from(max_tile), u128::from(score));
    let impossible = || format!("has {max_tile} as its largest tile after {moves} moves");
    if undealt > 0 {
        let most_sum = sum + u128::from(undealt) * u128::from(tile_value(arena.rules.odds().max_rank()));
        let fits = 2 * u128::from(moves) <= cells * tile && score <= most_sum * u128::from(max_rank);
        return if fits { Ok(()) } else { Err(impossible()) };
    }

    // The fewest tiles have scored most. Splitting a tile in two takes off its value.
    let others = sum.checked_sub(tile).ok_or_else(impossible)?;
    let mut tiles: Counts = std::array::from_fn(|rank| (others % tile) >> rank & 1);
    tiles[usize::from(max_rank)] = others / tile;
    let spare_cells = (cells - 1).checked_sub(tiles.iter().sum()).ok_or_else(impossible)?;
    let points = |tiles: &Counts| total(tiles, points_to_make) + u128::from(points_to_make(max_rank));
    let most = points(&tiles).checked_sub(unearned).ok_or_else(impossible)?;
    for _ in 0..spare_cells {
        let Some(largest) = tiles.iter().rposition(|&count| count > 0).filter(|&rank| rank > 1) else {
            break;
        };
        tiles[largest] -= 1;
        tiles[largest - 1] += 2;
    }
    let least = points(&tiles).saturating_sub(unearned);
    if (least..=most).contains(&score) && score % 4 == 0 {
        return Ok(());
    }
    Err(format!(
        "scores {score} in {moves} moves with a largest tile of {max_tile}: it would be a multiple of 4 from {least} to {most}"
    ))
}

/// The number of tiles of each rank.
type Counts = [u128; Board::MAX_RANK as usize + 1];

fn total(tiles: &Counts, worth: impl Fn(u8) -> u64) -> u128 {
    (1..).zip(&tiles[1..]).map(|(rank, count)| count * u128::from(worth(rank))).sum()
}
