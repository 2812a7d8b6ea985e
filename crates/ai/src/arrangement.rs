//! How a board's large tiles stand, in any rotation or reflection.

use twenty48_boards::{Cells, Symmetry};
use twenty48_game::{Board, Size};

/// Tiles from 512 up are large.
pub const LARGE_RANK: u8 = 9;
/// A formation may also be held for a 256 or a 128, if those complete it.
const LEAST_HELD_RANK: u8 = 7;
/// The network can put fewer large tiles than this in order.
const FEWEST_FOREIGN_TILES: usize = 3;
/// No more of the largest tiles than this need lie along the snake.
const SNAKE_TILES: usize = 5;

pub(crate) fn viewed(board: &Cells, view: Symmetry) -> Cells {
    Cells(std::array::from_fn(|cell| board.0[view.source(Size::CLASSIC, cell)]))
}

fn views(board: &Cells) -> impl Iterator<Item = [u8; 16]> {
    Symmetry::ALL.into_iter().map(|view| viewed(board, view).0)
}

pub fn tiles_from(board: &Cells, least_rank: u8) -> usize {
    board.0.iter().filter(|&&rank| rank >= least_rank).count()
}

/// The rows and columns that the tiles from this rank up fill.
pub(crate) fn full_lines(board: &Cells, least_rank: u8) -> usize {
    let is_full = |first: usize, step: usize| (0..4).all(|place| board.0[first + place * step] >= least_rank);
    (0..4).filter(|&line| is_full(4 * line, 1) || is_full(line, 4)).count()
}

/// Whether the tiles from this rank up are packed into a corner. Any other formation is better mended than held.
pub fn is_cornered(board: &Cells, least_rank: u8) -> bool {
    views(board).any(|ranks| {
        let is_large = |cell: usize| ranks[cell] >= least_rank;
        let is_backed =
            |cell: usize| (cell.is_multiple_of(4) || is_large(cell - 1)) && (cell < 4 || is_large(cell - 4));
        (0..16).filter(|&cell| is_large(cell)).all(is_backed)
    })
}

/// Whether so many of the largest tiles lie in order along a snake.
pub fn is_snake(board: &Cells, tiles: usize) -> bool {
    let tiles = tiles.min(SNAKE_TILES);
    let mut largest = board.0;
    largest.sort_unstable_by(|a, b| b.cmp(a));
    let in_order = || Cells::SNAKE.into_iter().zip(largest).take(tiles);
    let fits =
        |view: Symmetry| in_order().all(|(cell, rank)| board.0[view.source(Size::CLASSIC, cell)] == rank);
    Symmetry::ALL.into_iter().any(fits)
}

/// Whether there are several large tiles, which do not stand as the network builds them.
pub fn is_foreign(board: &Cells) -> bool {
    let tiles = tiles_from(board, LARGE_RANK);
    tiles >= FEWEST_FOREIGN_TILES && !is_snake(&zigzag_as_snake(board), tiles)
}

/// A forced move may leave a snake so. The network can mend that, while holding it would make it last.
fn is_shifted_snake(board: &Cells) -> bool {
    let tiles = tiles_from(board, LARGE_RANK);
    let can_be_mended = |plain: Board| {
        plain
            .legal_moves()
            .filter_map(|(_, slid)| Cells::of(&slid.board))
            .any(|after| is_snake(&after, tiles))
    };
    views(board).all(|ranks| ranks[0] < board.max_rank())
        || Board::from_ranks(Size::CLASSIC, &board.0).is_ok_and(can_be_mended)
}

/// The rank of the next tile to make beside a foreign formation. The tiles from that rank up all differ, and are packed
/// into a corner.
pub fn foreign_formation(board: &Cells) -> Option<u8> {
    if !is_foreign(board) || is_shifted_snake(board) {
        return None;
    }
    let goal = (LEAST_HELD_RANK..=LARGE_RANK).rev().find(|&rank| is_cornered(board, rank))?;
    board.distinct_tiles_from(goal).map(|_| goal)
}

/// Some people fill their second row from the same side as their first. Until six such tiles merge, that is the same
/// game as the network's snake, so it is shown the board with the first row reversed.
pub(crate) fn zigzag_as_snake(board: &Cells) -> Cells {
    let mut snake = *board;
    if board.distinct_tiles_from(9) == Some(6) {
        let is_zigzag = |(_, ranks): &(_, [u8; 16])| ranks[5] >= 9 && ranks[..6].is_sorted_by(|a, b| a > b);
        if let Some((view, ranks)) = Symmetry::ALL.into_iter().zip(views(board)).find(is_zigzag) {
            (0..4).for_each(|cell| snake.0[view.source(Size::CLASSIC, cell)] = ranks[3 - cell]);
        }
    }
    snake
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(text: &str) -> Cells {
        Cells::of(&text.parse().unwrap()).unwrap()
    }

    #[test]
    fn only_a_zigzag_of_six_different_tiles_is_turned() {
        assert_eq!(zigzag_as_snake(&cells("00ae 019d 002c 000b")), cells("00ab 019c 002d 000e"));
        for board in
            ["edcb 9a00 0000 0011", "edcb a800 0000 0011", "edcb a990 0000 0011", "bcde a900 0000 0011"]
        {
            assert_eq!(zigzag_as_snake(&cells(board)), cells(board));
        }
    }

    #[test]
    fn a_foreign_formation_is_held_for_the_largest_tile_that_leaves_it_whole() {
        for (board, goal) in [
            ("edc4 ba93 0022 0000", Some(9)),
            ("0000 0011 00bc 00de", Some(9)),
            ("cba1 7892 4320 1000", Some(7)),
            ("edcb 009a 0000 0011", None),
            ("edc9 ba92 0120 0130", None),
            ("e100 d000 0000 0000", None),
            ("3fdc 002a 0004 0012", None),
            ("fedb 89a0 1320 2110", None),
        ] {
            assert_eq!(foreign_formation(&cells(board)), goal, "{board}");
        }
    }

    #[test]
    fn a_formation_with_a_gap_behind_it_is_not_cornered() {
        let boards = ["0000 0078 09ab 0cde", "1cde 09ab 0078 0000", "cde1 9ab0 0780 0000"];
        assert_eq!(boards.map(|board| is_cornered(&cells(board), 7)), [true, true, false]);
    }
}
