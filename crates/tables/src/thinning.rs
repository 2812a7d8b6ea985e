//! Which of a table's layers are stored, and how precisely.
//!
//! A *thinned* table leaves out most layers. Those that it keeps come in runs that no new tile can jump over, so a board
//! in a gap is worked out by searching a few moves forward.

use serde::{Deserialize, Serialize};

/// An endgame with this many boards, up to symmetry, would take some 200 MB or more if it were whole.
const LEAST_BOARDS_TO_THIN: f64 = 5e8;
/// The first layers are small, and their boards have so many empty cells that a search would be slow.
const FIRST_KEPT: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Thinning {
    /// This many layers are kept from the first on.
    pub first: usize,
    /// And so are this many at the start of each period.
    pub run: usize,
    pub period: usize,
}

impl Thinning {
    /// For an endgame whose largest new tile reaches `window` layers ahead. `None` if it is small.
    pub fn of(boards: f64, free_cells: usize, placements: usize, window: usize) -> Option<Self> {
        // A search grows fast with the empty cells and the playable moves.
        let gap = if free_cells <= 10 && placements <= 4 { 4 } else { 2 };
        (boards >= LEAST_BOARDS_TO_THIN).then_some(Self {
            first: FIRST_KEPT,
            run: window,
            period: window + gap,
        })
    }

    pub fn keeps(self, sum: usize) -> bool {
        sum < self.first || sum.checked_rem(self.period).is_none_or(|place| place < self.run)
    }
}
