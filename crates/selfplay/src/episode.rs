//! The network's own play, and the risks that it teaches.

use fearless_simd::{Level, dispatch, prelude::*};
use twenty48_boards::{Cells, set_bits};
use twenty48_game::SpawnOdds;
use twenty48_neural::{Rater, Risk, inputs::LARGE};

use crate::{
    dice::Dice,
    recipe::Plan,
    sample::Sample,
    starts::{STRETCH, Start, Starts},
    tally::{Tally, stage_in_hand},
};

/// The most moves in an episode.
const LENGTH: usize = 128;
/// With up to this many empty cells, a sample looks at every one of them.
const CROWDED: u32 = 4;
/// A few random moves teach it the boards that other players reach.
const TYPICAL_BLUNDER_CHANCE: f32 = 0.0005;

/// What some episodes have left.
#[derive(Default)]
pub(crate) struct Harvest {
    pub samples: Vec<Sample>,
    /// Boards to start from later.
    pub landmarks: Vec<Cells>,
    pub tally: Tally,
}

pub(crate) struct WholeGame {
    pub score: u64,
    pub max_rank: u8,
    pub moves: u64,
    pub last_stage: u64,
}

/// A new tile's cell and rank.
type Spawn = (u8, u8);

/// The moves after one new tile.
#[derive(Clone, Copy, Default)]
struct Reply {
    slides: [Cells; 4],
    legal: [bool; 4],
    risks: [Risk; 4],
    best: Option<usize>,
    ends_stage: bool,
}

/// One afterstate of an episode.
#[derive(Clone, Copy)]
struct Step {
    afterstate: Cells,
    rating: Risk,
    target: Risk,
    /// Whether the best move came next, so that the next step's surprise is partly this one's.
    is_followed: bool,
    ends_stage: bool,
}

pub(crate) struct Player<'a> {
    rater: Rater,
    dice: Dice,
    plan: &'a Plan,
    /// Each rank that spawns and its chance, the commonest first.
    tiles: Vec<(u8, f32)>,
}

impl<'a> Player<'a> {
    pub fn new(rater: Rater, dice: Dice, plan: &'a Plan) -> Self {
        let chance = |(rank, parts)| (rank, parts as f32 / SpawnOdds::WHOLE as f32);
        let mut tiles = Vec::from_iter(rater.net().odds.tiles().map(chance));
        tiles.sort_by(|a, b| b.1.total_cmp(&a.1));
        Self { rater, dice, plan, tiles }
    }

    pub fn harvest(&mut self, starts: &Starts, mut moves: usize, level: Level) -> Harvest {
        let mut harvest = Harvest::default();
        while moves > 0 {
            let start = starts.pick(self.plan.careless_share, &mut self.dice);
            let mut steps =
                dispatch!(level, simd => self.episode(simd, start, LENGTH.min(moves), &mut harvest));
            moves -= steps.len();
            look_back(&mut steps, self.plan.lambda, self.rater.net().discount());
            for Step { afterstate, rating, target, .. } in steps {
                harvest
                    .samples
                    .extend(Sample { afterstate, target, weight: 1.0 }.thinned(rating, &mut self.dice));
            }
        }
        harvest
    }

    pub fn whole_game(&mut self, level: Level) -> WholeGame {
        dispatch!(level, simd => {
            let (cell, rank) = self.draw(simd, &Cells::default());
            let mut afterstate = Cells::default().with_tile(simd, cell, rank);
            let (mut score, mut moves) = (0, 0);
            loop {
                let (cell, rank) = self.draw(simd, &afterstate);
                let board = afterstate.with_tile(simd, cell, rank);
                let Reply { slides, best, .. } = self.reply(simd, &board);
                let Some(best) = best else {
                    return WholeGame { score, max_rank: board.max_rank(), moves, last_stage: stage_in_hand(simd, &board) };
                };
                afterstate = slides[best];
                (score, moves) = (score + afterstate.points_made() - board.points_made(), moves + 1);
            }
        })
    }

    #[inline(always)]
    fn episode<S: Simd>(&mut self, simd: S, start: Start, length: usize, harvest: &mut Harvest) -> Vec<Step> {
        let Start { mut afterstate, mut is_typical, blunder_chance } = start;
        let (mut steps, mut sum) = (Vec::with_capacity(LENGTH), afterstate.tile_sum() as u32);
        let [mut rating, ..] = self.rater.rate(&[afterstate; 4], [true, false, false, false]);
        for index in 0..length {
            let spawn = self.draw(simd, &afterstate);
            let (target, drawn) = self.expect(simd, &afterstate, spawn);
            steps.push(Step { afterstate, rating, target, is_followed: false, ends_stage: drawn.ends_stage });
            if is_typical {
                harvest.tally.count(simd, &afterstate, spawn.1, drawn.best.is_none());
            }

            let Some(best) = drawn.best else { break };
            let chosen =
                self.choose(&drawn, best, if is_typical { TYPICAL_BLUNDER_CHANCE } else { blunder_chance });
            steps[index].is_followed = chosen == best;
            let stretch = sum / STRETCH;
            (afterstate, rating, sum) = (drawn.slides[chosen], drawn.risks[chosen], sum + (1 << spawn.1));
            is_typical &= chosen == best;
            if is_typical && sum / STRETCH > stretch {
                harvest.landmarks.push(afterstate);
            }
        }
        steps
    }

    #[inline(always)]
    fn draw<S: Simd>(&mut self, simd: S, afterstate: &Cells) -> Spawn {
        let empties = afterstate.empty_bits(simd);
        let cell = set_bits(empties.into()).nth(self.dice.below(empties.count_ones() as usize));
        let mut ticket = self.dice.share();
        let tile = self.tiles.iter().find(|(_, chance)| {
            ticket -= chance;
            ticket < 0.0
        });
        (cell.expect("an afterstate has an empty cell") as u8, tile.unwrap_or(&self.tiles[0]).0)
    }

    fn choose(&mut self, reply: &Reply, best: usize, blunder_chance: f32) -> usize {
        if !self.dice.happens(blunder_chance) {
            return best;
        }
        Some(self.dice.below(4)).filter(|&direction| reply.legal[direction]).unwrap_or(best)
    }

    /// An unbiased estimate of an afterstate's risk, one move ahead; and the reply to the tile that was drawn.
    ///
    /// Luck matters most on a crowded board, so there it tries the commonest tile in every cell, and each other tile
    /// in the cell that was drawn.
    #[inline(always)]
    fn expect<S: Simd>(&mut self, simd: S, afterstate: &Cells, drawn: Spawn) -> (Risk, Reply) {
        let empties = afterstate.empty_bits(simd);
        let is_crowded = empties.count_ones() <= CROWDED;
        let (mut mean, mut drawn_reply) = (Risk::default(), Reply::default());
        for index in 0..if is_crowded { self.tiles.len() } else { 1 } {
            let (rank, chance) = if is_crowded { self.tiles[index] } else { (drawn.1, 1.0) };
            let cells = if is_crowded && index == 0 { empties } else { 1 << drawn.0 };
            let chance = chance / cells.count_ones() as f32;
            for cell in set_bits(cells.into()) {
                let reply = self.reply(simd, &afterstate.with_tile(simd, cell as u8, rank));
                let risk = reply.best.map_or(Risk::LOST, |best| reply.risks[best]);
                mean.near += chance * risk.near;
                mean.stage += if reply.ends_stage { 0.0 } else { chance * risk.stage };
                if (cell as u8, rank) == drawn {
                    drawn_reply = reply;
                }
            }
        }
        let stray_cost = if strays(simd, afterstate) { self.plan.stray_cost } else { 0.0 };
        mean.near = self.rater.net().discount() * (mean.near + stray_cost * (1.0 - mean.near));
        (mean, drawn_reply)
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
        let halves = board.vector(simd).simd_eq(LARGE - 1).to_bitmask().count_ones();
        let ends_stage = halves >= 2 && slides[best].has_made(LARGE, board);
        Reply { slides, legal, risks, best: legal[best].then_some(best), ends_stage }
    }
}

/// Whether the tiles from 1024 up fit no block of two by three in a corner.
#[inline(always)]
fn strays<S: Simd>(simd: S, board: &Cells) -> bool {
    const BLOCKS: [u64; 8] = [0x77, 0xee, 0x7700, 0xee00, 0x333, 0xccc, 0x3330, 0xccc0];
    let settled = board.vector(simd).simd_gt(LARGE).to_bitmask();
    BLOCKS.iter().all(|block| settled & !block != 0)
}

/// Makes each target of an episode a λ-return: it takes a share of the surprise of the step after it.
fn look_back(steps: &mut [Step], lambda: f32, discount: f32) {
    for index in (1..steps.len()).rev() {
        let (later, step) = (steps[index], &mut steps[index - 1]);
        if step.is_followed {
            step.target.near += lambda * discount * (later.target.near - later.rating.near);
            if !step.ends_stage {
                step.target.stage += lambda * (later.target.stage - later.rating.stage);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use twenty48_neural::{Net, Widths};

    use super::*;

    /// A network of zeros gives every board a risk of a half, and only a 2 in the corner lets this game go on.
    #[test]
    fn a_target_counts_each_new_tile_by_its_chance() {
        let (widths, plan) = ("128".parse::<Widths>().unwrap(), Plan::after(0, 0.0, None));
        let zeros = Vec::from_iter(widths.shapes().map(|(rows, columns)| vec![0.0; rows * columns]));
        let afterstate = Cells::of(&"3434 4343 3434 4310".parse().unwrap()).unwrap();
        for (odds, chance_of_losing) in [("2:90,4:10", 0.1), ("2:30,4:60,32:10", 0.7)] {
            let net = Net::rounded(&widths, zeros.iter().map(Vec::as_slice), 100.0, odds.parse().unwrap());
            let mut player = Player::new(Rater::new(net.into(), Level::new(), 4), Dice::new(0), &plan);
            let (risk, drawn) = dispatch!(Level::new(), simd => player.expect(simd, &afterstate, (15, 2)));
            let expected = 0.5 + 0.5 * chance_of_losing;
            assert!(
                (risk.stage - expected).abs() < 1e-5 && (risk.near - 0.99 * expected).abs() < 1e-5,
                "{risk:?}"
            );
            assert_eq!(drawn.best, None);
        }
    }

    #[test]
    fn a_surprise_is_passed_back_but_not_over_a_blunder_or_the_end_of_a_stage() {
        let both = |risk| Risk { near: risk, stage: risk };
        let step = |(target, is_followed, ends_stage)| Step {
            afterstate: Cells::default(),
            rating: both(0.25),
            target: both(target),
            is_followed,
            ends_stage,
        };
        let mut steps =
            [(0.25, false, false), (0.25, true, true), (0.25, true, false), (0.75, true, false)].map(step);
        look_back(&mut steps, 0.5, 1.0);
        let expected = [both(0.25), Risk { near: 0.375, stage: 0.25 }, both(0.5), both(0.75)];
        assert_eq!(steps.map(|step| step.target), expected);
    }
}
