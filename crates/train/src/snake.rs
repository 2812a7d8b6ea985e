//! The order of large tiles that the trainer teaches, which is that of [`Cells::SNAKE`]. Left to itself, a network settles
//! on one of its own, which may not reach 32768, and it misjudges the one that people play.

use twenty48_ai::arrangement::LARGE_RANK;
use twenty48_boards::{Cells, Symmetry};
use twenty48_game::Size;

/// The snake's first row, in each rotation and reflection.
const HOME_ROWS: [[usize; 4]; 8] = {
    let (mut rows, mut place) = ([[0; 4]; 8], 0);
    while place < 32 {
        rows[place / 4][place % 4] = Symmetry::ALL[place / 4].source(Size::CLASSIC, Cells::SNAKE[place % 4]);
        place += 1;
    }
    rows
};

/// Whether the tiles from 512 up, or the four largest of them, stand in order along an edge from its corner.
pub(crate) fn is_in_order(board: &Cells) -> bool {
    let large = board.0.map(|rank| if rank >= LARGE_RANK { rank } else { 0 });
    let count_from = |least: u8| large.iter().map(|&rank| u8::from(rank >= least)).sum::<u8>();
    HOME_ROWS.iter().any(|row| {
        let ranks = row.map(|cell| large[cell]);
        let above_last = ranks.iter().filter(|&&rank| rank > ranks[3]).count();
        ranks.is_sorted_by(|a, b| a >= b) && usize::from(count_from(ranks[3] + 1)) == above_last
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_tiles_are_in_order_only_from_a_corner_along_an_edge() {
        let in_order = |text: &str| is_in_order(&Cells::of(&text.parse().unwrap()).unwrap());
        for board in
            ["0120 0800 0000 0000", "0000 1000 9000 b230", "bcde 0a09 0000 0000", "aa00 0000 0000 0000"]
        {
            assert!(in_order(board), "{board}");
        }
        for board in [
            "0900 0000 0000 0000",
            "b0a0 0000 0000 0000",
            "cdb9 0000 0000 0000",
            "edc9 a000 0000 0000",
            "ba00 9000 0000 0000",
        ] {
            assert!(!in_order(board), "{board}");
        }
    }
}
