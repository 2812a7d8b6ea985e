//! The heuristic builds in the top left. People build in any corner, so the board is mirrored to suit.

use twenty48_game::{Board, Direction};

use super::heuristic::Heuristic;

#[derive(Clone, Copy, Default)]
pub(super) struct Mirror {
    left_right: bool,
    top_bottom: bool,
}

impl Mirror {
    /// The view of the board that the heuristic likes best, and the mirror that gives it.
    pub fn best_view(board: &Board, heuristic: &Heuristic) -> (Self, Board, f64) {
        [(false, false), (true, false), (false, true), (true, true)]
            .into_iter()
            .filter_map(|(left_right, top_bottom)| {
                let mirror = Self { left_right, top_bottom };
                let view = mirror.board(board)?;
                Some((mirror, view, heuristic.board(&view)))
            })
            .reduce(|best, next| if next.2 > best.2 { next } else { best })
            .unwrap_or_else(|| (Self::default(), *board, heuristic.board(board)))
    }

    /// `None` if spawns have taken the tiles' sum past what a new board accepts.
    fn board(self, board: &Board) -> Option<Board> {
        let mut ranks = board.ranks().to_vec();
        if self.top_bottom {
            ranks.reverse();
        }
        if self.left_right != self.top_bottom {
            ranks.chunks_mut(board.size().columns()).for_each(<[u8]>::reverse);
        }
        Board::from_ranks(board.size(), &ranks).ok()
    }

    /// A mirror undoes itself, so this maps moves both ways.
    pub fn direction(self, direction: Direction) -> Direction {
        match direction {
            Direction::Left if self.left_right => Direction::Right,
            Direction::Right if self.left_right => Direction::Left,
            Direction::Up if self.top_bottom => Direction::Down,
            Direction::Down if self.top_bottom => Direction::Up,
            unchanged => unchanged,
        }
    }
}
