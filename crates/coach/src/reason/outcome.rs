//! What a move does to a board, tile by tile.

use twenty48_game::{Board, Direction};

/// A board after one of its moves. Cells that its methods take or give are those before the move, unless they say otherwise.
pub(super) struct Outcome<'a> {
    pub before: &'a Board,
    pub board: Board,
    pub direction: Direction,
    /// For each cell before the move, where its tile is now.
    pub places: Vec<usize>,
}

impl<'a> Outcome<'a> {
    pub fn of(before: &'a Board, direction: Direction) -> Self {
        let mut places = vec![usize::MAX; before.size().cells()];
        before.journeys(direction).iter().for_each(|journey| places[journey.from] = journey.to);
        Self { before, board: before.slide(direction).map_or(*before, |slid| slid.board), direction, places }
    }

    pub fn moves(&self, cell: usize) -> bool {
        self.places[cell] != cell
    }

    pub fn merges(&self, [a, b]: [usize; 2]) -> bool {
        self.places[a] == self.places[b]
    }

    /// Whether the two tiles touch, or have merged.
    pub fn keeps_together(&self, pair: [usize; 2]) -> bool {
        self.distance(pair) <= 1
    }

    /// The rank that a tile has now.
    pub fn rank_of(&self, cell: usize) -> u8 {
        self.board.ranks()[self.places[cell]]
    }

    /// In steps along rows and columns.
    pub fn distance(&self, pair: [usize; 2]) -> usize {
        let ([a, b], columns) = (pair.map(|cell| self.places[cell]), self.board.size().columns());
        (a / columns).abs_diff(b / columns) + (a % columns).abs_diff(b % columns)
    }

    pub fn are_unmerged(&self, cells: &[usize]) -> bool {
        cells.iter().all(|&cell| self.rank_of(cell) == self.before.ranks()[cell])
    }

    /// Whether any two tiles of these ranks touch.
    pub fn has_neighbours(&self, [a, b]: [u8; 2]) -> bool {
        let ranks = self.board.ranks();
        (0..ranks.len())
            .any(|cell| ranks[cell] == a && neighbours(&self.board, cell).any(|other| ranks[other] == b))
    }

    /// Whether the two tiles are now equal, and the next move could merge them.
    pub fn lines_up(&self, [a, b]: [usize; 2]) -> bool {
        let pair = [self.places[a], self.places[b]];
        let would_merge = |direction| Outcome::of(&self.board, direction).merges(pair);
        !self.merges([a, b])
            && self.rank_of(a) == self.rank_of(b)
            && Direction::ALL.into_iter().any(would_merge)
    }

    /// Whether every neighbour of the tile is at least four times as large.
    pub fn buries(&self, cell: usize) -> bool {
        neighbours(&self.board, self.places[cell])
            .all(|other| self.board.ranks()[other] > self.rank_of(cell) + 1)
    }

    /// The tiles that end on this cell of the board after the move.
    pub fn sources(&self, place: usize) -> impl Iterator<Item = usize> {
        (0..self.places.len()).filter(move |&cell| self.places[cell] == place)
    }

    pub fn room(&self) -> usize {
        self.board.empty_cells().count()
    }

    /// Where these tiles are now.
    pub fn places_of(&self, cells: &[usize]) -> Vec<usize> {
        cells.iter().map(|&cell| self.places[cell]).collect()
    }
}

pub(super) fn neighbours(board: &Board, cell: usize) -> impl Iterator<Item = usize> {
    let (columns, cells) = (board.size().columns(), board.size().cells());
    let beside =
        [cell.wrapping_sub(1), cell + 1].into_iter().filter(move |other| other / columns == cell / columns);
    beside.chain([cell.wrapping_sub(columns), cell + columns]).filter(move |&other| other < cells)
}

/// The corner that holds the largest tile.
pub(crate) fn home_corner(board: &Board) -> Option<usize> {
    let (ranks, columns) = (board.ranks(), board.size().columns());
    [0, columns - 1, ranks.len() - columns, ranks.len() - 1]
        .into_iter()
        .find(|&cell| ranks[cell] == board.max_rank())
}

/// The cells that hold a tile, largest first.
pub(super) fn tiles(board: &Board) -> Vec<usize> {
    let mut cells: Vec<_> = (0..board.size().cells()).filter(|&cell| board.ranks()[cell] > 0).collect();
    cells.sort_by_key(|&cell| std::cmp::Reverse(board.ranks()[cell]));
    cells
}

/// Every two tiles, the larger first, and pairs of large tiles before those of small ones.
pub(super) fn pairs(board: &Board) -> Vec<[usize; 2]> {
    let cells = tiles(board);
    cells.iter().enumerate().flat_map(|(place, &a)| cells[place + 1..].iter().map(move |&b| [a, b])).collect()
}
