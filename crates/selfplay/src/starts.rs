//! Where episodes start: mostly in the stages that decide a game, which are rare in whole games.

use twenty48_boards::Cells;

use crate::dice::Dice;

/// Boards are remembered for each stretch of this much of the tiles' sum, a quarter of a stage.
pub(crate) const STRETCH: u32 = 128;
/// Up to a little past the 65536.
const REMEMBERED_STRETCHES: usize = 576;
const BOARDS_PER_STRETCH: usize = 16;
pub(crate) const REMEMBERED_BOARDS: usize = REMEMBERED_STRETCHES * BOARDS_PER_STRETCH;

pub(crate) struct Starts {
    /// Afterstates that its own play has reached. A place that is not yet filled has an empty board.
    pub remembered: Vec<Cells>,
    /// Cumulative, for each stretch.
    pub odds: Vec<f32>,
}

impl Starts {
    /// `by_large_tiles` says how often to start in a stage with so many.
    pub fn new(by_large_tiles: &[f32]) -> Self {
        let mut total = 0.0;
        let cumulated = |stretch: usize| {
            let stage = stretch / 4;
            let by_size = [1.6, 1.0, 0.04, 0.04][stage / 64];
            total += by_size * by_large_tiles.get(stage.count_ones() as usize).unwrap_or(&0.0);
            total
        };
        Self { remembered: vec![Cells::default(); REMEMBERED_BOARDS], odds: (0..1024).map(cumulated).collect() }
    }

    /// An afterstate, and whether what follows from it is worth remembering.
    pub fn pick(&self, invented_share: f32, dice: &mut Dice) -> (Cells, bool) {
        let ticket = dice.share() * self.odds[self.odds.len() - 1];
        let stretch = self.odds.partition_point(|&covered| covered < ticket);
        let is_typical = !dice.happens(invented_share);
        let remembered = self.remembered.get(stretch * BOARDS_PER_STRETCH + dice.below(BOARDS_PER_STRETCH));
        match remembered {
            Some(&board) if is_typical && board != Cells::default() => (board, true),
            _ => (invent(stretch as u32 * STRETCH, dice), is_typical),
        }
    }

    pub fn remember(&mut self, afterstate: Cells, dice: &mut Dice) {
        let stretch = afterstate.tile_sum() as usize / STRETCH as usize;
        if let Some(place) = self.remembered.get_mut(stretch * BOARDS_PER_STRETCH + dice.below(BOARDS_PER_STRETCH)) {
            *place = afterstate;
        }
    }
}

/// A board with the tiles of this sum and some small ones: in a block, along the top row, or as they grow from a corner.
fn invent(sum: u32, dice: &mut Dice) -> Cells {
    const BLOCK: u16 = 0x77;
    const TOP_ROW: u16 = 0xf;
    const MOST_TILES: usize = 13;
    let region = [BLOCK, BLOCK, TOP_ROW, u16::MAX, u16::MAX][dice.below(5)];
    let stray = if dice.happens(0.15) { 0.3 } else { 0.003 };
    let mut ranks = Vec::from_iter((1..=16).rev().filter(|rank| if *rank >= 7 { sum >> rank & 1 == 1 } else { dice.happens(0.4) }));
    ranks.push(1);
    let (mut board, mut last) = ([0; 16], None::<usize>);
    for rank in ranks.into_iter().take(MOST_TILES) {
        let (mut total, mut chosen) = (0.0, 0);
        for cell in (0..16).filter(|&cell| board[cell] == 0) {
            let is_held_up = cell < 4 || board[cell - 4] != 0;
            let is_cornered = is_held_up && (cell % 4 == 0 || board[cell - 1] != 0);
            let is_chained = last.is_some_and(|last| (cell / 4).abs_diff(last / 4) + (cell % 4).abs_diff(last % 4) == 1);
            let chain = if is_held_up { 2.0 } else { 0.1 };
            let merit = stray + f32::from(is_cornered) + f32::from(is_chained) * chain;
            let weight = merit * if region >> cell & 1 == 1 { 1.0 } else { 0.01 };
            total += weight;
            if dice.share() * total <= weight {
                chosen = cell;
            }
        }
        (board[chosen], last) = (rank, Some(chosen));
    }
    Cells(board)
}
