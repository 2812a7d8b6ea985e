//! How a problem's boards are numbered.
//!
//! Each free cell is a *digit*: 0 if it is empty, 1 for the smallest tile that spawns, 2 for its double, and so on. A
//! *layer* is all the boards with one sum of tiles, counted in units of that smallest tile. Within its layer, a
//! board's index is its place in dictionary order. Of boards that are rotations or reflections of each other, only
//! the first in that order is used.

use twenty48_boards::Symmetry;
use twenty48_game::{Board, Size};

use crate::{Error, Formation, Problem, coding::Coding, thinning::Thinning};

/// Indices within a layer have 32 bits, and the numbers of half boards 24.
const MAX_BOARDS: f64 = 3e11;

/// One way to read a board's free cells as digits.
pub(crate) struct Frame {
    /// Which of the problem's placements this is a view of.
    pub placement: usize,
    pub large: Formation,
    /// The most significant digit's cell comes first.
    pub cells: Vec<usize>,
}

pub(crate) struct Layout {
    pub problem: Problem,
    /// For each placement, first its own frame and then those of its other views.
    pub frames: Vec<Frame>,
    pub placements: usize,
    pub digits: usize,
    /// Every digit is below this.
    pub base: usize,
    /// The rank of the digit 1.
    pub lowest_rank: u8,
    pub thinning: Option<Thinning>,
    /// For each number of digits and each sum, how many strings of digits there are.
    strings: Vec<Vec<u64>>,
}

/// A digit's tile, in units of the smallest.
pub(crate) const fn units(digit: usize) -> usize {
    (1 << digit) / 2
}

impl Layout {
    /// Fails for a problem beyond the solver's limits.
    pub fn new(problem: Problem) -> Result<Self, Error> {
        let size = problem.size;
        let placements = problem.allowed().placements();
        let views: &[_] = if size.rows() == size.columns() { &Symmetry::ALL } else { &Symmetry::MIRRORS };
        let mut frames = Vec::new();
        for (placement, large) in placements.iter().enumerate() {
            for view in views {
                let free = (0..size.cells()).filter(|&cell| !large.contains(cell));
                let cells: Vec<_> = free.map(|cell| view.source(size, cell)).collect();
                let large = Formation::of(|cell| size == Size::CLASSIC && !cells.contains(&cell));
                frames.push(Frame { placement, large, cells });
            }
        }
        let digits = frames[0].cells.len();
        let lowest_rank = problem.odds.tiles().next().map_or(1, |tile| tile.0);
        // The largest tile comes from a full board that halves cell by cell, down to two of the largest spawn.
        let out_of_reach = problem.goal.unwrap_or(digits as u8 + problem.odds.max_rank());
        let base = usize::from(out_of_reach - lowest_rank) + 1;
        let placements = placements.len();

        let boards = |digits: usize| placements as f64 * (base as f64).powi(digits as i32);
        // A row or column is looked up by a 16-bit key.
        let line_keys = base.pow(size.rows().max(size.columns()).min(digits) as u32);
        let too_large = || {
            Error::Invalid(format!(
                "{problem} has {:.1e} boards, which cannot fit: choose a smaller goal, more large tiles or fewer kinds of new tile",
                boards(digits)
            ))
        };
        if boards(digits) > MAX_BOARDS || line_keys > 1 << 16 || boards(digits.div_ceil(2)) > 1.6e7 {
            return Err(too_large());
        }
        let strings = count_strings(digits, base);
        if strings[digits].iter().any(|&layer| layer * placements as u64 > u32::MAX.into()) {
            return Err(too_large());
        }
        let whole = Self { problem, frames, placements, digits, base, lowest_rank, thinning: None, strings };
        let thinning = Thinning::of(whole.distinct_boards(), digits, placements, whole.window());
        Ok(Self { thinning: problem.formation.and(thinning), ..whole })
    }

    /// About how many boards there are up to symmetry, reached or not.
    pub fn distinct_boards(&self) -> f64 {
        let shares = (0..self.placements).map(|placement| 1.0 / self.own_frames(placement).count() as f64);
        shares.sum::<f64>() * (self.base as f64).powi(self.digits as i32)
    }

    /// The frames of the views in which a placement's large tiles stay where they are. The first is its own.
    pub fn own_frames(&self, placement: usize) -> impl Iterator<Item = &Frame> {
        let count = self.frames.len() / self.placements;
        let views = &self.frames[placement * count..][..count];
        views.iter().filter(|frame| frame.large == views[0].large)
    }

    /// The most views that any one board has.
    pub fn symmetries(&self) -> usize {
        (0..self.placements).map(|placement| self.own_frames(placement).count()).max().unwrap_or(1)
    }

    /// For each layer, its boards with one placement.
    pub fn layers(&self) -> &[u64] {
        &self.strings[self.digits]
    }

    /// For each layer, the share of all boards that are in it or in an earlier one.
    pub fn shares(&self) -> Vec<f64> {
        let total = self.layers().iter().sum::<u64>() as f64;
        let mut so_far = 0;
        let share = |count: &u64| {
            so_far += count;
            so_far as f64 / total
        };
        self.layers().iter().map(share).collect()
    }

    /// How many layers ahead the largest spawn reaches.
    pub fn window(&self) -> usize {
        1 << (self.problem.odds.max_rank() - self.lowest_rank)
    }

    pub fn keeps(&self, sum: usize) -> bool {
        self.thinning.is_none_or(|thinning| thinning.keeps(sum))
    }

    /// Whether the values of all earlier layers follow from those that are stored from this one on.
    pub fn can_resume_at(&self, sum: usize) -> bool {
        (sum..sum + self.window()).all(|later| self.keeps(later))
    }

    pub fn coding(&self) -> Coding {
        match self.problem.goal {
            None => Coding::Points,
            Some(_) => Coding::Chance { bits: if self.thinning.is_some() { 16 } else { 24 } },
        }
    }

    /// Each tile that spawns, as its digit and its chance.
    pub fn tiles(&self) -> Vec<(usize, f64)> {
        let whole = f64::from(twenty48_game::SpawnOdds::WHOLE);
        let tile =
            |(rank, parts): (u8, u32)| (usize::from(rank - self.lowest_rank) + 1, f64::from(parts) / whole);
        self.problem.odds.tiles().map(tile).collect()
    }

    /// A position's placement and its digits, in the view that comes first. `None` if a tile has no digit.
    fn canonical(&self, position: &Board) -> Option<(usize, [u8; 16])> {
        let large = self.problem.large_tiles(position);
        let read = |frame: &Frame| {
            let mut digits = [0; 16];
            for (digit, &cell) in digits.iter_mut().zip(&frame.cells) {
                *digit = match position.ranks()[cell] {
                    0 => 0,
                    rank => Some(rank.checked_sub(self.lowest_rank)? + 1)
                        .filter(|&digit| usize::from(digit) < self.base)?,
                };
            }
            Some((frame.placement, digits))
        };
        self.frames.iter().filter(|frame| frame.large == large).filter_map(read).min()
    }

    /// A position's layer. Tiles that have no digit count for nothing.
    pub fn layer_of(&self, position: &Board) -> usize {
        let small = self.lowest_rank..self.lowest_rank + self.base as u8 - 1;
        position
            .ranks()
            .iter()
            .filter(|rank| small.contains(rank))
            .map(|rank| 1 << (rank - small.start))
            .sum()
    }

    /// A position's layer and its index there, found without the solver's large tables.
    pub fn locate(&self, position: &Board) -> Option<(usize, u64)> {
        let (placement, digits) = self.canonical(position)?;
        let sum: usize = digits.iter().map(|&digit| units(digit.into())).sum();
        let mut index = placement as u64 * self.layers()[sum];
        let mut rest = sum;
        for (&digit, tails) in digits.iter().zip(self.strings[..self.digits].iter().rev()) {
            index += (0..digit.into()).filter_map(|smaller| tails.get(rest - units(smaller))).sum::<u64>();
            rest -= units(digit.into());
        }
        Some((sum, index))
    }
}

fn count_strings(digits: usize, base: usize) -> Vec<Vec<u64>> {
    let mut strings = vec![vec![1]];
    for length in 0..digits {
        let shorter = &strings[length];
        let mut longer = vec![0; shorter.len() + units(base - 1)];
        for digit in 0..base {
            longer[units(digit)..].iter_mut().zip(shorter).for_each(|(count, more)| *count += more);
        }
        strings.push(longer);
    }
    strings
}
