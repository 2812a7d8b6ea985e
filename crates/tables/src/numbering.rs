//! From a code to an index in two look-ups. The boards of a layer that share an upper half are one run, and the lower
//! half gives the place within it. The result is the same as that of [`Layout::locate`].

use std::ops::Range;

use twenty48_boards::points_to_make;

use crate::{
    kernel::{HALF, UPPER_SHIFT, digits_of, sums},
    layout::Layout,
};

pub(crate) struct Halves {
    /// For every placement.
    pub upper_sums: Vec<u32>,
    /// For each sum, the lower halves that have it, in order.
    pub lowers_by_sum: Vec<Vec<u32>>,
    lower_counts: Vec<u32>,
    /// Each lower half's place among those of its sum.
    places: Vec<u32>,
    /// The points scored by making a half's tiles from 2s. It serves both halves, and is empty in a problem with a goal.
    points: Vec<u32>,
}

/// Where each upper half's run starts in one layer. A last entry gives the layer's length.
pub(crate) struct Numbering {
    pub sum: usize,
    pub starts: Vec<u32>,
}

impl Halves {
    pub fn new(layout: &Layout) -> Self {
        let (base, lower_digits) = (layout.base, layout.digits.div_ceil(2));
        let upper_sums =
            Vec::from_iter(sums(base, layout.digits / 2).map(|sum| sum as u32)).repeat(layout.placements);
        let mut lowers_by_sum = vec![Vec::new(); layout.layers().len()];
        let place = |(lower, sum): (usize, usize)| {
            lowers_by_sum[sum].push(lower as u32);
            lowers_by_sum[sum].len() as u32 - 1
        };
        let places: Vec<_> = sums(base, lower_digits).enumerate().map(place).collect();
        let rank_of = |digit: usize| digit as u8 + layout.lowest_rank - 1;
        let made = |half| {
            digits_of(half, base, lower_digits)
                .filter(|&digit| digit > 0)
                .map(|digit| points_to_make(rank_of(digit)) as u32)
                .sum()
        };
        let points = (0..if layout.problem.goal.is_none() { places.len() } else { 0 }).map(made).collect();
        let lower_counts = lowers_by_sum.iter().map(|lowers| lowers.len() as u32).collect();
        Self { upper_sums, lowers_by_sum, lower_counts, places, points }
    }

    pub fn numbering(&self, sum: usize) -> Numbering {
        let mut starts = vec![0; self.upper_sums.len() + 1];
        let mut end = 0;
        for (start, &upper) in starts[1..].iter_mut().zip(&self.upper_sums) {
            end += self.lower_counts.get(sum.wrapping_sub(upper as usize)).copied().unwrap_or(0);
            *start = end;
        }
        Numbering { sum, starts }
    }

    #[inline(always)]
    pub fn index(&self, numbering: &Numbering, code: u64) -> usize {
        (numbering.starts[(code >> UPPER_SHIFT) as usize] + self.places[(code & HALF) as usize]) as usize
    }

    /// A move scores the difference between this after it and before.
    #[inline(always)]
    pub fn points_made(&self, code: u64) -> u32 {
        if self.points.is_empty() {
            0
        } else {
            self.points[(code >> UPPER_SHIFT) as usize] + self.points[(code & HALF) as usize]
        }
    }
}

impl Numbering {
    pub fn length(&self) -> usize {
        self.starts[self.starts.len() - 1] as usize
    }

    /// Ranges of upper halves. Each has fewer boards than the one before, so that threads finish together.
    pub fn pieces(&self, count: usize) -> Vec<Range<usize>> {
        let mut start = 0;
        let piece = |pieces_left: usize| {
            let boards_left = self.length() as u64 * (pieces_left as u64).pow(2) / (count as u64).pow(2);
            let end =
                self.starts.partition_point(|&first| u64::from(first) + boards_left < self.length() as u64);
            std::mem::replace(&mut start, end)..end
        };
        (0..count).rev().map(piece).collect()
    }
}
