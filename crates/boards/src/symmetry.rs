//! The eight rotations and reflections of a board.

use twenty48_game::{Board, Direction, Size};

/// A rotation or reflection, as three flags: 1 reverses the order of the rows, 2 that of the columns, and 4 then
/// transposes, which only a square board allows. Networks' weights depend on this numbering.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    pub const ALL: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];
    /// Those that any rectangle has: as it is, left to right, top to bottom, and both.
    pub const MIRRORS: [Self; 4] = [Self(0), Self(2), Self(1), Self(3)];

    /// The eight of a square, or the four of another rectangle, each twice.
    pub fn eight_of(size: Size) -> [Self; 8] {
        Self::ALL.map(|view| if size.rows() == size.columns() { view } else { Self(view.0 % 4) })
    }

    /// The view in which `direction` is left.
    pub const fn facing_left(direction: Direction) -> Self {
        Self([4, 2, 6, 0][direction as usize])
    }

    /// The cell of the board that this view shows at `cell`.
    pub const fn source(self, size: Size, cell: usize) -> usize {
        let (row, column) = (cell / size.columns(), cell % size.columns());
        let row = if self.0 & 1 == 0 { row } else { size.rows() - 1 - row };
        let column = if self.0 & 2 == 0 { column } else { size.columns() - 1 - column };
        if self.0 & 4 == 0 { row * size.columns() + column } else { column * size.columns() + row }
    }

    /// `None` if spawns have taken the tiles' sum past what a new board accepts.
    pub fn view(self, board: &Board) -> Option<Board> {
        let size = board.size();
        let ranks: Vec<_> = (0..size.cells()).map(|cell| board.ranks()[self.source(size, cell)]).collect();
        Board::from_ranks(size, &ranks).ok()
    }

    /// The move on the board itself that is `seen` in this view.
    pub fn direction(self, seen: Direction) -> Direction {
        let is_reversed = self.0 & [1, 2][seen as usize % 2] != 0;
        let mirrored = seen as usize ^ if is_reversed { 2 } else { 0 };
        Direction::ALL[if self.0 & 4 == 0 { mirrored } else { 3 - mirrored }]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{boards_up_to, seeded};

    proptest! {
        #![proptest_config(ProptestConfig { cases: 300, ..seeded() })]

        #[test]
        fn a_move_in_a_view_is_the_view_of_its_move(board in boards_up_to(9)) {
            for (symmetry, seen) in Symmetry::ALL.into_iter().flat_map(|view| Direction::ALL.map(|seen| (view, seen))) {
                let expected = board.slide(symmetry.direction(seen)).and_then(|afterstate| symmetry.view(&afterstate.board));
                prop_assert_eq!(symmetry.view(&board).unwrap().slide(seen).map(|afterstate| afterstate.board), expected);
                prop_assert_eq!(Symmetry::facing_left(seen).direction(Direction::Left), seen);
            }
        }
    }
}
