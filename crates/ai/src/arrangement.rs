//! How a board's large tiles stand, in any rotation or reflection.

use twenty48_boards::{Cells, Symmetry};
use twenty48_game::Size;

/// Tiles from 512 up are large.
pub const LARGE_RANK: u8 = twenty48_neural::inputs::LARGE;
/// No more of the largest tiles than this need lie along the snake.
const SNAKE_TILES: usize = 5;

fn views(board: &Cells) -> impl Iterator<Item = [u8; 16]> {
    Symmetry::ALL
        .into_iter()
        .map(|view| std::array::from_fn(|cell| board.0[view.source(Size::CLASSIC, cell)]))
}

pub fn tiles_from(board: &Cells, least_rank: u8) -> usize {
    board.0.iter().filter(|&&rank| rank >= least_rank).count()
}

/// The number of the stage that a board is in: how many 512s its large tiles add up to.
pub fn stage_of(board: &Cells) -> u64 {
    board.sum_from(LARGE_RANK) >> LARGE_RANK
}

pub fn has_largest_in_corner(board: &Cells) -> bool {
    [0, 3, 12, 15].map(|corner| board.0[corner]).contains(&board.max_rank())
}

/// Whether the tiles from this rank up are packed into a corner.
pub fn is_cornered(board: &Cells, least_rank: u8) -> bool {
    views(board).any(|ranks| {
        let is_large = |cell: usize| ranks[cell] >= least_rank;
        let is_backed =
            |cell: usize| (cell.is_multiple_of(4) || is_large(cell - 1)) && (cell < 4 || is_large(cell - 4));
        (0..16).filter(|&cell| is_large(cell)).all(is_backed)
    })
}

/// Whether so many of the largest tiles lie in order along a snake.
pub(crate) fn is_snake(board: &Cells, tiles: usize) -> bool {
    let tiles = tiles.min(SNAKE_TILES);
    let mut largest = board.0;
    largest.sort_unstable_by(|a, b| b.cmp(a));
    let in_order = || Cells::SNAKE.into_iter().zip(largest).take(tiles);
    let fits =
        |view: Symmetry| in_order().all(|(cell, rank)| board.0[view.source(Size::CLASSIC, cell)] == rank);
    Symmetry::ALL.into_iter().any(fits)
}

/// Whether the large tiles stand as the default AI builds them: all different, and packed into a block of two rows of
/// three, where the largest has the corner and each has a larger one beside it or above. A seventh lies outside.
pub fn is_in_order(board: &Cells) -> bool {
    const BLOCK: [usize; 6] = [0, 1, 2, 4, 5, 6];
    let is_in_order = |ranks: [u8; 16]| {
        let is_led = |cell: usize| {
            let neighbours = [cell.wrapping_sub(1), cell + 1, cell.wrapping_sub(4)];
            cell == 0 || neighbours.iter().any(|other| BLOCK.contains(other) && ranks[*other] > ranks[cell])
        };
        let placed = BLOCK.into_iter().filter(|&cell| ranks[cell] >= LARGE_RANK && is_led(cell)).count();
        ranks[0] == board.max_rank() && placed == tiles_from(board, LARGE_RANK).min(BLOCK.len())
    };
    board.distinct_tiles_from(LARGE_RANK).is_some()
        && is_cornered(board, LARGE_RANK)
        && views(board).any(is_in_order)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(text: &str) -> Cells {
        Cells::of(&text.parse().unwrap()).unwrap()
    }

    #[test]
    fn only_a_block_whose_tiles_lead_to_its_corner_is_in_order() {
        for board in
            ["edc4 9ab3 0022 0000", "edc4 ba93 0022 0000", "0000 0011 00bc 00de", "8100 0000 0000 0000"]
        {
            assert!(is_in_order(&cells(board)), "{board}");
        }
        for board in
            ["edcb 009a 0000 0011", "e9c4 bad3 0022 0000", "de10 0000 0000 0000", "edd0 1000 0000 0000"]
        {
            assert!(!is_in_order(&cells(board)), "{board}");
        }
    }

    #[test]
    fn a_formation_with_a_gap_behind_it_is_not_cornered() {
        let boards = ["0000 0078 09ab 0cde", "1cde 09ab 0078 0000", "cde1 9ab0 0780 0000"];
        assert_eq!(boards.map(|board| is_cornered(&cells(board), 7)), [true, true, false]);
    }
}
