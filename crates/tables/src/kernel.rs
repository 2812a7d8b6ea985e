//! Moves and spawns as sums of table entries, so that the solver never builds a board.
//!
//! A board's digits are split into an upper and a lower half, each read as a number. Its *code* is the two numbers in
//! one word. Codes add up: a board's is the sum of its rows', or of its columns'. So a move is one look-up for each
//! line, and a spawn is one addition. There is a code for each of the board's `N` views, and the least is canonical.

use std::{array::from_fn, sync::Arc};

use twenty48_game::{Board, Direction, Size};

use crate::{
    Formation, Leeway,
    layout::{Frame, Layout, units},
    problem::LARGE,
};

pub(crate) const UPPER_SHIFT: u32 = 24;
pub(crate) const HALF: u64 = (1 << UPPER_SHIFT) - 1;
/// Above the two halves, a move's code counts the lines in which each of these things happened.
const MOVED: u64 = 1 << 48;
const SHIFTED: u64 = 1 << 52;
const WON: u64 = 1 << 56;

/// What one half contributes to a board.
#[derive(Clone, Copy)]
pub(crate) struct Half<const N: usize> {
    pub codes: [u64; N],
    /// The digits of each row and then of each column, as numbers.
    pub lines: [u16; 8],
    /// A bit for each of the board's digits that is in this half and is 0.
    pub empties: u32,
}

/// A code with its counts. One that neither goes on nor wins moves nothing, or breaks the formation.
#[derive(Clone, Copy)]
pub(crate) struct Move(u64);

impl Move {
    #[inline(always)]
    pub fn goes_on(self) -> bool {
        (MOVED..SHIFTED).contains(&self.0)
    }

    #[inline(always)]
    pub fn wins(self) -> bool {
        (self.0 >= WON) & !self.has_shifted()
    }

    /// The canonical code of the afterstate, if it goes on.
    #[inline(always)]
    pub fn afterstate(self) -> u64 {
        self.0 % MOVED
    }

    #[inline(always)]
    fn has_shifted(self) -> bool {
        self.0 & (15 * SHIFTED) != 0
    }
}

/// For every content of each row and column: what a slide towards its start makes of it, and one towards its end.
struct Slides<const N: usize> {
    codes: Vec<[[u64; N]; 2]>,
    /// A bit for each cell of the board that then has a large tile.
    large: Vec<[u16; 2]>,
    /// A byte for each cell of the board, with the digit that it then has.
    digits: Vec<[u128; 2]>,
}

/// The tables for one placement of the large tiles.
pub(crate) struct Kernel<const N: usize> {
    pub uppers: Vec<Half<N>>,
    /// By their sum, and then in order, as the boards of a layer have them.
    pub lowers: Vec<Vec<Half<N>>>,
    /// For each digit of the board, what a 1 there adds to the codes.
    pub weights: [[u64; N]; 16],
    slides: Slides<N>,
    /// Where each row's slides start, and then each column's.
    line_starts: [u32; 8],
    shifts: Option<Arc<Shifts>>,
}

/// What a 1 in each cell adds to the code that is read in `frame`.
fn cell_weights(layout: &Layout, frame: &Frame) -> [u64; 16] {
    let (base, upper_digits) = (layout.base as u64, layout.digits / 2);
    from_fn(|cell| match frame.cells.iter().position(|&known| known == cell) {
        Some(place) if place < upper_digits => base.pow((upper_digits - 1 - place) as u32) << UPPER_SHIFT,
        Some(place) => base.pow((layout.digits - 1 - place) as u32),
        None => 0,
    })
}

/// The placements' upper halves are numbered one after another.
fn first_code(layout: &Layout, placement: usize) -> u64 {
    (placement as u64 * (layout.base as u64).pow(layout.digits as u32 / 2)) << UPPER_SHIFT
}

/// The last digit comes first.
pub(crate) fn digits_of(number: usize, base: usize, count: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(number), move |rest| Some(rest / base))
        .take(count)
        .map(move |rest| rest % base)
}

/// The sum of the tiles of each string of `count` digits.
pub(crate) fn sums(base: usize, count: usize) -> impl Iterator<Item = usize> {
    (0..base.pow(count as u32)).map(move |number| digits_of(number, base, count).map(units).sum())
}

impl<const N: usize> Kernel<N> {
    pub fn new(
        layout: &Layout,
        placement: usize,
        lowers_by_sum: &[Vec<u32>],
        shifts: Option<Arc<Shifts>>,
    ) -> Self {
        let (size, base) = (layout.problem.size, layout.base);
        // A placement with fewer than N views repeats some.
        let frames: Vec<_> = layout.own_frames(placement).collect();
        let by_view: [[u64; 16]; N] = from_fn(|view| cell_weights(layout, frames[view % frames.len()]));
        let by_cell: [[u64; N]; 16] = from_fn(|cell| from_fn(|view| by_view[view][cell]));
        let (own, first) = (frames[0], first_code(layout, placement));

        let rows =
            (0..size.rows()).map(|row| Vec::from_iter(row * size.columns()..(row + 1) * size.columns()));
        let columns =
            (0..size.columns()).map(|column| Vec::from_iter((column..size.cells()).step_by(size.columns())));
        let mut lines: [Vec<usize>; 8] = Default::default();
        for (slot, cells) in (0..).zip(rows).chain((4..).zip(columns)) {
            lines[slot] = cells;
        }
        // A line that a small board lacks uses the first entry, which adds nothing.
        let mut slides = Slides { codes: vec![[[0; N]; 2]], large: vec![[0; 2]], digits: vec![[0; 2]] };
        let mut line_starts = [0; 8];
        for (slot, cells) in lines.iter().enumerate().filter(|(_, cells)| !cells.is_empty()) {
            line_starts[slot] = slides.codes.len() as u32;
            slides.add_line(layout, own.large, cells, &by_cell, if slot % 4 == 0 { first } else { 0 });
        }

        let keys_of = |cell: usize| -> [u16; 8] {
            lines.each_ref().map(|line| {
                let mut free = line.iter().filter(|&&other| !own.large.contains(other));
                free.position(|&other| other == cell).map_or(0, |place| base.pow(place as u32) as u16)
            })
        };
        let halves = |places: std::ops::Range<usize>, first: u64| {
            let mut halves = vec![Half { codes: [first; N], lines: [0; 8], empties: 0 }];
            for place in places {
                let (weights, keys) = (by_cell[own.cells[place]], keys_of(own.cells[place]));
                let longer = |half: &Half<N>, digit: u16| Half {
                    codes: from_fn(|view| half.codes[view] + u64::from(digit) * weights[view]),
                    lines: from_fn(|slot| half.lines[slot] + digit * keys[slot]),
                    empties: half.empties | u32::from(digit == 0) << place,
                };
                halves = halves
                    .iter()
                    .flat_map(|half| (0..base as u16).map(move |digit| longer(half, digit)))
                    .collect();
            }
            halves
        };
        let lowers = halves(layout.digits / 2..layout.digits, 0);
        let with_sum = |numbers: &Vec<u32>| numbers.iter().map(|&number| lowers[number as usize]).collect();
        Self {
            uppers: halves(0..layout.digits / 2, first),
            lowers: lowers_by_sum.iter().map(with_sum).collect(),
            weights: from_fn(|place| own.cells.get(place).map_or([0; N], |&cell| by_cell[cell])),
            shifts,
            slides,
            line_starts,
        }
    }

    /// Left and right for axis 0, up and down for axis 1.
    #[inline(always)]
    pub fn moves(&self, keys: &[u16; 8], axis: usize) -> [Move; 2] {
        let entry =
            |line: usize| self.line_starts[4 * axis + line] as usize + usize::from(keys[4 * axis + line]);
        let entries = [entry(0), entry(1), entry(2), entry(3)];
        let mut codes = [[0; N]; 2];
        for entry in entries {
            let slid = &self.slides.codes[entry];
            for view in 0..N {
                codes[0][view] += slid[0][view];
                codes[1][view] += slid[1][view];
            }
        }
        let moves = [Move(least(codes[0])), Move(least(codes[1]))];
        let Some(shifts) = &self.shifts else { return moves };
        [
            shifts.outcome(&self.slides, entries, 0, moves[0]),
            shifts.outcome(&self.slides, entries, 1, moves[1]),
        ]
    }
}

#[inline(always)]
pub(crate) fn least<const N: usize>(codes: [u64; N]) -> u64 {
    // Codes are below 2^63, and only signed comparison is a vector instruction everywhere.
    let mut least = codes[0] as i64;
    for &code in &codes[1..] {
        least = least.min(code as i64);
    }
    least as u64
}

impl<const N: usize> Slides<N> {
    /// The plain board makes each slide, with digits as its ranks.
    fn add_line(
        &mut self,
        layout: &Layout,
        large: Formation,
        cells: &[usize],
        by_cell: &[[u64; N]; 16],
        first: u64,
    ) {
        let free = cells.iter().filter(|&&cell| !large.contains(cell)).count();
        let size = Size::new(2, cells.len()).expect("a line has two to four cells");
        let slide = |before: &[u8; 4], direction| {
            let mut ranks = [0; 8];
            ranks[..cells.len()].copy_from_slice(&before[..cells.len()]);
            let board = Board::from_ranks(size, &ranks[..size.cells()]).expect("digits are small");
            let after = board.slide(direction).map_or(board, |slid| slid.board);
            from_fn::<u8, 4, _>(|place| if place < cells.len() { after.ranks()[place] } else { 0 })
        };
        for key in 0..layout.base.pow(free as u32) {
            let mut digits = digits_of(key, layout.base, free);
            let before: [u8; 4] = from_fn(|place| match cells.get(place) {
                Some(&cell) if large.contains(cell) => LARGE + place as u8,
                _ => digits.next().unwrap_or(0) as u8,
            });
            let afters = [Direction::Left, Direction::Right].map(|direction| slide(&before, direction));
            self.codes.push(afters.map(|after| {
                let has_shifted = before.iter().zip(after).any(|(&was, is)| (was >= LARGE) != (is >= LARGE));
                let has_won = after.iter().any(|digit| (layout.base as u8..LARGE).contains(digit));
                let flags = u64::from(after != before) * MOVED
                    + u64::from(has_shifted) * SHIFTED
                    + u64::from(has_won) * WON;
                let tiles = || cells.iter().zip(after).filter(|&(_, digit)| usize::from(digit) < layout.base);
                from_fn(|view| {
                    flags
                        + first
                        + tiles().map(|(&cell, digit)| u64::from(digit) * by_cell[cell][view]).sum::<u64>()
                })
            }));
            let placed = |after: [u8; 4]| cells.iter().zip(after);
            self.large.push(
                afters
                    .map(|after| placed(after).map(|(cell, digit)| u16::from(digit >= LARGE) << cell).sum()),
            );
            self.digits.push(
                afters.map(|after| placed(after).map(|(cell, digit)| u128::from(digit) << (8 * cell)).sum()),
            );
        }
    }
}

/// For a move that shifts large tiles. The board is put together, and read in each frame that fits it.
pub(crate) struct Shifts {
    /// In the order of their large tiles.
    frames: Vec<Reading>,
    /// For each set of cells, the number of frames whose large tiles come before it.
    starts: Vec<u16>,
}

/// The code of a board in one frame, as a weight for each cell in each half.
struct Reading {
    first: u64,
    upper: [u32; 16],
    lower: [u32; 16],
}

impl Shifts {
    /// `None` if the large tiles are held.
    pub fn of(layout: &Layout) -> Option<Arc<Self>> {
        if layout.problem.leeway == Leeway::Held {
            return None;
        }
        let mut frames = Vec::from_iter(&layout.frames);
        frames.sort_by_key(|frame| frame.large);
        let start = |cells| frames.partition_point(|frame| u32::from(frame.large.bits()) < cells) as u16;
        let reading = |frame: &&Frame| {
            let weights = cell_weights(layout, frame);
            Reading {
                first: first_code(layout, frame.placement),
                upper: weights.map(|weight| (weight >> UPPER_SHIFT) as u32),
                lower: weights.map(|weight| (weight & HALF) as u32),
            }
        };
        Some(Arc::new(Self {
            starts: (0..=1 << 16).map(start).collect(),
            frames: frames.iter().map(reading).collect(),
        }))
    }

    #[inline(always)]
    fn outcome<const N: usize>(
        &self,
        slides: &Slides<N>,
        entries: [usize; 4],
        way: usize,
        held: Move,
    ) -> Move {
        let mut large = 0;
        for entry in entries {
            large |= usize::from(slides.large[entry][way]);
        }
        let (first, end) = (self.starts[large], self.starts[large + 1]);
        if !(held.has_shifted() & (first < end)) {
            return held;
        }
        if held.0 >= WON {
            return Move(WON);
        }
        let mut cells = 0;
        for entry in entries {
            cells |= slides.digits[entry][way];
        }
        let (digits, mut least) = (cells.to_le_bytes(), u64::MAX);
        for frame in &self.frames[first.into()..end.into()] {
            let (mut upper, mut lower) = (0, 0);
            for (cell, &digit) in digits.iter().enumerate() {
                upper += u32::from(digit) * frame.upper[cell];
                lower += u32::from(digit) * frame.lower[cell];
            }
            least = least.min(frame.first + (u64::from(upper) << UPPER_SHIFT) + u64::from(lower));
        }
        Move(MOVED + least)
    }
}
