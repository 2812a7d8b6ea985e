//! Where episodes start: mostly in the stages that decide a game, which are rare in whole games.

use anyhow::{Result, ensure};
use twenty48_boards::Cells;
use twenty48_game::SpawnOdds;

use crate::dice::Dice;

/// Boards are remembered for each stretch of this much of the tiles' sum, a quarter of a stage.
pub(crate) const STRETCH: u32 = 128;
/// Up to a little past the 65536.
const REMEMBERED_STRETCHES: usize = 576;
const BOARDS_PER_STRETCH: usize = 16;
const TOP_RANK: u8 = 16;
/// Up to the 131072.
const STRETCHES: usize = 1024;
/// How often to start in a stage, by its number of large tiles. Only one stage has seven, and its episodes end soonest.
const ODDS_BY_LARGE_TILES: [f32; 9] = [8.0, 1.2, 0.6, 0.8, 1.6, 4.0, 8.0, 40.0, 0.0];
/// The same, by the 32768s in the tiles' sum.
const ODDS_BY_SIZE: [f32; 4] = [2.5, 1.0, 0.04, 0.04];
/// The share of episodes that start from an invented board, and whose boards are not remembered.
const INVENTED_SHARE: f32 = 0.1;
/// Most people's boards add up to less than this many stretches.
const PEOPLES_STRETCHES: usize = 40;

pub(crate) struct Start {
    pub afterstate: Cells,
    /// Whether what follows from it is worth remembering.
    pub is_typical: bool,
    /// Of a random move, once the game is not typical.
    pub blunder_chance: f32,
}

pub(crate) struct Starts {
    /// Afterstates that its own play has reached. A place that is not yet filled has an empty board.
    remembered: Vec<Cells>,
    /// Cumulative, for each stretch.
    odds: Vec<f32>,
    /// No board has a tile that is smaller than every new one.
    least_rank: u8,
}

impl Starts {
    pub fn new(odds: &SpawnOdds) -> Self {
        let mut total = 0.0;
        let cumulated = |stretch: usize| {
            let stage = stretch / 4;
            total += ODDS_BY_SIZE[stage / 64] * ODDS_BY_LARGE_TILES[stage.count_ones() as usize];
            total
        };
        let remembered = vec![Cells::default(); REMEMBERED_STRETCHES * BOARDS_PER_STRETCH];
        let least_rank = odds.tiles().map(|(rank, _)| rank).min().unwrap_or(1);
        Self { remembered, odds: (0..STRETCHES).map(cumulated).collect(), least_rank }
    }

    pub fn remembered(&self) -> &[Cells] {
        &self.remembered
    }

    /// Takes back what [`Self::remembered`] gave.
    pub fn restore(&mut self, boards: impl Iterator<Item = Cells>) -> Result<()> {
        for (place, board) in self.remembered.iter_mut().zip(boards) {
            ensure!(
                board.max_rank() <= TOP_RANK && board.empty_cells() > 0,
                "one of its boards is no afterstate"
            );
            *place = board;
        }
        Ok(())
    }

    pub fn pick(&self, careless_share: f32, dice: &mut Dice) -> Start {
        let is_careless = dice.happens(careless_share);
        let ticket = dice.share() * self.odds[self.odds.len() - 1];
        let late = self.odds.partition_point(|&covered| covered < ticket);
        let stretch = if is_careless && dice.happens(0.7) { dice.below(PEOPLES_STRETCHES) } else { late };
        let is_invented = dice.happens(if is_careless { 0.6 } else { INVENTED_SHARE });
        let remembered = self.remembered.get(stretch * BOARDS_PER_STRETCH + dice.below(BOARDS_PER_STRETCH));
        let afterstate = match remembered {
            Some(&board) if !is_invented && board != Cells::default() => board,
            _ => {
                invent(stretch as u32 * STRETCH, self.least_rank, if is_careless { 0.7 } else { 0.15 }, dice)
            }
        };
        let blunder_chance = if is_careless { 0.1 + 0.5 * dice.share() } else { 0.01 };
        Start { afterstate, is_typical: !is_careless && !is_invented, blunder_chance }
    }

    pub fn remember(&mut self, afterstate: Cells, dice: &mut Dice) {
        let stretch = afterstate.tile_sum() as usize / STRETCH as usize;
        if let Some(place) =
            self.remembered.get_mut(stretch * BOARDS_PER_STRETCH + dice.below(BOARDS_PER_STRETCH))
        {
            *place = afterstate;
        }
    }
}

/// A board with the tiles of this sum and some small ones: in a block, along the top row, or as they grow from a corner.
fn invent(sum: u32, least_rank: u8, chance_of_disorder: f32, dice: &mut Dice) -> Cells {
    const BLOCK: u16 = 0x77;
    const TOP_ROW: u16 = 0xf;
    const MOST_TILES: usize = 13;
    let region = [BLOCK, BLOCK, TOP_ROW, u16::MAX, u16::MAX][dice.below(5)];
    let stray = if dice.happens(chance_of_disorder) { 0.3 } else { 0.003 };
    let mut ranks = Vec::from_iter(
        (least_rank..=TOP_RANK)
            .rev()
            .filter(|rank| if *rank >= 7 { sum >> rank & 1 == 1 } else { dice.happens(0.4) }),
    );
    ranks.push(least_rank);
    let (mut board, mut last) = ([0; 16], None::<usize>);
    for rank in ranks.into_iter().take(MOST_TILES) {
        let (mut total, mut chosen) = (0.0, 0);
        for cell in (0..16).filter(|&cell| board[cell] == 0) {
            let is_held_up = cell < 4 || board[cell - 4] != 0;
            let is_cornered = is_held_up && (cell % 4 == 0 || board[cell - 1] != 0);
            let is_chained =
                last.is_some_and(|last| (cell / 4).abs_diff(last / 4) + (cell % 4).abs_diff(last % 4) == 1);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invented_board_has_no_tile_that_could_not_have_come() {
        let (starts, mut dice) = (Starts::new(&"4:90,8:10".parse().unwrap()), Dice::new(0));
        assert!((0..100).all(|_| !starts.pick(0.5, &mut dice).afterstate.0.contains(&1)));
    }
}
