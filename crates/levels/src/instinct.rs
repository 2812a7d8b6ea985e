//! How every model player chooses a move. It rates what the move leaves, and likes its largest tile in a corner.

use fearless_simd::{dispatch, prelude::*};
use twenty48_boards::Cells;
use twenty48_game::SpawnOdds;

use crate::tuples::{LOOKUPS, Tuples, total};

const CORNERS: [usize; 4] = [0, 3, 12, 15];

/// A small n-tuple network.
#[derive(Clone, Default)]
pub struct Instinct {
    pub weights: Vec<i16>,
    /// What it adds to a board's weights if the largest tile is in a corner.
    pub corner_bonus: i32,
    /// The rating of a lost game.
    pub lost: i32,
}

/// The moves of one board: up, right, down and left.
pub struct Options {
    pub slides: [Cells; 4],
    pub legal: [bool; 4],
    keeps_corner: [bool; 4],
}

impl Options {
    pub fn of(board: &Cells, tuples: &Tuples) -> Self {
        dispatch!(tuples.simd, simd => {
            let (slides, legal) = board.slides(simd);
            let mut keeps_corner = [false; 4];
            for way in 0..4 {
                let cells = slides[way].vector(simd);
                let [a, b, c, d] = CORNERS.map(|cell| slides[way].0[cell]);
                keeps_corner[way] = legal[way] & !cells.simd_gt(a.max(b).max(c).max(d)).any_true();
            }
            Self { slides, legal, keeps_corner }
        })
    }

    /// For each new tile, with its parts of the usual odds.
    pub(crate) fn after_each_tile(afterstate: &Cells, tuples: &Tuples) -> impl Iterator<Item = (Self, u32)> {
        let odds = SpawnOdds::default();
        let tiles: [_; 2] = std::array::from_fn(|place| odds.tiles().nth(place).expect("2s and 4s spawn"));
        (0..16).filter(|&cell| afterstate.0[usize::from(cell)] == 0).flat_map(move |cell| {
            let board = move |rank| dispatch!(tuples.simd, simd => afterstate.with_tile(simd, cell, rank));
            tiles.into_iter().map(move |(rank, parts)| (Self::of(&board(rank), tuples), parts))
        })
    }

    pub fn is_dead(&self) -> bool {
        self.legal == [false; 4]
    }

    /// A whim is any of these, with equal chances. Habit keeps the corner even then, if it can be kept.
    pub fn whims(&self) -> [bool; 4] {
        if self.keeps_corner == [false; 4] { self.legal } else { self.keeps_corner }
    }
}

impl Instinct {
    /// The move that it makes unless it follows a whim. There must be one. If that would leave at most `crowded` cells empty, it
    /// thinks again, about each new tile and its own reply.
    pub fn favourite(&self, options: &Options, crowded: usize, tuples: &Tuples) -> usize {
        let (_, first_thought) = self.best(options, tuples);
        if options.slides[first_thought].empty_cells() > crowded {
            return first_thought;
        }
        let rated = (0..4)
            .filter(|&way| options.legal[way])
            .map(|way| (self.after_reply(&options.slides[way], tuples), way));
        rated.max().map_or(first_thought, |(_, way)| way)
    }

    /// The best move's rating, and that move.
    fn best(&self, options: &Options, tuples: &Tuples) -> (i32, usize) {
        dispatch!(tuples.simd, simd => {
            let (mut best, mut lookups) = ((i32::MIN, 0), [0; LOOKUPS]);
            for way in 0..4 {
                if options.legal[way] {
                    tuples.indexer.index(simd, &options.slides[way], &mut lookups);
                    let bonus = self.corner_bonus * i32::from(options.keeps_corner[way]);
                    best = best.max((total(&self.weights, &lookups) + bonus, way));
                }
            }
            best
        })
    }

    fn after_reply(&self, afterstate: &Cells, tuples: &Tuples) -> i64 {
        let rating = |(options, parts): (Options, u32)| {
            let rating =
                if options.is_dead() { self.lost } else { self.best(&options, tuples).0.max(self.lost + 1) };
            [i64::from(rating) * i64::from(parts), i64::from(parts)]
        };
        let ratings = Options::after_each_tile(afterstate, tuples).map(rating);
        let [total, whole] =
            ratings.fold([0, 0], |[total, whole], [rating, parts]| [total + rating, whole + parts]);
        total / whole
    }
}
