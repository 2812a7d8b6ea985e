//! How a board's large tiles stand, in any rotation or reflection.

use twenty48_boards::{Cells, Symmetry};
use twenty48_game::Size;

/// So many of the largest tiles must lie along the snake.
const SNAKE_TILES: usize = 5;

fn views(board: &Cells) -> impl Iterator<Item = [u8; 16]> {
    Symmetry::ALL
        .into_iter()
        .map(|view| std::array::from_fn(|cell| board.0[view.source(Size::CLASSIC, cell)]))
}

/// Whether the tiles from this rank up are packed into a corner. Any other formation is better mended than held.
pub(super) fn is_cornered(board: &Cells, least_rank: u8) -> bool {
    views(board).any(|ranks| {
        let is_large = |cell: usize| ranks[cell] >= least_rank;
        let is_backed =
            |cell: usize| (cell.is_multiple_of(4) || is_large(cell - 1)) && (cell < 4 || is_large(cell - 4));
        (0..16).filter(|&cell| is_large(cell)).all(is_backed)
    })
}

pub(super) fn is_snake(board: &Cells) -> bool {
    let mut largest = board.0;
    largest.sort_unstable_by(|a, b| b.cmp(a));
    views(board).any(|ranks| Cells::SNAKE.map(|cell| ranks[cell])[..SNAKE_TILES] == largest[..SNAKE_TILES])
}

/// Some people fill their second row from the same side as their first. Until six such tiles merge, that is the same
/// game as the network's snake, so it is shown the board with the first row reversed.
pub(super) fn zigzag_as_snake(board: &Cells) -> Cells {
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
    fn a_formation_with_a_gap_behind_it_is_not_cornered() {
        let boards = ["0000 0078 09ab 0cde", "1cde 09ab 0078 0000", "cde1 9ab0 0780 0000"];
        assert_eq!(boards.map(|board| is_cornered(&cells(board), 7)), [true, true, false]);
    }
}
