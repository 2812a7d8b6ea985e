//! The network with no vectors and no memory.

use twenty48_boards::{Cells, Symmetry};
use twenty48_game::{Size, SpawnOdds};
use twenty48_neural::Net;

pub fn views(board: &Cells) -> [Cells; 8] {
    Symmetry::ALL.map(|view| Cells(std::array::from_fn(|cell| board.0[view.source(Size::CLASSIC, cell)])))
}

fn upright(board: &Cells) -> Cells {
    let merit = |view: &Cells| {
        let pull = |line_of: fn(usize) -> usize| -> i64 {
            let tiles = view.0.iter().enumerate().filter(|&(_, &rank)| rank > 0);
            tiles.map(|(cell, &rank)| [3, 1, -1, -3][line_of(cell)] << rank.min(24)).sum()
        };
        (pull(|cell| cell / 4), pull(|cell| cell % 4), view.0)
    };
    views(board).into_iter().max_by_key(merit).unwrap()
}

/// Each slot's value, and the largest that it can have.
fn slots(board: &Cells) -> Vec<(usize, usize)> {
    let ranks = upright(board).0.map(usize::from);
    let mut slots = Vec::from_iter(ranks.map(|rank| (rank.min(15), 15)));
    slots.extend(ranks.map(|rank| {
        let place = 1 + ranks.iter().filter(|&&other| other > rank).count();
        (if rank >= 6 && place <= 8 { place } else { 0 }, 8)
    }));
    for line in 0..8 {
        let line =
            [0, 1, 2, 3].map(|step| ranks[if line < 4 { 4 * line + step } else { 4 * step + line - 4 }]);
        slots.extend(line.windows(2).map(|pair| {
            let gap = (pair[0] + 3).saturating_sub(pair[1]).clamp(1, 5);
            let value = match pair[0].min(pair[1]) {
                0 => 0,
                1 => gap,
                2 => gap + 5,
                3 | 4 => gap + 10,
                _ => gap + 15,
            };
            (value, 20)
        }));
        let tiles = Vec::from_iter(line.into_iter().filter(|&rank| rank > 0));
        let merges = tiles.windows(2).any(|pair| pair[0] == pair[1]);
        let (moves_back, moves_on) = (!line.starts_with(&tiles), !line.ends_with(&tiles));
        slots.push((usize::from(merges) + 2 * usize::from(moves_back) + 4 * usize::from(moves_on), 7));
    }
    let sum: usize = ranks.iter().filter(|&&rank| rank > 0).map(|&rank| 1 << rank.min(24)).sum();
    let (progress, stage) = (sum % 512, sum / 512 % 256);
    let whole_board = [
        (progress / 16, 31),
        (progress % 16 / 2, 7),
        (stage % 16, 15),
        (stage / 16, 8),
        (stage.count_ones() as usize, 7),
        (stage.trailing_ones() as usize, 7),
        (board.empty_cells(), 8),
        (1, 1),
    ];
    slots.extend(whole_board.map(|(value, most)| (value.min(most), most)));
    slots
}

/// A network's weights as floats, each matrix with the length of its rows.
pub struct Floats(Vec<(Vec<f32>, usize)>);

impl Floats {
    pub fn of(net: &Net) -> Self {
        let matrix = |(depth, (_, columns))| (net.floats(depth).collect(), columns);
        Self(net.widths().shapes().enumerate().map(matrix).collect())
    }

    /// The near risk and the stage's.
    pub fn risks(&self, board: &Cells) -> [f32; 2] {
        let mut units = vec![0.0; twenty48_neural::inputs::ROWS];
        let mut rows_before = 0;
        for (value, most) in slots(board) {
            units[rows_before + value] += f32::from(value > 0);
            rows_before += most;
        }
        let ((head, _), layers) = self.0.split_last().unwrap();
        for (weights, width) in layers {
            let mut sums = vec![0.0_f32; *width];
            for (unit, row) in units.iter().zip(weights.chunks(*width)).filter(|(unit, _)| **unit != 0.0) {
                sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += unit * weight);
            }
            units = sums.into_iter().map(|sum| sum.clamp(0.0, 8.0)).collect();
        }
        [0, 1].map(|output| {
            let logit: f32 =
                units.iter().zip(&head[output * units.len()..]).map(|(unit, weight)| unit * weight).sum();
            1.0 / (1.0 + (-logit).exp())
        })
    }
}

/// Weights that are scattered evenly up to `reach` either way.
pub fn random_net(widths: &str, reach: f32) -> Net {
    let (widths, mut state) = (widths.parse::<twenty48_neural::Widths>().unwrap(), 1_u64);
    let mut weight = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        reach * ((state >> 40) as f32 / (1 << 23) as f32 - 1.0)
    };
    let matrix = |(rows, columns)| Vec::from_iter(std::iter::repeat_with(&mut weight).take(rows * columns));
    let matrices = Vec::from_iter(widths.shapes().map(matrix));
    Net::rounded(&widths, matrices.iter().map(Vec::as_slice), 300.0, SpawnOdds::default())
}
