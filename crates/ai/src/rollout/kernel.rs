//! Plays a register's worth of streams to their end, and counts what they scored.

use fearless_simd::{dispatch, prelude::*};
use twenty48_boards::{
    InstructionSet, points_to_make,
    sliced::{
        bits::{Plane, add, nonzero, select},
        moves::{Boards, playable_after_slide, slide_left, transpose_where},
        spawner::{Dice, Spawner},
    },
};
use twenty48_game::SpawnOdds;

use super::{job::Sums, xoshiro::Xoshiro};

/// One 64-bit word of a register: 64 lanes with their own start, random numbers and number of games to play. Streams
/// never interact, so a result does not depend on how many of them share a register or a thread.
#[derive(Clone, Copy, Default)]
pub(super) struct Stream {
    /// The board after a move, turned so that the move was left.
    pub start: [u8; 16],
    pub games: u64,
    pub seed: u64,
}

/// Scoring finished games costs more than a move, and until then their lanes idle.
const MOVES_BETWEEN_HARVESTS: usize = 10;

/// The sums of each stream.
pub(super) fn play(instructions: InstructionSet, streams: &[Stream], odds: &SpawnOdds) -> Vec<Sums> {
    // Four bits hold tiles up to 32768. Six hold any, and play the very same games.
    let fits_four_bits = streams.iter().all(|stream| stream.start.iter().all(|&rank| rank < 16));
    fits_four_bits
        .then(|| dispatch!(instructions.level(), simd => play_registers::<_, 4>(simd, streams, odds)))
        .flatten()
        .or_else(|| dispatch!(instructions.level(), simd => play_registers::<_, 6>(simd, streams, odds)))
        .expect("sixteen accepted tiles merge into a rank below 64")
}

/// `None` if a tile outgrew `BITS` bits.
#[inline(always)]
fn play_registers<S: Simd, const BITS: usize>(
    simd: S,
    streams: &[Stream],
    odds: &SpawnOdds,
) -> Option<Vec<Sums>> {
    let mut all_sums = Vec::with_capacity(streams.len());
    for streams in streams.chunks(S::u64s::LEN) {
        let counts = play_register::<S, BITS>(simd, streams, odds)?;
        for (word, stream) in streams.iter().enumerate() {
            all_sums.push(counts.sums(word, stream, odds));
        }
    }
    Some(all_sums)
}

#[inline(always)]
fn play_register<S: Simd, const BITS: usize>(
    simd: S,
    streams: &[Stream],
    odds: &SpawnOdds,
) -> Option<Counts<S>> {
    let none = S::u64s::simd_from(simd, 0);
    let mut start = [[none; BITS]; 16];
    let mut unstarted = none;
    let mut random = Xoshiro::<S>([none; 4]);
    for (word, stream) in streams.iter().enumerate() {
        for (cell, rank) in start.iter_mut().zip(stream.start) {
            for (bit, plane) in cell.iter_mut().enumerate() {
                plane[word] = u64::from(rank >> bit & 1).wrapping_neg();
            }
        }
        unstarted[word] = stream.games;
        random.seed_word(word, stream.seed);
    }

    let mut spawner = Spawner::new(odds, none);
    let mut counts =
        Counts { spawns_at_least: vec![none; odds.tiles().count()], final_tiles: vec![none; 1 << BITS] };
    // A lane without a game holds a dead or an empty board, which no slide moves.
    let mut boards = [[none; BITS]; 16];
    let (mut playing, mut moved, mut overflow) = (none, none, none);
    loop {
        let started = take_free_lanes::<S>(!playing, &mut unstarted);
        playing |= started;
        if playing.as_slice().iter().all(|&word| word == 0) {
            return overflow.as_slice().iter().all(|&word| word == 0).then_some(counts);
        }
        for (cell, start) in boards.iter_mut().zip(&start) {
            *cell = select(started, *start, *cell);
        }
        moved |= started;

        for _ in 0..MOVES_BETWEEN_HARVESTS {
            let (dice, direction) = random.for_one_move();
            let [transposed, mirrored] = redraw_if_repeated(direction, !moved, &dice);
            spawner.spawn(&mut boards, moved, &dice);
            counts.spawns_at_least[0] += moved.count_ones();
            for (count, lanes) in counts.spawns_at_least[1..].iter_mut().zip(&spawner.at_least) {
                *count += lanes.count_ones();
            }
            transpose_where(&mut boards, transposed);
            let slide = slide_left(&mut boards, mirrored);
            moved = slide.lanes;
            overflow |= slide.overflow;
        }

        let finished = playing & !playable_after_slide(&boards);
        counts.add_final_tiles(&boards, finished);
        playing &= !finished;
    }
}

/// A lane whose slide failed would fail again unless it turns. So if it drew no turn, it draws once more, with its spawn
/// dice, which it does not use. Its other three directions stay equally likely.
#[inline(always)]
fn redraw_if_repeated<P: Plane>([transposed, mirrored]: [P; 2], failed: P, dice: &Dice<P>) -> [P; 2] {
    let repeated = failed & !(transposed | mirrored);
    let [.., first, second] = dice.cell;
    [transposed | (repeated & first), mirrored | (repeated & second)]
}

/// Takes as many of each word's free lanes as its stream has games left to start.
#[inline(always)]
fn take_free_lanes<S: Simd>(mut free: S::u64s, unstarted: &mut S::u64s) -> S::u64s {
    for (lanes, unstarted) in free.as_mut_slice().iter_mut().zip(unstarted.as_mut_slice()) {
        if *unstarted == 0 {
            *lanes = 0;
        }
        while u64::from(lanes.count_ones()) > *unstarted {
            *lanes &= *lanes - 1;
        }
        *unstarted -= u64::from(lanes.count_ones());
    }
    free
}

/// Counts of tiles, one for each stream. A stream's total score follows from them, so no lane keeps a score.
struct Counts<S: Simd> {
    /// For each kind of tile, the spawns of that kind or a larger one.
    spawns_at_least: Vec<S::u64s>,
    /// For each rank, its tiles on the final boards.
    final_tiles: Vec<S::u64s>,
}

impl<S: Simd> Counts<S> {
    #[inline(always)]
    fn add_final_tiles<const BITS: usize>(&mut self, boards: &Boards<S::u64s, BITS>, lanes: S::u64s) {
        for (high_bits, counts) in self.final_tiles.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            let mut matching = [lanes; 16];
            for (matching, cell) in matching.iter_mut().zip(boards) {
                for (bit, &plane) in cell[2..].iter().enumerate() {
                    *matching &= plane ^ flip_if_clear(high_bits, bit);
                }
            }
            if nonzero(matching).as_slice().iter().all(|&word| word == 0) {
                continue;
            }
            // An empty cell and a 2 are worth nothing.
            for (low_bits, count) in counts.iter_mut().enumerate().skip(if high_bits == 0 { 2 } else { 0 }) {
                let mut tiles = matching;
                for (tiles, cell) in tiles.iter_mut().zip(boards) {
                    *tiles &= (cell[0] ^ flip_if_clear(low_bits, 0)) & (cell[1] ^ flip_if_clear(low_bits, 1));
                }
                *count += count_all::<S>(&tiles);
            }
        }
    }

    /// Building a tile from twos scores `worth(rank)`. So the games scored the worth of their final tiles, less
    /// that of the tiles that they were given.
    fn sums(&self, word: usize, stream: &Stream, odds: &SpawnOdds) -> Sums {
        let worth = |rank: u8| u128::from(points_to_make(rank));
        let mut points: u128 =
            (0..).zip(&self.final_tiles).map(|(rank, count)| worth(rank) * u128::from(count[word])).sum();
        points -= u128::from(stream.games) * stream.start.into_iter().map(worth).sum::<u128>();
        let mut smaller_worth = 0;
        for ((rank, _), count) in odds.tiles().zip(&self.spawns_at_least) {
            points -= (worth(rank) - smaller_worth) * u128::from(count[word]);
            smaller_worth = worth(rank);
        }
        // Every move is followed by a spawn, and each game starts with one more.
        Sums { games: stream.games, points, moves: self.spawns_at_least[0][word] - stream.games }
    }
}

/// What to xor a plane with, to get the lanes in which it agrees with this bit of `number`.
#[inline(always)]
fn flip_if_clear(number: usize, bit: usize) -> u64 {
    (number as u64 >> bit & 1).wrapping_sub(1)
}

/// The set bits in each word of all the planes. Below AVX-512 a population count is slow, so planes are added
/// up three at a time first.
#[inline(always)]
fn count_all<S: Simd>(planes: &[S::u64s; 16]) -> S::u64s {
    let mut total = planes[0] & !planes[0];
    for eight in planes.as_chunks::<8>().0 {
        let mut fours = [[total; 3]; 2];
        for (sum, four) in fours.iter_mut().zip(eight.as_chunks::<4>().0) {
            let ([ones, twos], carry) =
                add([four[0] ^ four[1], four[0] & four[1]], [four[2] ^ four[3], four[2] & four[3]]);
            *sum = [ones, twos, carry];
        }
        let ([ones, twos, fours], eights) = add(fours[0], fours[1]);
        total += ones.count_ones()
            + (twos.count_ones() << 1)
            + (fours.count_ones() << 2)
            + (eights.count_ones() << 3);
    }
    total
}

#[cfg(test)]
mod tests {
    use fearless_simd::u64x2;
    use twenty48_boards::testing::baseline;

    use super::*;

    /// The sixteen lowest lanes hold every case of the two draws.
    #[test]
    fn only_a_failed_lane_draws_again_and_its_other_directions_are_equally_likely() {
        let plane = |bits: u64| u64x2::splat(baseline(), bits);
        let mut dice = Dice { cell: [plane(0); _], tile: [plane(0); _] };
        let [.., first, second] = &mut dice.cell;
        (*first, *second) = (plane(0xf0f0), plane(0xff00));
        for (failed, expected) in [(0, [4; 4]), (0xffff, [1, 5, 5, 5])] {
            let [low, high] = redraw_if_repeated([plane(0xaaaa), plane(0xcccc)], plane(failed), &dice);
            let lanes = twenty48_boards::sliced::bits::decode(low, high);
            assert_eq!(lanes.map(|lanes| (lanes[0] as u16).count_ones()), expected);
        }
    }
}
