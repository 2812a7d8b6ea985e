//! What solving a problem will take, before any work is done.

use crate::{Error, Problem, blocks::BLOCK_BYTES, layout::Layout};

const SECONDS_PER_POSITION: f64 = 110e-9;
/// Each board has a bit in its layer's bitmaps, whether or not play reaches it.
const SECONDS_PER_BOARD: f64 = 6e-9;
const SECONDS_PER_LAYER: f64 = 30e-6;
const QUICK_SECONDS: f64 = 2.0;

/// Fitted to problems of up to 540 million positions. The time and the memory are right within a factor of about two. The
/// disk space was enough for all of them, and up to four times what they took.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// Those that play can reach, up to symmetry.
    pub positions: f64,
    /// On one thread.
    pub seconds: f64,
    pub memory_bytes: u64,
    pub disk_bytes: u64,
}

impl Estimate {
    /// Fails for a problem beyond the solver's limits.
    pub fn of(problem: Problem, threads: usize) -> Result<Self, Error> {
        let layout = Layout::new(problem)?;
        let boards = layout.placements as f64 * (layout.base as f64).powi(layout.digits as i32);
        let lower_halves = (layout.base as f64).powi(layout.digits.div_ceil(2) as i32);
        // The more kinds of tile there are, the fewer of the boards can be reached.
        let (most, fall) = if problem.formation.is_some() { (0.41, 0.68_f64) } else { (0.58, 0.82) };
        let share = most * fall.powi(layout.base.saturating_sub(5) as i32);
        let seconds_per_position = SECONDS_PER_POSITION * if problem.may_shift { 2.3 } else { 1.0 };
        let positions = share * boards / layout.own_frames(0).count() as f64;
        let widest = (layout.layers().iter().max().unwrap_or(&0) * layout.placements as u64) as f64;
        let all_layers = (layout.layers().len() - 1) as f64;
        // All the layers that a spawn reaches are kept.
        let layers = 2 + layout.window();
        let layer_bytes = widest * (0.5 + 4.0 * 2.0 * positions / boards) + 4.0 * lower_halves;
        let half_bytes = 2.0 * lower_halves * (layout.placements * (32 + 8 * layout.symmetries())) as f64;
        Ok(Self {
            positions,
            seconds: positions * seconds_per_position
                + boards * SECONDS_PER_BOARD
                + all_layers * SECONDS_PER_LAYER,
            memory_bytes: (10e6
                + half_bytes
                + 2.0 * layers as f64 * layer_bytes
                + threads as f64 * widest / 8.0) as u64,
            disk_bytes: (most_bytes_per_board(&layout) * boards + (all_layers + 8.0) * BLOCK_BYTES as f64)
                as u64,
        })
    }

    /// The time on this many threads.
    pub fn seconds_on(&self, threads: usize) -> f64 {
        self.seconds / (threads as f64).powf(0.8)
    }
}

fn most_bytes_per_board(layout: &Layout) -> f64 {
    let Problem { goal, formation, may_shift, .. } = layout.problem;
    let is_full =
        |line: [usize; 4]| formation.is_some_and(|large| line.iter().all(|&cell| large.contains(cell)));
    // Beside a full line, one direction is barred and few boards are reached.
    let has_full_line = is_full([0, 1, 2, 3]) || is_full([0, 4, 8, 12]);
    let (most, fall) = match formation {
        None => (if goal.is_some() { 1.35 } else { 1.62 }, 0.82_f64),
        Some(_) if may_shift => (1.6, 0.78),
        Some(_) => (if has_full_line { 0.62 } else { 0.81 }, 0.78),
    };
    // Each kind of new tile above the second leads to more boards.
    let larger_tiles = layout.window().ilog2().saturating_sub(1) as i32;
    let bytes = most * fall.powi(layout.base.saturating_sub(5) as i32) * 1.4_f64.powi(larger_tiles);
    bytes.min(4.5) / layout.own_frames(0).count() as f64 + 1.0 / 256.0
}

impl Problem {
    /// Whether its table is made on first use, without asking.
    pub fn is_quick(&self) -> bool {
        Estimate::of(*self, 1).is_ok_and(|estimate| estimate.seconds <= QUICK_SECONDS)
    }
}
