//! Spawns one tile per lane, on boards that have just slid left.

use twenty48_game::SpawnOdds;

use super::{
    bits::{Plane, add, decode, keep, nonzero, select, subtract, xor},
    moves::Boards,
};

/// With so many random bits, a cell's odds are right to within 0.05 of a percentage point, and a tile's to within 0.01.
pub const CELL_BITS: usize = 11;
pub const TILE_BITS: usize = 14;
const RANK_BITS: usize = 4;

/// Two random fractions.
pub struct Dice<P> {
    pub cell: [P; CELL_BITS],
    pub tile: [P; TILE_BITS],
}

/// A kind of tile after the smallest.
struct Rarer<P> {
    /// The chance of this tile or a larger one, as a fraction of [`TILE_BITS`].
    chance: u32,
    /// The bits in which its rank differs from the kind before.
    rank_change: [P; RANK_BITS],
}

pub struct Spawner<P> {
    smallest_rank: [P; RANK_BITS],
    rarer: Vec<Rarer<P>>,
    used_rank_bits: usize,
    /// After a spawn, for each kind after the smallest: the lanes that got it or a larger one.
    pub at_least: Vec<P>,
}

#[inline(always)]
fn spread<P: Plane, const N: usize>(number: u32, none: P) -> [P; N] {
    let mut planes = [none; N];
    for (bit, plane) in planes.iter_mut().enumerate() {
        if number >> bit & 1 == 1 {
            *plane = !none;
        }
    }
    planes
}

impl<P: Plane> Spawner<P> {
    #[inline(always)]
    pub fn new(odds: &SpawnOdds, none: P) -> Self {
        let tiles: Vec<_> = odds.tiles().collect();
        let mut rarer = Vec::new();
        let mut parts_below = 0;
        for pair in tiles.windows(2) {
            parts_below += pair[0].1;
            let chance =
                (((SpawnOdds::WHOLE - parts_below) << TILE_BITS) + SpawnOdds::WHOLE / 2) / SpawnOdds::WHOLE;
            let rank_change = spread(u32::from(pair[0].0 ^ pair[1].0), none);
            rarer.push(Rarer { chance, rank_change });
        }
        Self {
            smallest_rank: spread(tiles[0].0.into(), none),
            at_least: vec![none; rarer.len()],
            rarer,
            used_rank_bits: odds.max_rank().ilog2() as usize + 1,
        }
    }

    /// Puts a tile on a uniformly chosen empty cell of each of `lanes`.
    #[inline(always)]
    pub fn spawn<const BITS: usize>(&mut self, boards: &mut Boards<P, BITS>, lanes: P, dice: &Dice<P>) {
        let rows = boards.as_chunks_mut::<4>().0;
        let counts =
            [count_empty(&rows[0]), count_empty(&rows[1]), count_empty(&rows[2]), count_empty(&rows[3])];
        let (top_half, bottom_half) =
            (widening_add(counts[0], counts[1]), widening_add(counts[2], counts[3]));
        // At most 15 cells are empty, so there is no carry.
        let index = multiply(add(top_half, bottom_half).0, dice.cell);

        // Find empty cell number `index`: which half, which row of that, and how far from the row's right end.
        let (past_top, in_top) = subtract(index, top_half);
        let index = select(in_top, [index[0], index[1], index[2]], [past_top[0], past_top[1], past_top[2]]);
        let (past_upper, in_upper) = subtract(index, select(in_top, counts[0], counts[2]));
        let from_right = select(in_upper, [index[0], index[1]], [past_upper[0], past_upper[1]]);
        let (in_row, in_column) = (decode(!in_upper, !in_top), decode(!from_right[0], !from_right[1]));

        let rank = self.pick_rank(lanes, &dice.tile);
        for bit in 0..self.used_rank_bits.min(RANK_BITS) {
            for row in 0..4 {
                let in_this_row = rank[bit] & in_row[row];
                for column in 0..4 {
                    rows[row][column][bit] = rows[row][column][bit] | (in_this_row & in_column[column]);
                }
            }
        }
    }

    #[inline(always)]
    fn pick_rank(&mut self, lanes: P, roll: &[P; TILE_BITS]) -> [P; RANK_BITS] {
        let mut rank = keep(lanes, self.smallest_rank);
        for (kind, at_least) in self.rarer.iter().zip(&mut self.at_least) {
            // The roll plus the chance carries over with just that chance.
            let mut carry = lanes & !lanes;
            for (bit, &roll) in roll.iter().enumerate() {
                carry = if kind.chance >> bit & 1 == 1 { roll | carry } else { roll & carry };
            }
            *at_least = lanes & carry;
            rank = xor(rank, keep(*at_least, kind.rank_change));
        }
        rank
    }
}

/// The empty cells of a slid row are all at its right end, which makes counting them cheap.
#[inline(always)]
fn count_empty<P: Plane, const BITS: usize>(row: &[[P; BITS]; 4]) -> [P; 3] {
    let [a, b, c, d] = [nonzero(row[0]), nonzero(row[1]), nonzero(row[2]), nonzero(row[3])];
    [a ^ b ^ c ^ d, a & !c, !a]
}

#[inline(always)]
fn widening_add<P: Plane>(a: [P; 3], b: [P; 3]) -> [P; 4] {
    let ([ones, twos, fours], eights) = add(a, b);
    [ones, twos, fours, eights]
}

/// The whole part of `count` times `fraction`.
#[inline(always)]
fn multiply<P: Plane>(count: [P; 4], fraction: [P; CELL_BITS]) -> [P; 4] {
    let mut whole = keep(count[0] & !count[0], count);
    for bit in fraction {
        let (sum, carry) = add(whole, keep(bit, count));
        whole = [sum[1], sum[2], sum[3], carry];
    }
    whole
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use twenty48_game::Direction;

    use super::{
        super::moves::tests::{lane, lanes, slice},
        *,
    };
    use crate::testing::{boards_up_to, seeded};

    proptest! {
        #![proptest_config(ProptestConfig { cases: 100, ..seeded() })]

        /// Tries every random fraction, so the shares are exact.
        #[test]
        fn spawns_follow_the_odds_on_empty_cells_only(
            board in boards_up_to(14),
            odds in prop::sample::select(&["2:90,4:10", "2:80,4:20", "2:70,4:20,8:9.99,1024:0.01", "8:100"]),
        ) {
            let Some(afterstate) = board.slide(Direction::Left) else { return Ok(()) };
            let odds: SpawnOdds = odds.parse().unwrap();
            let mut spawner = Spawner::new(&odds, lanes(0));
            let (mut by_cell, mut by_rank) = ([0.0; 16], [0.0; 16]);
            for fraction in 0..1 << TILE_BITS {
                let mut boards = slice::<4>(afterstate.board.ranks());
                let dice = Dice { cell: spread(fraction >> (TILE_BITS - CELL_BITS), lanes(0)), tile: spread(fraction, lanes(0)) };
                spawner.spawn(&mut boards, lanes(0b01), &dice);
                prop_assert_eq!(lane(&boards, 1), afterstate.board.ranks());
                let after = lane(&boards, 0);
                for cell in (0..16).filter(|&cell| after[cell] != afterstate.board.ranks()[cell]) {
                    by_cell[cell] += 1.0 / f64::from(1 << TILE_BITS);
                    by_rank[usize::from(after[cell])] += 1.0 / f64::from(1 << TILE_BITS);
                }
            }
            let empties = afterstate.board.empty_cells().count() as f64;
            prop_assert_eq!(by_cell.iter().sum::<f64>(), 1.0);
            prop_assert!(afterstate.board.empty_cells().all(|cell| (by_cell[cell] - 1.0 / empties).abs() < 5e-4));
            for (rank, parts) in odds.tiles() {
                let expected = f64::from(parts) / f64::from(SpawnOdds::WHOLE);
                prop_assert!((by_rank[usize::from(rank)] - expected).abs() < 1e-4, "{by_rank:?}");
            }
        }
    }
}
