//! The tests that tell a bad move from the best one.

use twenty48_boards::spawns;
use twenty48_game::{Board, SpawnOdds, tile_value};

use super::outcome::{Outcome, home_corner, neighbours, pairs, tiles};
use crate::{Habit, Phrase, phrase::say, risk::Risks};

/// A smaller tile needs no corner yet.
pub(crate) const LEAST_CORNER_RANK: u8 = 5;
const RISK_MOVES: u8 = 4;
const RISK_BOARDS: u32 = 2_000;
/// So much more risk explains a move whatever else it does.
const GRAVE_RISK: f64 = 0.1;
/// How much likelier a bad turn must be, to be worth a mention.
const TELLING_CHANCE: f64 = 0.03;
/// Smaller tiles come and go too fast for their places to matter much.
const LEAST_STEADY_RANK: u8 = 5;
/// With no more empty cells than this, room matters more than order.
const CROWDED: usize = 2;

pub(super) struct Difference {
    pub habit: Habit,
    /// Each completes a sentence that begins with its move.
    pub fault: Phrase,
    pub merit: Phrase,
    /// A further sentence, on how the fault comes about.
    pub cause: Option<Phrase>,
    /// Before the move.
    pub cells: Vec<usize>,
}

pub(super) struct Comparison<'a> {
    before: &'a Board,
    odds: &'a SpawnOdds,
    bad: &'a Outcome<'a>,
    good: &'a Outcome<'a>,
    pairs: Vec<[usize; 2]>,
}

fn found(
    habit: Habit,
    fault: Phrase,
    merit: Phrase,
    cells: impl IntoIterator<Item = usize>,
) -> Option<Difference> {
    Some(Difference { habit, fault, merit, cause: None, cells: cells.into_iter().collect() })
}

pub(super) fn twins(rank: u8) -> Phrase {
    say!("two-equal-tiles", tile = tile_value(rank))
}

/// For a move that leaves the largest tile in this corner.
pub(super) fn cornering(outcome: &Outcome, corner: usize) -> Phrase {
    let tile = tile_value(outcome.board.max_rank());
    if home_corner(outcome.before) == Some(corner) {
        say!("keeps-in-corner", tile)
    } else {
        say!("puts-in-corner", tile)
    }
}

impl<'a> Comparison<'a> {
    pub fn new(odds: &'a SpawnOdds, bad: &'a Outcome<'a>, good: &'a Outcome<'a>) -> Self {
        Self { before: bad.before, odds, bad, good, pairs: pairs(bad.before) }
    }

    pub fn difference(&self) -> Option<Difference> {
        let risks = Risks::after(&[self.bad.board, self.good.board], self.odds, RISK_MOVES, RISK_BOARDS);
        let needs_corner = self.before.max_rank() >= LEAST_CORNER_RANK;
        self.risk(&risks, GRAVE_RISK)
            .or_else(|| self.missed_merge(self.before.max_rank().max(LEAST_STEADY_RANK)))
            .or_else(|| self.corner().filter(|_| needs_corner))
            .or_else(|| self.forced_move().filter(|_| needs_corner))
            .or_else(|| self.parted_tiles(LEAST_STEADY_RANK))
            .or_else(|| self.missed_merge(1).filter(|_| self.bad.room() <= CROWDED))
            .or_else(|| self.missed_line_up(LEAST_STEADY_RANK))
            .or_else(|| self.shifted_tile(LEAST_STEADY_RANK))
            .or_else(|| self.buried_tile())
            .or_else(|| self.risk(&risks, TELLING_CHANCE))
            .or_else(|| self.parted_tiles(LEAST_STEADY_RANK - 2))
            .or_else(|| self.missed_merge(1))
            .or_else(|| self.missed_line_up(1))
            .or_else(|| self.gap_by_large_tile())
            .or_else(|| self.small_beside_large())
            .or_else(|| self.parted_tiles(1))
            .or_else(|| self.distant_tiles())
            .or_else(|| self.shifted_tile(LEAST_STEADY_RANK - 2))
    }

    fn tile(&self, cell: usize) -> u64 {
        tile_value(self.before.ranks()[cell])
    }

    fn both(&self, pair: [usize; 2]) -> Phrase {
        match pair.map(|cell| self.tile(cell)) {
            [larger, smaller] if larger == smaller => twins(self.before.ranks()[pair[0]]),
            [larger, smaller] => say!("two-unequal-tiles", larger, smaller),
        }
    }

    /// A sentence names a tile by its value, which must be the same before and after either move.
    fn are_unmerged(&self, cells: &[usize]) -> bool {
        self.bad.are_unmerged(cells) && self.good.are_unmerged(cells)
    }

    fn find_pair(&self, test: impl Fn([usize; 2]) -> bool) -> Option<[usize; 2]> {
        self.pairs.iter().copied().find(|&pair| test(pair))
    }

    fn risk(&self, risks: &Risks, least_added: f64) -> Option<Difference> {
        let (bad, good, moves) = (risks.chances[0], risks.chances[1], u64::from(risks.moves));
        if bad - good < least_added {
            return None;
        }
        let (bad, good, best) = (Phrase::percent(bad), Phrase::percent(good), self.good.direction);
        let risk = say!("risks-game", risk = bad, moves, less = good.clone(), best);
        let way_out = self.missed_merge(1).or_else(|| self.missed_line_up(1));
        if let Some(cause) = way_out.or_else(|| self.buried_tile()).or_else(|| self.parted_tiles(1)) {
            let how = Some(say!("it-does", deed = cause.fault));
            return Some(Difference { habit: Habit::Crowding, fault: risk, cause: how, ..cause });
        }
        found(Habit::Crowding, risk, say!("cuts-risk", moves, risk = good), [])
    }

    fn corner(&self) -> Option<Difference> {
        let corner = home_corner(&self.good.board).filter(|_| home_corner(&self.bad.board).is_none())?;
        let tile = tile_value(self.bad.board.max_rank());
        let fault = if self.bad.board.max_rank() > self.before.max_rank() {
            say!("makes-outside-corner", tile)
        } else if home_corner(self.before).is_none() {
            say!("misses-corner", tile)
        } else {
            say!("pulls-from-corner", tile)
        };
        found(Habit::Corner, fault, cornering(self.good, corner), self.good.sources(corner))
    }

    fn forced_move(&self) -> Option<Difference> {
        let chance = |afterstate: &Board| -> f64 {
            let is_forced = |board: &Board| {
                !board.is_dead() && board.legal_moves().all(|(_, next)| home_corner(&next.board).is_none())
            };
            spawns(afterstate, self.odds)
                .filter(|(board, _)| is_forced(board))
                .map(|(_, chance)| chance)
                .sum()
        };
        let corner = home_corner(&self.bad.board).filter(|_| home_corner(&self.good.board).is_some())?;
        let (bad, tile) = (chance(&self.bad.board), tile_value(self.bad.board.max_rank()));
        if bad - chance(&self.good.board) < TELLING_CHANCE {
            return None;
        }
        found(
            Habit::Corner,
            say!("may-be-forced-out", share = Phrase::percent(bad), tile),
            say!("keeps-next-move", tile),
            self.bad.sources(corner),
        )
    }

    /// Two tiles that are equal, or one merge from it, belong side by side.
    fn parted_tiles(&self, least_rank: u8) -> Option<Difference> {
        let ranks = self.before.ranks();
        let is_parted = |gap: u8, pair @ [a, b]: [usize; 2]| {
            ranks[b] >= least_rank
                && ranks[a] - ranks[b] == gap
                && self.bad.are_unmerged(&pair)
                && (self.good.merges(pair) || self.good.are_unmerged(&pair))
                && self.good.keeps_together(pair)
                && !self.bad.has_neighbours([ranks[a], ranks[b]])
        };
        let pair @ [a, b] = self
            .find_pair(|pair| is_parted(0, pair))
            .or_else(|| self.find_pair(|pair| is_parted(1, pair)))?;
        let were_together = neighbours(self.before, a).any(|cell| cell == b);
        let fault = if were_together {
            say!("parts", both = self.both(pair))
        } else {
            say!("leaves-apart", both = self.both(pair))
        };
        let merit = match (self.good.merges(pair), were_together) {
            (true, _) => say!("merges", both = self.both(pair)),
            (false, true) => say!("keeps-together", both = self.both(pair)),
            (false, false) => say!("brings-together", both = self.both(pair)),
        };
        found(Habit::Chain, fault, merit, pair)
    }

    /// As [`Self::parted_tiles`], where even the best move cannot bring the two together.
    fn distant_tiles(&self) -> Option<Difference> {
        let is_distant = |pair: [usize; 2]| {
            let ranks @ [larger, smaller] = pair.map(|cell| self.before.ranks()[cell]);
            larger <= smaller + 1
                && self.are_unmerged(&pair)
                && self.bad.distance(pair) > self.good.distance(pair)
                && !self.bad.has_neighbours(ranks)
        };
        let pair = self.find_pair(is_distant)?;
        found(
            Habit::Chain,
            say!("leaves-further", both = self.both(pair)),
            say!("leaves-nearer", both = self.both(pair)),
            pair,
        )
    }

    fn missed_merge(&self, least_rank: u8) -> Option<Difference> {
        let is_largest = least_rank >= self.before.max_rank();
        let is_missed = |pair: [usize; 2]| {
            self.before.ranks()[pair[0]] >= least_rank
                && self.good.merges(pair)
                && self.bad.are_unmerged(&pair)
        };
        let pair = self.find_pair(is_missed).filter(|_| is_largest || self.bad.room() < self.good.room())?;
        let habit = if is_largest { Habit::Chain } else { Habit::Crowding };
        found(
            habit,
            say!("leaves-unmerged", both = self.both(pair)),
            say!("merges", both = self.both(pair)),
            pair,
        )
    }

    fn missed_line_up(&self, least_rank: u8) -> Option<Difference> {
        let has_alike = |rank: u8| {
            let is_alike = |pair: [usize; 2]| self.bad.rank_of(pair[0]) == rank && self.bad.lines_up(pair);
            self.find_pair(is_alike).is_some()
        };
        let is_missed = |pair: [usize; 2]| {
            let rank = self.good.rank_of(pair[0]);
            rank >= least_rank && self.good.lines_up(pair) && !self.bad.merges(pair) && !has_alike(rank)
        };
        let pair = self.find_pair(is_missed)?;
        let (rank, best) = (self.good.rank_of(pair[0]), self.good.direction);
        let tile = tile_value(rank);
        let (fault, merit) = match self.good.are_unmerged(&pair) {
            true => (say!("misses-pair", tile, best), say!("lines-up-pair", tile)),
            false => (say!("misses-new-pair", tile, best), say!("lines-up-new-pair", tile)),
        };
        found(
            if rank >= LEAST_STEADY_RANK { Habit::Chain } else { Habit::Crowding },
            fault,
            merit,
            self.good.places_of(&pair).into_iter().flat_map(|place| self.good.sources(place)),
        )
    }

    fn shifted_tile(&self, least_rank: u8) -> Option<Difference> {
        let is_shifted = |&cell: &usize| {
            let goes_home = home_corner(&self.bad.board) == Some(self.bad.places[cell]);
            self.before.ranks()[cell] >= least_rank
                && self.are_unmerged(&[cell])
                && self.bad.moves(cell)
                && !self.good.moves(cell)
                && !goes_home
        };
        let cell = tiles(self.before).into_iter().find(is_shifted)?;
        let (tile, best) = (self.tile(cell), self.good.direction);
        let fault = say!("shifts", tile, best);
        found(Habit::HomeRow, fault, say!("leaves-in-place", tile), [cell])
    }

    fn buried_tile(&self) -> Option<Difference> {
        let cell = tiles(self.before).into_iter().rfind(|&cell| {
            self.bad.are_unmerged(&[cell]) && self.bad.buries(cell) && !self.good.buries(cell)
        })?;
        let tile = self.tile(cell);
        let fault = say!("buries", tile);
        found(Habit::Burying, fault, say!("saves-from-burial", tile), [cell])
    }

    /// A new tile that lands there is in the way.
    fn gap_by_large_tile(&self) -> Option<Difference> {
        let gaps = |outcome: &Outcome, cell: usize| {
            neighbours(&outcome.board, outcome.places[cell])
                .filter(|&other| outcome.board.ranks()[other] == 0)
                .count()
        };
        let is_exposed = |&cell: &usize| {
            self.before.ranks()[cell] > LEAST_STEADY_RANK
                && self.are_unmerged(&[cell])
                && gaps(self.bad, cell) > gaps(self.good, cell)
        };
        let cell = tiles(self.before).into_iter().find(is_exposed)?;
        let tile = self.tile(cell);
        let fault = say!("leaves-gap", tile);
        found(Habit::HomeRow, fault, say!("leaves-fewer-gaps", tile), [cell])
    }

    fn small_beside_large(&self) -> Option<Difference> {
        let is_misplaced = |pair: [usize; 2]| {
            let ranks @ [large, small] = pair.map(|cell| self.before.ranks()[cell]);
            large >= small + 3
                && self.bad.are_unmerged(&pair)
                && self.bad.keeps_together(pair)
                && !self.good.has_neighbours(ranks)
        };
        let pair = self.find_pair(is_misplaced)?;
        let [large, small] = pair.map(|cell| self.tile(cell));
        let fault = say!("leaves-small-beside", small, large);
        found(Habit::Burying, fault, say!("leaves-none-beside", small, large), pair)
    }
}
