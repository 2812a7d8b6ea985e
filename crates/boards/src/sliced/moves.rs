//! The moves of the game, on one 4×4 board per lane.
#![expect(clippy::needless_range_loop, reason = "a bit's number picks a plane from each of several cells")]

use super::bits::{Plane, choose, differ, exchange, nonzero};

/// Each cell's rank in reading order, `BITS` bits a rank.
pub type Boards<P, const BITS: usize> = [[P; BITS]; 16];

/// Random play does not care which way the board faces. So each lane is transposed and mirrored at random,
/// which is never undone, and then all of them slide left: a uniform choice among the four moves.
#[inline(always)]
pub fn transpose_where<P: Plane, const BITS: usize>(boards: &mut Boards<P, BITS>, lanes: P) {
    for (a, b) in [(1, 4), (2, 8), (3, 12), (6, 9), (7, 13), (11, 14)] {
        for bit in 0..BITS {
            (boards[a][bit], boards[b][bit]) = exchange(lanes, boards[a][bit], boards[b][bit]);
        }
    }
}

pub struct Moved<P> {
    pub lanes: P,
    /// Lanes in which a merge needed more than `BITS` bits.
    pub overflow: P,
}

/// Mirrors the lanes in `mirrored`, then slides every lane left.
#[inline(always)]
pub fn slide_left<P: Plane, const BITS: usize>(boards: &mut Boards<P, BITS>, mirrored: P) -> Moved<P> {
    let none = mirrored & !mirrored;
    let mut moved = Moved { lanes: none, overflow: none };
    for row in boards.as_chunks_mut::<4>().0 {
        let slid = if P::HAS_REGISTERS_FOR_A_ROW {
            // The copy stays in registers, so the row is stored once instead of after each step.
            let mut copy = *row;
            let slid = slide_row(&mut copy, mirrored);
            *row = copy;
            slid
        } else {
            slide_row(row, mirrored)
        };
        moved = Moved { lanes: moved.lanes | slid.lanes, overflow: moved.overflow | slid.overflow };
    }
    moved
}

/// A row's planes do not fit in most CPUs' registers together. So each step works out its masks, and then takes one bit of
/// the four cells at a time.
#[inline(always)]
fn slide_row<P: Plane, const BITS: usize>(row: &mut [[P; BITS]; 4], mirrored: P) -> Moved<P> {
    let (shifted, pairs) = close_gaps(row, mirrored);
    let merged = merge(row, pairs);
    Moved { lanes: shifted | merged.lanes, ..merged }
}

/// Gives the lanes in which a tile moved, and for the first three cells those in which the next holds an equal tile.
///
/// Mirroring swaps the cells within each half of the row, and then the halves. Closing a gap is such a swap too, so both are done at
/// once. Only the second cell can then be a gap.
#[inline(always)]
fn close_gaps<P: Plane, const BITS: usize>(row: &mut [[P; BITS]; 4], mirrored: P) -> (P, [P; 3]) {
    let filled = [nonzero(row[0]), nonzero(row[1]), nonzero(row[2]), nonzero(row[3])];
    let swaps_left = choose(mirrored, filled[1], !filled[0]);
    let swaps_right = choose(mirrored, filled[3], !filled[2]);
    let swaps_halves = choose(mirrored, filled[2] | filled[3], !(filled[0] | filled[1]));
    let has_second = choose(swaps_halves, filled[2] & filled[3], filled[0] & filled[1]);

    let mut unequal = [mirrored & !mirrored; 3];
    for bit in 0..BITS {
        let (a, b) = exchange(swaps_left, row[0][bit], row[1][bit]);
        let (c, d) = exchange(swaps_right, row[2][bit], row[3][bit]);
        let ((a, c), (b, d)) = (exchange(swaps_halves, a, c), exchange(swaps_halves, b, d));
        let (b, c, d) = (b | (c & !has_second), choose(has_second, c, d), d & has_second);
        unequal = [unequal[0] | (a ^ b), unequal[1] | (b ^ c), unequal[2] | (c ^ d)];
        [row[0][bit], row[1][bit], row[2][bit], row[3][bit]] = [a, b, c, d];
    }

    let ((first, fourth), (second, third)) =
        (exchange(mirrored, filled[0], filled[3]), exchange(mirrored, filled[1], filled[2]));
    let shifted = (!first & second) | (!second & third) | (!third & fourth);
    let (any, both) = ([first | fourth, second | third], [first & fourth, second & third]);
    let two_tiles = (any[0] & any[1]) | both[0] | both[1];
    let three_tiles = (any[0] & both[1]) | (both[0] & any[1]);
    (shifted, [two_tiles & !unequal[0], three_tiles & !unequal[1], both[0] & both[1] & !unequal[2]])
}

#[inline(always)]
fn merge<P: Plane, const BITS: usize>(row: &mut [[P; BITS]; 4], pairs: [P; 3]) -> Moved<P> {
    let first_pair = pairs[0];
    let middle_pair = pairs[1] & !first_pair;
    let last_pair = pairs[2] & !middle_pair;
    let (closed_up, any_pair) = (pairs[0] | pairs[1], pairs[0] | pairs[1] | pairs[2]);
    let fourth_moves_up = closed_up & !last_pair;
    // Each merged tile gains a rank where it comes to rest.
    let mut carries = [first_pair, middle_pair | (first_pair & last_pair), last_pair & !first_pair];
    for bit in 0..BITS {
        let [a, b, c, d] = [row[0][bit], row[1][bit], row[2][bit], row[3][bit]];
        let kept = [a, choose(first_pair, c, b), (c & !closed_up) | (d & fourth_moves_up)];
        for cell in 0..3 {
            (row[cell][bit], carries[cell]) = (kept[cell] ^ carries[cell], kept[cell] & carries[cell]);
        }
        row[3][bit] = d & !any_pair;
    }
    Moved { lanes: any_pair, overflow: nonzero(carries) }
}

/// The lanes in which a move may still be legal, straight after a slide. Rows that are full by then hold no
/// pair, so only the columns need comparing.
#[inline(always)]
pub fn playable_after_slide<P: Plane, const BITS: usize>(boards: &Boards<P, BITS>) -> P {
    let mut stuck = nonzero(boards[3]) & nonzero(boards[7]) & nonzero(boards[11]) & nonzero(boards[15]);
    for cell in 0..12 {
        stuck = stuck & differ(boards[cell], boards[cell + 4]);
    }
    !stuck
}

#[cfg(test)]
pub mod tests {
    use fearless_simd::{prelude::*, u64x2};
    use proptest::prelude::*;
    use twenty48_game::{Board, Direction};

    use super::*;
    use crate::{
        Symmetry,
        testing::{Baseline, baseline, boards_up_to, seeded},
    };

    pub type Lanes = u64x2<Baseline>;

    pub fn lanes(bits: u64) -> Lanes {
        u64x2::splat(baseline(), bits)
    }

    /// The same board in every lane.
    pub fn slice<const BITS: usize>(ranks: &[u8]) -> Boards<Lanes, BITS> {
        std::array::from_fn(|cell| {
            std::array::from_fn(|bit| lanes(u64::from(ranks[cell] >> bit & 1).wrapping_neg()))
        })
    }

    pub fn lane<const BITS: usize>(boards: &Boards<Lanes, BITS>, lane: usize) -> [u8; 16] {
        boards.map(|cell| (0..BITS).map(|bit| ((cell[bit][0] >> lane & 1) as u8) << bit).sum())
    }

    fn check_against_plain<const BITS: usize>(board: &Board) {
        let mut boards = slice::<BITS>(board.ranks());
        // Lanes 0 to 3 play up, right, down and left.
        transpose_where(&mut boards, lanes(0b0101));
        let moved = slide_left(&mut boards, lanes(0b0110));
        for (index, direction) in Direction::ALL.into_iter().enumerate() {
            let afterstate = board.slide(direction).map(|afterstate| afterstate.board);
            let overflows = afterstate.is_some_and(|afterstate| afterstate.max_rank() >> BITS != 0);
            assert_eq!(moved.lanes[0] >> index & 1 == 1, afterstate.is_some());
            assert_eq!(moved.overflow[0] >> index & 1 == 1, overflows);
            if !overflows {
                let expected = Symmetry::facing_left(direction).view(&afterstate.unwrap_or(*board)).unwrap();
                assert_eq!(lane(&boards, index), expected.ranks());
                assert_eq!(
                    playable_after_slide(&boards)[0] >> index & 1 == 0,
                    board.is_dead() && board.max_rank() > 0
                );
            }
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn four_bits_slide_as_the_plain_board_does_or_report_65536(board in boards_up_to(15)) {
            check_against_plain::<4>(&board);
        }

        #[test]
        fn six_bits_slide_as_the_plain_board_does(board in prop_oneof![boards_up_to(17), boards_up_to(42)]) {
            check_against_plain::<6>(&board);
        }
    }
}
