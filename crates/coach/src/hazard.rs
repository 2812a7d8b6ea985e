//! What can be said against a move without a judge: that it breaks the formation, or risks the game.

use twenty48_ai::arrangement::{LARGE_RANK, is_cornered, tiles_from};
use twenty48_boards::Cells;
use twenty48_game::{Board, Direction};

use crate::{Phrase, judge::Case, phrase::say, reason::home_corner};

const RISK_MOVES: u8 = 4;
const RISK_BOARDS: u32 = 3_000;
const LEAST_ADDED_RISK: f64 = 0.05;
/// Only to rank it among a game's other faults.
const LOSS_BY_BREAKING: f64 = 0.5;

/// One move against a better one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hazard {
    pub breaks_formation: bool,
    pub risk: f64,
    pub better_risk: f64,
    /// The moves within which the game may end.
    pub risk_moves: u8,
}

/// Whether the large tiles are packed into a corner, with the largest in one.
pub(crate) fn is_in_formation(board: &Board) -> bool {
    home_corner(board).is_some() && Cells::of(board).is_some_and(|cells| is_cornered(&cells, LARGE_RANK))
}

/// The smallest tile that belongs to the formation. A 256 or a 128 does, if it fills a gap among several large ones.
fn least_held_rank(board: &Cells) -> u8 {
    const LEAST_RANK: u8 = 7;
    const FEWEST_LARGE_TILES: usize = 3;
    let is_whole = |&rank: &u8| is_cornered(board, rank) && board.distinct_tiles_from(rank).is_some();
    let whole = (LEAST_RANK..=LARGE_RANK).rev().find(is_whole);
    whole.filter(|_| tiles_from(board, LARGE_RANK) >= FEWEST_LARGE_TILES).unwrap_or(LARGE_RANK)
}

/// Whether the large tiles were packed into a corner, or the largest was in one, and the move ends that.
pub(crate) fn breaks_formation(board: &Board, direction: Direction) -> bool {
    let (Some(before), Some(slid)) = (Cells::of(board), board.slide(direction)) else { return false };
    let after = Cells::of(&slid.board).expect("a move keeps the size");
    let least_rank = least_held_rank(&before);
    // A merge leaves a gap for a move or two, which is no fault.
    let large_tiles = |cells: &Cells| cells.0.map(|rank| if rank >= least_rank { rank } else { 0 });
    let only_shifts = large_tiles(&after) != large_tiles(&before) && slid.gained < 1 << least_rank;
    let leaves_corner = home_corner(board).is_some() && home_corner(&slid.board).is_none();
    let falls_apart = only_shifts && is_cornered(&before, least_rank) && !is_cornered(&after, least_rank);
    board.max_rank() >= LARGE_RANK && (leaves_corner || falls_apart)
}

impl Hazard {
    /// `None` unless `played` is plainly worse than `better` in one of the two ways.
    pub(crate) fn of(case: &Case, played: Direction, better: Direction) -> Option<Self> {
        let breaks = |direction| breaks_formation(&case.board, direction);
        Self::given(breaks(played) && !breaks(better), case, played, better)
    }

    pub(crate) fn given(
        breaks_formation: bool,
        case: &Case,
        played: Direction,
        better: Direction,
    ) -> Option<Self> {
        let board = &case.board;
        let has_room = board.slide(played)?.board.empty_cells().count() > RISK_MOVES.into();
        if has_room && !breaks_formation {
            return None;
        }
        let risks = case.risks(RISK_MOVES, RISK_BOARDS);
        let (risk, better_risk) = (risks.of(board, played), risks.of(board, better));
        Some(Self { breaks_formation, risk, better_risk, risk_moves: risks.moves })
            .filter(|hazard| hazard.breaks_formation || hazard.is_risky())
    }

    pub(crate) fn is_risky(&self) -> bool {
        self.risk - self.better_risk >= LEAST_ADDED_RISK
    }

    pub(crate) fn loss(&self) -> f64 {
        (self.risk - self.better_risk).max(if self.breaks_formation { LOSS_BY_BREAKING } else { 0.0 })
    }

    pub(crate) fn describe(&self, played: Direction, best: Direction) -> Phrase {
        let [risk, less] = [self.risk, self.better_risk].map(Phrase::percent);
        let risks = say!("raises-risk", moves = u64::from(self.risk_moves), risk, less, best);
        let deed = match (self.breaks_formation, self.is_risky()) {
            (true, true) => say!("two-deeds", first = say!("breaks-formation"), second = risks),
            (true, false) => say!("breaks-what-best-holds", best),
            (false, _) => risks,
        };
        deed.done_by(played)
    }
}
