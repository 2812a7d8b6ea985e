//! Fits a network into a small file, keeping the weights that play depends on most.

use fearless_simd::{Level, dispatch};
use rand_xoshiro::{
    SplitMix64,
    rand_core::{Rng, SeedableRng},
};
use twenty48_network::{BLOCK, Cells, Indexer, file::Draft};

use crate::spawner::Spawner;

/// A search also rates the boards after moves that it will not play.
const ONE_STRAY_MOVE_IN: u32 = 16;
/// Search outlives greedy play, so a lost game is mostly taken back by up to this many moves.
const REWIND: u32 = 400;
const ONE_FRESH_GAME_IN: u32 = 20;
/// A weight that the sample missed is still read now and then.
const UNSEEN_USES: f32 = 0.25;
/// What a weight costs in a sparse file, with its share of the bitmaps.
const COARSE_BYTES: f32 = 1.4;
const FINE_BYTES: f32 = 2.4;

pub struct Shrink {
    pub file_bytes: usize,
    /// What the weights may expand to.
    pub memory_bytes: usize,
    /// The moves played to find out which weights are used.
    pub sample_moves: u64,
}

impl Shrink {
    /// A sparse file, or `None` if the limits leave no room for weights. The same input gives the same bytes.
    pub fn run(&self, mut draft: Draft, level: Level) -> Option<Vec<u8>> {
        let uses = count_uses(&draft, self.sample_moves, level);
        keep_heaviest_blocks(&mut draft.weights, &uses, (self.memory_bytes / (2 * BLOCK)).checked_sub(1)?);
        draft.recipe["shrunk"] = serde_json::json!({
            "file_bytes": self.file_bytes, "memory_bytes": self.memory_bytes, "sample_moves": self.sample_moves,
        });

        let exact: Vec<_> =
            draft.weights.iter().copied().enumerate().filter(|&(_, weight)| weight != 0).collect();
        let (mut too_cheap, mut enough, mut fitting) = (-8.0, 64.0, None);
        for _ in 0..14 {
            let log_price = (too_cheap + enough) / 2.0;
            let price = libm::exp2f(log_price);
            for &(index, weight) in &exact {
                draft.weights[index] = rounded(weight, uses[index] as f32 + UNSEEN_USES, price);
            }
            let file = draft.to_sparse_file();
            if file.len() <= self.file_bytes {
                (enough, fitting) =
                    (log_price, draft.weights.iter().any(|&weight| weight != 0).then_some(file));
            } else {
                too_cheap = log_price;
            }
        }
        fitting
    }
}

/// Dropped, in one byte or in two: whichever has the least squared error in play, plus `price` for each byte.
fn rounded(weight: i16, uses: f32, price: f32) -> i16 {
    let cost = |kept: i16, bytes: f32| uses * (f32::from(weight) - f32::from(kept)).powi(2) + price * bytes;
    let choices = [(0, 0.0), (weight.saturating_add(128) & !0xff, COARSE_BYTES), (weight, FINE_BYTES)];
    choices.into_iter().min_by(|a, b| cost(a.0, a.1).total_cmp(&cost(b.0, b.1))).map_or(0, |(kept, _)| kept)
}

fn keep_heaviest_blocks(weights: &mut [i16], uses: &[u32], count: usize) {
    let loss =
        |(&weight, &uses): (&i16, &u32)| f64::from(weight).powi(2) * f64::from(uses as f32 + UNSEEN_USES);
    let blocks = weights.chunks_mut(BLOCK).zip(uses.chunks(BLOCK));
    let mut blocks: Vec<_> =
        blocks.map(|(block, uses)| (block.iter().zip(uses).map(loss).sum::<f64>(), block)).collect();
    blocks.sort_by(|a, b| b.0.total_cmp(&a.0));
    blocks.into_iter().skip(count).for_each(|(_, block)| block.fill(0));
}

/// How often each weight is read in games that the network plays.
fn count_uses(draft: &Draft, moves: u64, level: Level) -> Vec<u32> {
    let (indexer, spawner) = (Indexer::new(&draft.shape), Spawner::new(&draft.odds));
    let (mut uses, mut indices) = (vec![0u32; draft.weights.len()], vec![0; indexer.lookups()]);
    let (mut random, mut trail) = (SplitMix64::seed_from_u64(0), Vec::new());
    dispatch!(level, simd => {
        for _ in 0..moves {
            if trail.is_empty() {
                trail.push(spawner.spawn(simd, &Cells::default(), random.next_u64()).0);
            }
            let mut slid = trail[trail.len() - 1];
            // A stray move is a side trip: the game goes on from the best one.
            for is_side_trip in [false, true] {
                let (slides, legal) = spawner.spawn(simd, &slid, random.next_u64()).0.slides(simd);
                let mut best = None;
                for direction in (0..4).filter(|&direction| legal[direction]) {
                    indexer.index(simd, &slides[direction], &mut indices);
                    let mut sum = 0;
                    for &index in &indices {
                        uses[index as usize] = uses[index as usize].saturating_add(1);
                        sum += i32::from(draft.weights[index as usize]);
                    }
                    best = best.max(Some((sum, direction)));
                }
                match best {
                    _ if is_side_trip => {}
                    Some((_, direction)) => trail.push(slides[direction]),
                    None if random.next_u32().is_multiple_of(ONE_FRESH_GAME_IN) => trail.clear(),
                    None => trail.truncate(trail.len().saturating_sub((random.next_u32() % REWIND) as usize)),
                }
                let stray = random.next_u32() as usize % 4;
                if !legal[stray] || !random.next_u32().is_multiple_of(ONE_STRAY_MOVE_IN / 4) {
                    break;
                }
                slid = slides[stray];
            }
        }
    });
    uses
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_weight_keeps_more_precision_the_more_it_is_used() {
        assert_eq!([1.0, 100.0, 1e6].map(|uses| rounded(-1000, uses, 1e6)), [0, -1024, -1000]);
        assert_eq!(rounded(i16::MAX, 0.01, 1e6), 0x7f00);
    }
}
