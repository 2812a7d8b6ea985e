//! What the trainer and the batches need of a board in a vector register, whatever its size.

use fearless_simd::prelude::*;
use twenty48_game::{Size, tile_value};

/// The points scored by making one tile from 2s. No board reaches a rank whose points would overflow.
#[inline]
pub fn points_to_make(rank: u8) -> u64 {
    static BY_RANK: [u64; 64] = {
        let mut points = [0; 64];
        let mut rank = 2;
        while rank < 58 {
            points[rank] = (rank as u64 - 1) << rank;
            rank += 1;
        }
        points
    };
    BY_RANK[usize::from(rank % 64)]
}

/// A byte a cell, in reading order. Any bytes after the last cell are 0.
pub trait VectorBoard: Copy + Default + Send + Sync {
    fn ranks(&self) -> &[u8];
    fn ranks_mut(&mut self) -> &mut [u8];
    /// Stays in a register: writing one byte and then reading them all would stall the CPU.
    fn with_tile<S: Simd>(&self, simd: S, cell: u8, rank: u8) -> Self;

    #[inline]
    fn tile_sum(&self) -> u64 {
        self.ranks().iter().copied().map(tile_value).sum()
    }

    /// Tile downgrading: a similar position with no rank above `top`. It halves every tile above the largest rank
    /// that is missing, so the same moves stay legal.
    #[inline]
    fn downgraded(mut self, top: u8) -> Self {
        while let largest = self.ranks().iter().copied().fold(0, u8::max)
            && largest > top
            && let Some(missing) = (1..largest).rev().find(|rank| !self.ranks().contains(rank))
        {
            self.ranks_mut().iter_mut().for_each(|rank| *rank -= u8::from(*rank > missing));
        }
        self
    }

    /// The points scored by making these tiles from 2s. A slide scores the difference between this after it and before.
    #[inline]
    fn points_made(&self) -> u64 {
        self.ranks().iter().copied().map(points_to_make).sum()
    }
}

/// The moves on boards of one size.
pub trait Field: Sync {
    type Board: VectorBoard;

    fn size(&self) -> Size;
    /// The board after up, right, down and left, and which of those are legal.
    fn slides<S: Simd>(&self, simd: S, board: &Self::Board) -> ([Self::Board; 4], [bool; 4]);
    /// One of [`Self::slides`].
    #[inline(always)]
    fn slide<S: Simd>(&self, simd: S, board: &Self::Board, direction: usize) -> Self::Board {
        self.slides(simd, board).0[direction]
    }
    /// One bit for each empty cell.
    fn empty_bits<S: Simd>(&self, simd: S, board: &Self::Board) -> u32;
}
