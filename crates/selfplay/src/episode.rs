//! A short run of the network's own play, and the risks that it teaches.

use fearless_simd::{Level, dispatch, prelude::*};
use twenty48_boards::{Cells, set_bits};
use twenty48_neural::{Rater, Risk, inputs::LARGE};

use crate::{
    dice::Dice,
    starts::{STRETCH, Starts},
};

#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub afterstate: Cells,
    pub risk: Risk,
}

/// How episodes are played at one point of a run.
pub(crate) struct Manner {
    pub lambda: f32,
    pub invented_share: f32,
    /// With up to this many empty cells, a step looks at every one of them.
    pub crowded: u32,
    pub stray_cost: f32,
    pub length: usize,
    pub four_chance: f32, pub heat: f32,
}

/// What some episodes have left.
#[derive(Default)]
pub(crate) struct Harvest {
    pub samples: Vec<Sample>,
    pub landmarks: Vec<Cells>,
    /// By the number of large tiles: typical moves, and losses.
    pub tally: [[u32; 2]; 9],
}

/// The best move after one new tile.
#[derive(Clone, Copy)]
struct Reply {
    afterstate: Option<Cells>,
    risk: Risk,
    ends_stage: bool,
}

/// What one step needs to correct its sample by those after it.
struct Link {
    /// What was expected of the next sample, if the episode went on to it by the best move.
    next: Option<Risk>,
    ends_stage: bool,
}

pub(crate) struct Player<'a> {
    pub rater: Rater,
    pub dice: Dice,
    pub starts: &'a Starts,
    pub manner: &'a Manner,
}

impl Player<'_> {
    pub fn play(&mut self, moves: usize, level: Level) -> Harvest {
        let mut harvest = Harvest::default();
        while harvest.samples.len() < moves {
            let length = self.manner.length.min(moves - harvest.samples.len());
            dispatch!(level, simd => self.episode(simd, length, &mut harvest));
        }
        harvest
    }

    #[inline(always)]
    fn episode<S: Simd>(&mut self, simd: S, length: usize, harvest: &mut Harvest) {
        let (mut afterstate, mut is_typical) = self.starts.pick(self.manner.invented_share, &mut self.dice);
        let (first, discount) = (harvest.samples.len(), self.rater.net().discount());
        let (mut links, mut sum) = (Vec::with_capacity(length), afterstate.tile_sum() as u32);
        // A few random moves teach it the boards that other players reach.
        let blunder_chance = if is_typical { 0.0005 } else { 0.01 };
        for _ in 0..length {
            let empties = afterstate.empty_bits(simd);
            let cell = set_bits(empties.into()).nth(self.dice.below(empties.count_ones() as usize)).unwrap_or(0) as u8;
            let rank = 1 + u8::from(self.dice.happens(self.manner.four_chance));
            let (mut risk, drawn) = self.expect(simd, &afterstate, cell, rank);
            let stray_cost = if strays(simd, &afterstate) { self.manner.stray_cost } else { 0.0 };
            risk.near = discount * (risk.near + stray_cost * (1.0 - risk.near));
            harvest.samples.push(Sample { afterstate, risk });
            if is_typical {
                let tally = &mut harvest.tally[(sum >> LARGE).count_ones().min(8) as usize];
                *tally = [tally[0] + 1, tally[1] + u32::from(drawn.afterstate.is_none())];
            }

            let Some(mut next) = drawn.afterstate else { break };
            let mut link = Link { next: Some(drawn.risk), ends_stage: drawn.ends_stage };
            if self.manner.heat > 0.0 {
                let (slides, legal) = afterstate.with_tile(simd, cell, rank).slides(simd);
                let risks = self.rater.rate(&slides, legal);
                let mut least = f32::INFINITY;
                for d in 0..4 {
                    let v = risks[d].near * (1.0 + self.manner.heat * self.dice.share() * (1.0 - drawn.risk.near));
                    if legal[d] && v < least { least = v; next = slides[d]; link.next = Some(risks[d]); }
                }
            }
            if self.dice.happens(blunder_chance) {
                let (slides, legal) = afterstate.with_tile(simd, cell, rank).slides(simd);
                let direction = self.dice.below(4);
                if legal[direction] && slides[direction] != next {
                    (next, link.next, is_typical) = (slides[direction], None, false);
                }
            }
            links.push(link);
            let before = sum;
            (afterstate, sum) = (next, sum + (1 << rank));
            if is_typical && sum / STRETCH > before / STRETCH {
                harvest.landmarks.push(afterstate);
            }
        }
        look_back(&mut harvest.samples[first..], &links, self.manner.lambda, discount);
    }

    /// An unbiased estimate of the risk after the new tile, and the reply to the tile that was drawn.
    ///
    /// Luck matters most on a crowded board, so there it takes the mean over every cell's 2.
    #[inline(always)]
    fn expect<S: Simd>(&mut self, simd: S, afterstate: &Cells, cell: u8, rank: u8) -> (Risk, Reply) {
        let empties = afterstate.empty_bits(simd);
        let (is_crowded, four_chance) = (empties.count_ones() <= self.manner.crowded, self.manner.four_chance);
        let (twos, two_chance, four_chance) = match (is_crowded, rank) {
            (true, _) => (empties, (1.0 - four_chance) / empties.count_ones() as f32, four_chance),
            (false, 1) => (1 << cell, 1.0, 0.0),
            (false, _) => (0, 0.0, 1.0),
        };
        let fours = u32::from(four_chance > 0.0) << cell;
        let (mut mean, mut drawn) = (Risk::default(), Reply { afterstate: None, risk: Risk::LOST, ends_stage: false });
        for spawn in set_bits((fours << 16 | twos).into()) {
            let (its_cell, its_rank) = (spawn as u8 % 16, 1 + spawn as u8 / 16);
            let reply = self.reply(simd, &afterstate.with_tile(simd, its_cell, its_rank));
            let chance = if its_rank == 1 { two_chance } else { four_chance };
            mean.near += chance * reply.risk.near;
            mean.stage += if reply.ends_stage { 0.0 } else { chance * reply.risk.stage };
            if (its_cell, its_rank) == (cell, rank) {
                drawn = reply;
            }
        }
        (mean, drawn)
    }

    #[inline(always)]
    fn reply<S: Simd>(&mut self, simd: S, board: &Cells) -> Reply {
        let (slides, legal) = board.slides(simd);
        let risks = self.rater.rate(&slides, legal);
        let (mut best, mut least) = (0, f32::INFINITY);
        for direction in 0..4 {
            if legal[direction] & (risks[direction].near < least) {
                (best, least) = (direction, risks[direction].near);
            }
        }
        let halves = |board: &Cells| board.vector(simd).simd_eq(LARGE - 1).to_bitmask().count_ones();
        Reply {
            afterstate: legal[best].then_some(slides[best]),
            risk: risks[best],
            ends_stage: halves(board) >= 2 && slides[best].has_made(LARGE, board),
        }
    }
}

/// Whether the tiles from 1024 up fit no block of two by three in a corner.
#[inline(always)]
fn strays<S: Simd>(simd: S, board: &Cells) -> bool {
    const BLOCKS: [u64; 8] = [0x77, 0xee, 0x7700, 0xee00, 0x333, 0xccc, 0x3330, 0xccc0];
    let settled = board.vector(simd).simd_gt(LARGE).to_bitmask();
    BLOCKS.iter().all(|block| settled & !block != 0)
}

/// Makes each sample a λ-return: it learns a share of the surprise of the sample after it.
fn look_back(samples: &mut [Sample], links: &[Link], lambda: f32, discount: f32) {
    for index in (0..samples.len() - 1).rev() {
        let Link { next: Some(expected), ends_stage } = links[index] else { continue };
        let (later, risk) = (samples[index + 1].risk, &mut samples[index].risk);
        risk.near += lambda * discount * (later.near - expected.near);
        if !ends_stage {
            risk.stage += lambda * (later.stage - expected.stage);
        }
    }
}
