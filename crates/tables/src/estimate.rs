//! What solving a problem will take, before any work is done.
//!
//! Most named problems have been measured. For the others there are formulas, fitted so that the disk is never too low.
//! `docs/performance.md` says how close they come.

use crate::{
    Error, Family, Formation, Leeway, Problem, blocks::BLOCK_BYTES, layout::Layout, solver::MAX_ENDGAME_START,
};

/// `scripts/measure-tables.py` writes it. A figure that is left out comes from the formulas.
const MEASURED: &str = include_str!("measured.csv");
/// While a table is made, its journal takes a little room too.
const JOURNAL_MARGIN: f64 = 1.1;
const SECONDS_PER_LAYER: f64 = 30e-6;
const QUICK_SECONDS: f64 = 2.0;
/// The program itself, and what every problem needs.
const LEAST_MEMORY_BYTES: f64 = 8e6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// On one thread.
    pub seconds: f64,
    pub memory_bytes: u64,
    /// The most that it takes at any time.
    pub disk_bytes: u64,
}

/// What depends on the boards that play reaches.
struct Work {
    /// The positions of the layer that has most.
    widest: f64,
    seconds: f64,
    disk_bytes: f64,
}

impl Estimate {
    /// Fails for a problem beyond the solver's limits.
    pub fn of(problem: Problem, threads: usize) -> Result<Self, Error> {
        let layout = Layout::new(problem)?;
        let work = if problem.formation.is_some() { endgame(&layout) } else { small_board(&layout) };
        let (placements, layers) = (layout.placements as f64, layout.layers().len() as f64);
        let halves = [layout.digits / 2, layout.digits.div_ceil(2)].map(|digits| boards(&layout, digits));
        let kernel_bytes =
            (halves[0] + halves[1]) * (24 + 8 * layout.symmetries()) as f64 + 30e3 * placements;
        let bitmap_bytes = most(layout.layers()) * placements / 8.0;
        // All the layers that a spawn reaches are kept.
        let layer_bytes =
            bitmap_bytes * (7 + 6 * layout.window()) as f64 + work.widest * (16 + 4 * layout.window()) as f64;
        let [seconds, memory_mb, disk_kb] = measured(problem);
        let memory_bytes = memory_mb.map_or(LEAST_MEMORY_BYTES + kernel_bytes + layer_bytes, |mb| mb * 1e6);
        let disk_bytes = work.disk_bytes + (layers + 7.0) * BLOCK_BYTES as f64;
        Ok(Self {
            seconds: seconds.unwrap_or(work.seconds + layers * SECONDS_PER_LAYER),
            // Each thread has a bitmap of its own.
            memory_bytes: (memory_bytes + bitmap_bytes * threads.saturating_sub(1) as f64) as u64,
            disk_bytes: disk_kb.map_or(disk_bytes, |kb| kb * 1e3 * JOURNAL_MARGIN) as u64,
        })
    }

    /// The time on this many threads.
    pub fn seconds_on(&self, threads: usize) -> f64 {
        self.seconds / (threads as f64).powf(0.8)
    }
}

/// Its seconds, memory and disk on one thread, as the list has them.
fn measured(problem: Problem) -> [Option<f64>; 3] {
    let name = problem.name() + ",";
    let mut figures =
        MEASURED.lines().find_map(|line| line.strip_prefix(&name)).unwrap_or_default().split(',');
    std::array::from_fn(|_| figures.next()?.parse().ok())
}

/// The strings of this many digits, for every placement.
fn boards(layout: &Layout, digits: usize) -> f64 {
    layout.placements as f64 * (layout.base as f64).powi(digits as i32)
}

fn most(layers: &[u64]) -> f64 {
    layers.iter().max().map_or(0.0, |&count| count as f64)
}

/// Each kind of new tile above the second leads to more boards.
fn spread_of_new_tiles(layout: &Layout) -> f64 {
    1.4_f64.powi(layout.window().ilog2().saturating_sub(1) as i32)
}

fn small_board(layout: &Layout) -> Work {
    let (all, distinct) = (boards(layout, layout.digits), layout.distinct_boards());
    // The more kinds of tile there are, the fewer of the boards can be reached.
    let fall = 0.82_f64.powi(layout.base.saturating_sub(5) as i32);
    let positions = 0.58 * fall * distinct;
    let bytes = if layout.problem.goal.is_some() { 1.35 } else { 1.62 } * fall * spread_of_new_tiles(layout);
    Work {
        widest: most(layout.layers()) * positions / all,
        // Each board has a bit in its layer's bitmaps, whether or not play reaches it.
        seconds: positions * 110e-9 + all * 6e-9,
        disk_bytes: bytes.min(4.5) * distinct + all / 256.0,
    }
}

fn endgame(layout: &Layout) -> Work {
    let (first, rest) = layout.layers().split_at(layout.layers().len().min(MAX_ENDGAME_START + 1));
    let [starts, others] = [first, rest].map(|layers| layers.iter().sum::<u64>() as f64);
    let placements = layout.placements as f64;
    let distinct_placements = placements * layout.distinct_boards() / boards(layout, layout.digits);
    let reached = distinct_placements * (reached_share(layout) * spread_of_new_tiles(layout)).min(1.0);
    let (starts, others) = (starts * placements, others * reached);

    let cost_of_shifts = match layout.placements {
        1 => 1.0,
        2..=4 => 1.2,
        5..=100 => 1.4,
        _ => 3.2,
    };
    // Its chances have two bytes. The journal of the forward pass is never thinned, and needs about a third.
    let kept =
        layout.thinning.map_or(1.0, |kept| 0.77 * (kept.run as f64 / kept.period as f64).max(1.0 / 3.0));
    // The more cells there are, the more starts share an afterstate.
    let bytes_per_start = (52.0 / (layout.digits as f64).powi(2)).min(1.0);
    Work {
        widest: (0.4 * most(first) * placements).max(most(rest) * reached),
        seconds: (starts + others) * (28 + 9 * layout.base) as f64 * 1e-9 * cost_of_shifts,
        disk_bytes: starts * bytes_per_start + others * 1.9 * kept + boards(layout, layout.digits) / 1024.0,
    }
}

/// The share of an endgame's boards that play reaches. It falls with each kind of tile, and faster if moves are barred.
fn reached_share(layout: &Layout) -> f64 {
    let Problem { formation, leeway, .. } = layout.problem;
    let share = |first: f64, fall: f64| first * fall.powi(layout.base.saturating_sub(6) as i32);
    let has_full_line = |large: Formation| large.views().iter().any(|view| view.bits() & 15 == 15);
    match leeway {
        Leeway::Held if formation.is_some_and(has_full_line) => {
            if layout.base < 6 {
                0.3
            } else {
                share(0.215, 0.57)
            }
        }
        Leeway::Held => share(0.3, 0.8),
        // Its column of large tiles bars more moves than a corner does.
        Leeway::Family(family) if Some(family) == Family::named("t") && layout.base >= 6 => share(0.19, 0.79),
        Leeway::Family(Family::Listed(_)) => share(0.33, 0.83),
        Leeway::OneMove | Leeway::Family(Family::Free { .. }) => share(0.45, 0.9),
    }
}

impl Problem {
    /// Whether its table is made on first use, without asking.
    pub fn is_quick(&self) -> bool {
        Estimate::of(*self, 1).is_ok_and(|estimate| estimate.seconds <= QUICK_SECONDS)
    }
}
