//! The solver's inner loops, each over one layer. A *state* is a board with the player to move.

use std::{
    array::from_fn,
    cell::Cell,
    ops::Range,
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use fearless_simd::{Level, dispatch};
use twenty48_boards::Workers;

use crate::{
    coding::Coding,
    kernel::{Half, Kernel, Shifts, least},
    layout::Layout,
    numbering::{Halves, Numbering},
    set::{Ranks, Set, Values},
};

/// Threads take a layer in this many pieces each, so that they finish together.
const PIECES_PER_THREAD: usize = 8;

/// Moves are gathered, and then followed this many at a time. That saves a branch on each, which would be hard to
/// predict, and lets their reads of memory overlap.
const BATCH: usize = 256;

/// Some boards of one layer.
pub(crate) type Boards<'a> = (&'a Numbering, &'a Set);

/// A tile that spawns, and the layer that it leads to.
pub(crate) struct Later<'a> {
    pub digit: u64,
    pub chance: f64,
    pub numbering: &'a Numbering,
    pub states: &'a Values,
}

pub(crate) trait Passes: Sync {
    fn halves(&self) -> &Halves;
    /// The states of a layer that each of these digits makes by spawning on its afterstates.
    fn reach_states(&self, layer: &Numbering, sources: &[(u64, Boards)]) -> Set;
    fn reach_afterstates(&self, states: Boards) -> Set;
    /// The mean over every spawn. With a coding, it is rounded as it will be stored, and has its code.
    fn value_afterstates(
        &self,
        afterstates: Boards,
        ranks: Ranks,
        later: &[Later],
        coding: Option<Coding>,
    ) -> (Values, Vec<u32>);
    /// The best over every move.
    fn value_states(&self, states: Boards, ranks: Ranks, afterstates: &Values) -> Values;
}

pub(crate) fn passes(layout: &Layout, workers: &Workers, level: Level) -> Box<dyn Passes> {
    match layout.symmetries() {
        1 => Box::new(WithViews::<1>::new(layout, workers, level)),
        2 => Box::new(WithViews::<2>::new(layout, workers, level)),
        3 | 4 => Box::new(WithViews::<4>::new(layout, workers, level)),
        _ => Box::new(WithViews::<8>::new(layout, workers, level)),
    }
}

struct WithViews<const N: usize> {
    /// One for each placement.
    kernels: Vec<Kernel<N>>,
    halves: Halves,
    workers: Workers,
    level: Level,
}

/// One board, put together from its halves.
struct Whole<'a, const N: usize> {
    kernel: &'a Kernel<N>,
    codes: [u64; N],
    lines: [u16; 8],
    empties: u32,
}

/// A move after which play goes on.
#[derive(Clone, Copy, Default)]
struct Step {
    afterstate: u64,
    /// The place of its state among those visited.
    place: u32,
    /// The points that making its state's tiles has scored.
    made_before: u32,
}

impl<const N: usize> Whole<'_, N> {
    /// The canonical code of the board with a new tile on the digit at `place`.
    #[inline(always)]
    fn with_tile(&self, place: u32, digit: u64) -> u64 {
        let weights = &self.kernel.weights[place as usize % 16];
        least::<N>(from_fn(|view| self.codes[view] + (weights[view] * digit)))
    }
}

impl<const N: usize> WithViews<N> {
    fn new(layout: &Layout, workers: &Workers, level: Level) -> Self {
        let (shifts, halves) = (Shifts::of(layout), Halves::new(layout));
        let kernels = (0..layout.placements)
            .map(|placement| Kernel::new(layout, placement, &halves.lowers_by_sum, shifts.clone()))
            .collect();
        Self { kernels, halves, workers: workers.clone(), level }
    }

    /// Calls `visit` on each of the boards whose upper half is in `uppers`, in order.
    #[inline(always)]
    fn each_board(&self, (numbering, set): Boards, uppers: Range<usize>, mut visit: impl FnMut(&Whole<N>)) {
        let (starts, per_placement) = (&numbering.starts, self.kernels[0].uppers.len());
        let (mut upper, first, end) =
            (uppers.start, starts[uppers.start] as usize, starts[uppers.end] as usize);
        let mut kernel = &self.kernels[0];
        let (mut upper_half, mut lowers, mut run_start) = (kernel.uppers[0], &[][..], 0);
        for word_place in first / 64..end.div_ceil(64) {
            let mut word = set.words[word_place];
            if word_place == first / 64 {
                word &= u64::MAX << (first % 64);
            }
            if word_place == end / 64 {
                word &= (1 << (end % 64)) - 1;
            }
            while word != 0 {
                let index = 64 * word_place + word.trailing_zeros() as usize;
                word &= word - 1;
                if index - run_start >= lowers.len() {
                    while starts[upper + 1] as usize <= index {
                        upper += 1;
                    }
                    kernel = &self.kernels[upper / per_placement];
                    upper_half = kernel.uppers[upper % per_placement];
                    lowers = &kernel.lowers[numbering.sum - self.halves.upper_sums[upper] as usize];
                    run_start = starts[upper] as usize;
                }
                let lower_half: &Half<N> = &lowers[index - run_start];
                visit(&Whole {
                    kernel,
                    codes: from_fn(|view| upper_half.codes[view] + lower_half.codes[view]),
                    lines: from_fn(|slot| upper_half.lines[slot].wrapping_add(lower_half.lines[slot])),
                    empties: upper_half.empties | lower_half.empties,
                });
            }
        }
    }

    /// Tells `visit` each state's place, and whether a move wins there. Its other moves go to `follow` afterwards.
    #[inline(always)]
    fn each_move(
        &self,
        states: Boards,
        uppers: Range<usize>,
        mut visit: impl FnMut(usize, bool),
        mut follow: impl FnMut(&[Step]),
    ) {
        let (mut steps, mut count, mut place) = ([Step::default(); BATCH], 0, 0);
        self.each_board(
            states,
            uppers,
            #[inline(always)]
            |board| {
                let (mut can_win, made_before) = (false, self.halves.points_made(board.codes[0]));
                let ([left, right], [up, down]) =
                    (board.kernel.moves(&board.lines, 0), board.kernel.moves(&board.lines, 1));
                for made in [left, right, up, down] {
                    steps[count % BATCH] = Step { afterstate: made.afterstate(), place, made_before };
                    count += usize::from(made.goes_on());
                    can_win |= made.wins();
                }
                visit(place as usize, can_win);
                place += 1;
                if count + 4 > BATCH {
                    follow(&steps[..std::mem::take(&mut count)]);
                }
            },
        );
        follow(&steps[..count]);
    }

    fn piece_count(&self) -> usize {
        if self.workers.threads() == 1 { 1 } else { PIECES_PER_THREAD * self.workers.threads() }
    }

    /// Each thread marks boards in a set of its own, since sharing one would have them fight over its cache lines.
    fn mark<T: Sync>(&self, layer: &Numbering, pieces: &[T], mark: impl Fn(&T, &mut Set) + Sync) -> Set {
        let next = AtomicUsize::new(0);
        let sets = self.workers.map(&vec![(); self.workers.threads()], |()| {
            let mut set = Set::empty(layer.length());
            while let Some(piece) = pieces.get(next.fetch_add(1, Relaxed)) {
                mark(piece, &mut set);
            }
            set
        });
        let join = |mut all: Set, set: Set| {
            all.words.iter_mut().zip(set.words).for_each(|(all, word)| *all |= word);
            all
        };
        sets.into_iter().reduce(join).unwrap_or_default()
    }

    /// Calls `fill` on each piece of a layer, with that piece's part of each list. A list has a place for each board.
    fn fill(
        &self,
        (numbering, ranks): (&Numbering, &Ranks),
        (mut values, mut codes): (&mut [f32], &mut [u32]),
        fill: impl Fn(Range<usize>, &mut [f32], &mut [u32]) + Sync,
    ) {
        let piece = |uppers: Range<usize>| {
            let [first, end] =
                [uppers.start, uppers.end].map(|upper| ranks.before(numbering.starts[upper] as usize));
            let parts = (values.split_off_mut(..end - first), codes.split_off_mut(..end - first));
            (uppers, parts.0.unwrap_or_default(), parts.1.unwrap_or_default())
        };
        let pieces = Mutex::new(numbering.pieces(self.piece_count()).into_iter().map(piece));
        let next = || pieces.lock().expect("no thread panics with the lock").next();
        self.workers.map(&vec![(); self.workers.threads()], |()| {
            while let Some((uppers, values, codes)) = next() {
                fill(uppers, values, codes);
            }
        });
    }
}

impl<const N: usize> Passes for WithViews<N> {
    fn halves(&self) -> &Halves {
        &self.halves
    }

    fn reach_states(&self, layer: &Numbering, sources: &[(u64, Boards)]) -> Set {
        let mut pieces = Vec::new();
        for &(digit, boards) in sources {
            pieces.extend(
                boards.0.pieces(self.piece_count()).into_iter().map(|uppers| (digit, boards, uppers)),
            );
        }
        self.mark(layer, &pieces, |&(digit, afterstates, ref uppers), set| {
            dispatch!(self.level, _simd => {
                let (mut codes, mut count) = ([0; BATCH], 0);
                let mut insert = |codes: &[u64]| codes.iter().for_each(|&code| set.insert(self.halves.index(layer, code)));
                self.each_board(afterstates, uppers.clone(), #[inline(always)] |board| {
                    let mut empties = board.empties;
                    // Few afterstates have more than two empty cells, so this seldom repeats.
                    loop {
                        for _ in 0..2 {
                            codes[count % BATCH] = board.with_tile(empties.trailing_zeros(), digit);
                            count += usize::from(empties != 0);
                            empties &= empties.wrapping_sub(1);
                        }
                        if empties == 0 {
                            break;
                        }
                    }
                    if count + 16 >= BATCH {
                        insert(&codes[..std::mem::take(&mut count)]);
                    }
                });
                insert(&codes[..count]);
            });
        })
    }

    fn reach_afterstates(&self, states: Boards) -> Set {
        self.mark(states.0, &states.0.pieces(self.piece_count()), |uppers, set| {
            dispatch!(self.level, _simd => self.each_move(states, uppers.clone(), #[inline(always)] |_, _| {}, #[inline(always)] |steps| {
                for step in steps {
                    set.insert(self.halves.index(states.0, step.afterstate));
                }
            }));
        })
    }

    fn value_afterstates(
        &self,
        afterstates: Boards,
        ranks: Ranks,
        later: &[Later],
        coding: Option<Coding>,
    ) -> (Values, Vec<u32>) {
        let (mut values, mut codes) = (vec![0.0; ranks.count], vec![0; coding.map_or(0, |_| ranks.count)]);
        self.fill((afterstates.0, &ranks), (&mut values, &mut codes), |uppers, values, codes| {
            let mut place = 0;
            dispatch!(self.level, _simd => self.each_board(afterstates, uppers, #[inline(always)] |board| {
                let (mut total, mut empties) = (0.0, board.empties);
                while empties != 0 {
                    for tile in later {
                        let code = board.with_tile(empties.trailing_zeros(), tile.digit);
                        total += tile.chance * f64::from(tile.states.get(self.halves.index(tile.numbering, code)));
                    }
                    empties &= empties - 1;
                }
                values[place] = (total / f64::from(board.empties.count_ones())) as f32;
                place += 1;
            }));
            let Some(coding) = coding else { return };
            // The next layers are worked out from what is stored, so a run that was stopped makes the same table.
            dispatch!(self.level, _simd => for (value, code) in values.iter_mut().zip(codes) {
                *code = coding.encode(*value);
                *value = coding.decode(*code);
            });
        });
        (Values { ranks, values }, codes)
    }

    fn value_states(&self, states: Boards, ranks: Ranks, afterstates: &Values) -> Values {
        let mut values = vec![0.0; ranks.count];
        self.fill((states.0, &ranks), (&mut values, &mut []), |uppers, values, _| {
            let values = Cell::from_mut(values).as_slice_of_cells();
            dispatch!(self.level, _simd => self.each_move(
                states,
                uppers,
                #[inline(always)] |place, can_win| values[place].set(f32::from(can_win)),
                #[inline(always)] |steps| for step in steps {
                    let points = self.halves.points_made(step.afterstate) - step.made_before;
                    let value = points as f32 + afterstates.get(self.halves.index(states.0, step.afterstate));
                    let best = &values[step.place as usize];
                    best.set(if value > best.get() { value } else { best.get() });
                },
            ));
        });
        Values { ranks, values }
    }
}
