//! The tests that tell a bad move from the best one.

use twenty48_boards::spawns;
use twenty48_game::{Board, SpawnOdds, tile_value};
use twenty48_words::percent;

use super::outcome::{Outcome, home_corner, neighbours, pairs, tiles};
use crate::{Habit, risk::Risks};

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
    pub fault: String,
    pub merit: String,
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
    fault: String,
    merit: String,
    cells: impl IntoIterator<Item = usize>,
) -> Option<Difference> {
    Some(Difference { habit, fault, merit, cells: cells.into_iter().collect() })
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

    fn both(&self, pair: [usize; 2]) -> String {
        match pair.map(|cell| self.tile(cell)) {
            [larger, smaller] if larger == smaller => format!("the two {larger}s"),
            [larger, smaller] => format!("the {larger} and the {smaller}"),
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
        let (bad, good, moves) = (risks.chances[0], risks.chances[1], risks.moves);
        if bad - good < least_added {
            return None;
        }
        let (bad, good, best) = (percent(bad), percent(good), self.good.direction);
        let risk =
            format!("risks the game: {bad} to lose within {moves} moves, against {good} after {best}.");
        let way_out = self.missed_merge(1).or_else(|| self.missed_line_up(1));
        if let Some(cause) = way_out.or_else(|| self.buried_tile()).or_else(|| self.parted_tiles(1)) {
            return found(Habit::Crowding, format!("{risk} It {}", cause.fault), cause.merit, cause.cells);
        }
        found(Habit::Crowding, risk, format!("cuts the risk of losing within {moves} moves to {good}."), [])
    }

    fn corner(&self) -> Option<Difference> {
        let corner = home_corner(&self.good.board).filter(|_| home_corner(&self.bad.board).is_none())?;
        let (tile, kept) = (tile_value(self.bad.board.max_rank()), tile_value(self.good.board.max_rank()));
        let fault = if self.bad.board.max_rank() > self.before.max_rank() {
            format!("makes the {tile} outside the corner.")
        } else if home_corner(self.before).is_none() {
            format!("misses the chance to put the {tile} in a corner.")
        } else {
            format!("pulls the {tile} out of its corner.")
        };
        let verb = if home_corner(self.before) == Some(corner) { "keeps" } else { "puts" };
        found(Habit::Corner, fault, format!("{verb} the {kept} in a corner."), self.good.sources(corner))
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
            format!("lets {} of new tiles force the {tile} out of its corner.", percent(bad)),
            format!("is likelier to leave a next move that keeps the {tile} in its corner."),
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
        let both = self.both(pair);
        let were_together = neighbours(self.before, a).any(|cell| cell == b);
        let fault = if were_together { format!("parts {both}.") } else { format!("leaves {both} apart.") };
        let merit = match (self.good.merges(pair), were_together) {
            (true, _) => format!("merges {both}."),
            (false, true) => format!("keeps {both} together."),
            (false, false) => format!("brings {both} together."),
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
        let both = self.both(pair);
        found(
            Habit::Chain,
            format!("leaves {both} further apart."),
            format!("leaves {both} nearer each other."),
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
        let (habit, tile) = (if is_largest { Habit::Chain } else { Habit::Crowding }, self.tile(pair[0]));
        found(habit, format!("leaves the two {tile}s unmerged."), format!("merges the two {tile}s."), pair)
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
        let deed = if self.good.are_unmerged(&pair) { "lines up" } else { "makes and lines up" };
        found(
            if rank >= LEAST_STEADY_RANK { Habit::Chain } else { Habit::Crowding },
            format!("misses the pair of {}s that {best} {deed}.", tile_value(rank)),
            format!("{deed} a pair of {}s for the next move.", tile_value(rank)),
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
        let fault = format!("shifts the {tile}, which {best} leaves in place.");
        found(Habit::HomeRow, fault, format!("leaves the {tile} in place."), [cell])
    }

    fn buried_tile(&self) -> Option<Difference> {
        let cell = tiles(self.before).into_iter().rfind(|&cell| {
            self.bad.are_unmerged(&[cell]) && self.bad.buries(cell) && !self.good.buries(cell)
        })?;
        let tile = self.tile(cell);
        let fault = format!("buries the {tile} among much larger tiles.");
        found(Habit::Burying, fault, format!("keeps the {tile} from being buried."), [cell])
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
        let fault = format!("leaves a gap beside the {tile}, where a new tile would be in the way.");
        found(Habit::HomeRow, fault, format!("leaves fewer gaps beside the {tile}."), [cell])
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
        let fault = format!("leaves the {small} beside the {large}, which it cannot join.");
        found(Habit::Burying, fault, format!("leaves no {small} beside the {large}."), pair)
    }
}
