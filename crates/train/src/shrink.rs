//! Fits a network into a small file, keeping the weights that play depends on most.

use fearless_simd::Level;
use rand_xoshiro::rand_core::Rng;
use twenty48_network::{BLOCK, file::Draft};

use crate::{
    calibrate::{ENOUGH_GAMES, calibrate},
    greedy::{Greedy, best},
    ground::{Ground, on_ground},
};

/// A search also rates the boards after moves that it will not play.
const ONE_STRAY_MOVE_IN: u32 = 16;
/// A search gets much further than greedy play. So that late boards are sampled too, most lost games are rewound by up
/// to this many moves and played on.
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
    /// The moves played to find out which weights are used, and again to calibrate the result.
    pub sample_moves: u64,
}

impl Shrink {
    /// A sparse file, or `None` if the limits leave no room for weights. The same input gives the same bytes.
    pub fn run(&self, mut draft: Draft, level: Level) -> Option<Vec<u8>> {
        // A book mends the mistakes of the weights as they were.
        draft.book = Default::default();
        let uses =
            on_ground!(draft.shape.size, ground => count_uses(ground, &draft, self.sample_moves, level));
        keep_heaviest_blocks(&mut draft.weights, &uses, (self.memory_bytes / (2 * BLOCK)).checked_sub(1)?);
        draft.recipe["shrunk"] = serde_json::json!({
            "file_bytes": self.file_bytes, "memory_bytes": self.memory_bytes, "sample_moves": self.sample_moves,
        });

        let exact: Vec<_> =
            draft.weights.iter().copied().enumerate().filter(|&(_, weight)| weight != 0).collect();
        let round = |draft: &mut Draft, log_price: f32| {
            let price = libm::exp2f(log_price);
            for &(index, weight) in &exact {
                draft.weights[index] = rounded(weight, uses[index] as f32 + UNSEEN_USES, price);
            }
        };
        let (mut too_cheap, mut enough) = (-8.0, 64.0);
        for _ in 0..14 {
            let log_price = (too_cheap + enough) / 2.0;
            round(&mut draft, log_price);
            *(if draft.to_sparse_file().len() <= self.file_bytes { &mut enough } else { &mut too_cheap }) =
                log_price;
        }
        round(&mut draft, enough);
        if draft.weights.iter().all(|&weight| weight == 0) {
            return None;
        }
        calibrate(&mut draft, self.sample_moves, ENOUGH_GAMES, level);
        Some(draft.to_sparse_file()).filter(|file| file.len() <= self.file_bytes)
    }
}

/// Returns the weight as it is to be stored: as 0, rounded to its high byte, or whole. It picks the least total of
/// squared error in play and `price` for each byte.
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
fn count_uses(ground: impl Ground, draft: &Draft, moves: u64, level: Level) -> Vec<u32> {
    let (mut uses, mut greedy, mut trail) =
        (vec![0u32; draft.weights.len()], Greedy::new(ground, draft, level), Vec::new());
    let mut count = |index: usize| uses[index] = uses[index].saturating_add(1);
    for _ in 0..moves {
        if trail.is_empty() {
            trail.push(greedy.first_tile());
        }
        let slides = greedy.look(&trail[trail.len() - 1], &mut count);
        let random = &mut greedy.random;
        match best(&slides) {
            Some((_, afterstate)) => trail.push(afterstate),
            None if random.next_u32().is_multiple_of(ONE_FRESH_GAME_IN) => trail.clear(),
            None => trail.truncate(trail.len().saturating_sub((random.next_u32() % REWIND) as usize)),
        }
        // A stray move is a side trip: the game goes on from the best one.
        if let Some((_, stray)) = slides[random.next_u32() as usize % 4]
            && random.next_u32().is_multiple_of(ONE_STRAY_MOVE_IN / 4)
        {
            greedy.look(&stray, &mut count);
        }
    }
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
