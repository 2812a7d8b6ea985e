//! What training does differently on each size of board.

use rand_xoshiro::{SplitMix64, rand_core::Rng};
use twenty48_boards::{Cells, Classic, Field, Geometry, Grid, VectorBoard};
use twenty48_game::Size;
use twenty48_network::Rated;

use crate::snake;

/// The share of what is to come that each move out of order costs.
const COST_OF_DISORDER: f32 = 0.004;
/// On a large board, the shares that any move costs, and that each cell does which a spare tile takes up.
const COST_OF_TIME: f32 = 0.001;
const COST_OF_SPARE_TILE: f32 = 0.0005;

pub(crate) trait Ground: Field<Board: Rated> + Clone + Send + 'static {
    /// The share of what is to come that is taken off for having stood at this afterstate.
    fn cost(&self, afterstate: &Self::Board, demands_order: bool) -> f32;

    /// Some of the tiles from a large one down, in a snake from the corner.
    fn late_start(&self, random: &mut SplitMix64) -> Self::Board {
        const TILE_CHANCE: f32 = 0.7;
        let (size, mut board) = (self.size(), Self::Board::default());
        // Half the tile that good play ends with: 16384 on 4×4, and 2048 on 3×4.
        let largest = (size.cells() - if size.cells() < 16 { 1 } else { 2 }).min(20) as u8;
        let ranks = (1..=largest).rev().filter(|_| happens(TILE_CHANCE, random));
        let winding = (0..size.cells()).map(|place| {
            let (row, step) = (place / size.columns(), place % size.columns());
            row * size.columns() + if row % 2 == 0 { step } else { size.columns() - 1 - step }
        });
        winding.zip(ranks).for_each(|(cell, rank)| board.ranks_mut()[cell] = rank);
        board
    }
}

impl Ground for Classic {
    #[inline(always)]
    fn cost(&self, afterstate: &Cells, demands_order: bool) -> f32 {
        if demands_order && !snake::is_in_order(afterstate) { COST_OF_DISORDER } else { 0.0 }
    }
}

impl Ground for Geometry {
    /// A tile is spare if another has its value.
    #[inline(always)]
    fn cost(&self, afterstate: &Grid, _: bool) -> f32 {
        if self.size().cells() <= Size::CLASSIC.cells() {
            return 0.0;
        }
        let tiles = afterstate.0.iter().map(|&rank| u32::from(rank > 0)).sum::<u32>();
        let values = afterstate.0.iter().fold(0_u32, |ranks, rank| ranks | 1 << (rank % 32)) >> 1;
        COST_OF_TIME + COST_OF_SPARE_TILE * (tiles - values.count_ones()) as f32
    }
}

pub(crate) fn happens(chance: f32, random: &mut SplitMix64) -> bool {
    (random.next_u32() as f32) < chance * u32::MAX as f32
}

/// Runs `$job` with `$ground` as the [`Ground`] for a size that has passed `Shape::check`.
macro_rules! on_ground {
    ($size:expr, $ground:ident => $job:expr) => {
        if $size == twenty48_game::Size::CLASSIC {
            let $ground = twenty48_boards::Classic;
            $job
        } else {
            let $ground = twenty48_boards::Geometry::new($size).expect("the shape was checked");
            $job
        }
    };
}
pub(crate) use on_ground;
