//! The vector kernels against the plain board, and against a sum written out as docs/formats.md words it.

use fearless_simd::dispatch;
use proptest::prelude::*;
use twenty48_boards::{
    Cells, Classic, Grid, VectorBoard,
    testing::{boards_up_to, seeded},
};
use twenty48_game::{Board, Direction, Size, Spawn};
use twenty48_network::{
    Baseline, Cache, Candidates, Indexer, Labels, Layout, Network, Patterns, Rated, Rater, Shape, file::Draft,
};

use crate::common::{levels, tdl_file, tdl_weight};

/// The eight rotations and reflections.
fn views(board: &Board) -> Vec<Vec<u8>> {
    let turned = |ranks: &Vec<u8>| Some((0..16).map(|cell| ranks[12 - 4 * (cell % 4) + cell / 4]).collect());
    let mirrored = (0..16).map(|cell| board.ranks()[cell ^ 3]).collect();
    [board.ranks().to_vec(), mirrored]
        .into_iter()
        .flat_map(|start| std::iter::successors(Some(start), turned).take(4))
        .collect()
}

fn shape(patterns: &str, labels: Labels, stages: &str) -> Shape {
    Shape {
        size: Default::default(),
        patterns: patterns.parse().unwrap(),
        labels,
        stages: stages.parse().unwrap(),
    }
}

fn indices(shape: &Shape, board: &str) -> Vec<u32> {
    let (indexer, cells) = (Indexer::new(shape), Cells::of(&board.parse().unwrap()).unwrap());
    let mut indices = vec![0; indexer.lookups()];
    dispatch!(levels()[0], simd => indexer.index(simd, &cells, &mut indices));
    indices
}

#[test]
fn ordered_labels_see_only_the_order_of_large_tiles() {
    let [ordered, exact] = [Labels::Ordered, Labels::Exact].map(|labels| shape("4x6", labels, "none"));
    let same = |shape, a, b| indices(shape, a) == indices(shape, b);
    assert!(same(&ordered, "a998 7654 0000 0001", "fbb9 7654 0000 0001"));
    assert!(!same(&exact, "a998 7654 0000 0001", "fbb9 7654 0000 0001"));
    for other in ["9aa8 7654 0000 0001", "ba98 7654 0000 0001", "a998 6654 0000 0001"] {
        assert!(!same(&ordered, "a998 7654 0000 0001", other), "{other}");
    }
}

#[test]
fn anchored_labels_also_see_which_tile_is_a_256() {
    let anchored = shape("4x6", Labels::Anchored, "none");
    let same = |a, b| indices(&anchored, a) == indices(&anchored, b);
    assert!(same("a998 7654 0000 0001", "fbb8 7654 0000 0001"));
    assert!(!same("a998 7654 0000 0001", "fbb9 7654 0000 0001"));
}

/// The worked example of docs/formats.md.
#[test]
fn an_index_has_the_low_bits_of_every_digit_at_the_bottom() {
    let found = indices(&shape("012345", Labels::Exact, "none"), "edc1 ba91 8761 1110");
    assert_eq!(found[0], 0xbb38d6);
}

#[test]
fn a_stage_starts_when_its_tiles_are_made() {
    let staged = shape("0123", Labels::Ordered, "16384,24576");
    let stage = |board| indices(&staged, board)[0] >> 16;
    let boards =
        ["ddcc000000000000", "e000000000000000", "ecc0000000000000", "ed00000000000000", "g000000000000000"];
    assert_eq!(boards.map(stage), [0, 1, 1, 2, 2]);
}

#[test]
fn downgrading_halves_the_tiles_above_the_largest_gap() {
    let downgraded = |board: &str, top| Cells::of(&board.parse().unwrap()).unwrap().downgraded(top);
    assert_eq!(downgraded("fec8 3210 0000 0000", 14), downgraded("edc8 3210 0000 0000", 15));
    assert_eq!(downgraded("hgf8 3210 0000 0000", 15), downgraded("fed8 3210 0000 0000", 15));
}

#[test]
fn a_network_adds_up_every_pattern_in_every_view() {
    let patterns = ["01234", "569a", "7b", "fb73a"];
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, tdl_file(&patterns.map(|name| (name, name.len(), 4)))).unwrap();
    let network = Network::recognise(twenty48_network::file::map(file.path()).unwrap(), None).unwrap();
    let rearranged = network.rearranged().unwrap();
    assert_eq!(rearranged.checksum(), network.checksum());
    let ways = levels().into_iter().flat_map(|level| [&network, &rearranged].map(|network| (level, network)));
    let ways: Vec<_> = ways.map(|(level, network)| (level, network, Cache::default())).collect();
    proptest!(seeded(), |(board in boards_up_to(15))| {
        let mut expected = 0.0;
        for view in views(&board) {
            for pattern in patterns {
                let digit = |cell: char| usize::from(view[cell.to_digit(16).unwrap() as usize]);
                expected += tdl_weight(pattern, pattern.chars().rev().fold(0, |index, cell| index * 16 + digit(cell)));
            }
        }
        let cells = Cells::of(&board).unwrap();
        for (level, network, cache) in &ways {
            let found = Rater::new(network, cache, *level, &cells).values(&[cells; 4], [true, false, true, false], 0);
            prop_assert_eq!(found, [expected, f32::NEG_INFINITY, expected, f32::NEG_INFINITY]);

            let (slides, legal) = dispatch!(*level, simd => cells.slides(simd));
            let values = Rater::new(network, cache, *level, &cells).values(&slides, legal, 0);
            let moves = Direction::ALL.into_iter().rev().filter(|&direction| legal[direction as usize]);
            let mut candidates = Candidates::default();
            candidates.begin(network, *level, cells);
            let best = moves.max_by(|&a, &b| values[a as usize].total_cmp(&values[b as usize]));
            prop_assert_eq!(candidates.best(network, [true; 4]), best);
        }
    });
}

#[test]
fn the_paired_layout_holds_each_stored_weight_once_and_where_its_indexer_looks() {
    let shape = shape("01234,7b,0123,c840d,45689", Labels::Anchored, "2048");
    let paired = Layout::paired(&shape);
    let places = Layout::stored(&shape).places_in(&paired);
    let block = |(start, offsets): (usize, &[u32])| {
        Vec::from_iter(offsets.iter().map(|offset| start as u32 + offset))
    };
    let places: Vec<_> = places.blocks(2).flat_map(block).collect();
    let mut sorted = places.clone();
    sorted.sort_unstable();
    assert!(sorted.into_iter().eq(0..shape.weights() as u32));

    let indexers = [Indexer::new(&shape), Indexer::with_layout(&shape, &paired)];
    let indices = |board: &Board| {
        indexers.each_ref().map(|indexer| {
            let mut indices = [0; 40];
            dispatch!(levels()[0], simd => indexer.index(simd, &Cells::of(board).unwrap(), &mut indices));
            indices
        })
    };
    proptest!(seeded(), |(board in boards_up_to(15))| {
        let [stored, paired] = indices(&board);
        prop_assert_eq!(stored.map(|index| places[index as usize]), paired);
    });

    // The first and the fourth pattern differ in one cell, once one of them is turned.
    let [_, paired] = indices(&"4651 2713 1230 2105".parse().unwrap());
    for first in &paired[..8] {
        assert!(paired[24..32].iter().any(|fourth| first / 16 == fourth / 16), "{paired:?}");
    }
}

#[test]
fn the_batched_last_ply_is_the_mean_of_the_best_slides() {
    let shape = shape("01245,0123", Labels::Ordered, "2048");
    let weights: Vec<_> = (0..shape.weights()).map(|index| (index * 7919 % 2001) as i16 - 1000).collect();
    let baseline =
        Baseline::new(&(0..257).map(|point| 9000.0 - 10.0 * point as f32).collect::<Vec<_>>()).unwrap();
    let (odds, recipe) = Default::default();
    let draft =
        Draft { shape, odds, recipe, baseline, base: 0.2, step: 1e-4, weights, book: Default::default() };
    let (network, indexer) =
        (Network::from_bytes(Box::new(draft.to_whole_file())).unwrap(), Indexer::new(&draft.shape));
    let (cache, tiles) = (Cache::default(), [(1, 0.7), (3, 0.3)]);
    proptest!(ProptestConfig { cases: 500, ..seeded() }, |(board in boards_up_to(16))| {
        let (cells, empties) = (Cells::of(&board).unwrap(), board.empty_cells().count() as f32);
        let value = |afterstate: Board| {
            let mut indices = [0; 16];
            dispatch!(levels()[0], simd => indexer.index(simd, &Cells::of(&afterstate).unwrap(), &mut indices));
            let sum: i32 = indices.iter().map(|&index| i32::from(draft.weights[index as usize])).sum();
            let relative = 0.2 + 1e-4 * sum as f32;
            let relative = if relative < 0.02 { 0.0004 / (0.04 - relative) } else { relative };
            (afterstate.tile_sum() - board.tile_sum()) as f32 + relative * draft.baseline.at(afterstate.tile_sum() as u32)
        };
        let mut expected = 0.0;
        for (cell, (rank, chance)) in board.empty_cells().flat_map(|cell| tiles.map(|tile| (cell, tile))) {
            let spawned = board.with_spawn(Spawn { cell, rank }).unwrap();
            expected += chance / empties * spawned.legal_moves().map(|(_, afterstate)| value(afterstate.board)).fold(f32::from(1u8 << rank), f32::max);
        }
        for level in levels().into_iter().filter(|_| empties > 0.0) {
            let rater = Rater::new(&network, &cache, level, &cells);
            let (found, _) = rater.after_spawn(&Classic, &cells, tiles.into_iter(), board.tile_sum() as u32);
            prop_assert!((found - expected).abs() < 0.05, "{found} against {expected}");
        }
    });
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn slides_are_those_of_the_plain_board(board in prop_oneof![boards_up_to(4), boards_up_to(17), boards_up_to(42)]) {
        let cells = Cells::of(&board).unwrap();
        for level in levels() {
            let (slides, legal) = dispatch!(level, simd => cells.slides(simd));
            for (index, direction) in Direction::ALL.into_iter().enumerate() {
                let found = legal[index].then(|| (slides[index], slides[index].points_made() - cells.points_made()));
                prop_assert_eq!(found, board.slide(direction).map(|afterstate| (Cells::of(&afterstate.board).unwrap(), afterstate.gained)));
            }
        }
        prop_assert!((0..16).filter(|cell| cells.empty_bytes() >> (8 * cell) & 0xff != 0).eq(board.empty_cells()));
    }

    #[test]
    fn a_downgraded_board_has_the_same_moves(board in prop_oneof![boards_up_to(17), boards_up_to(42)]) {
        let cells = Cells::of(&board).unwrap();
        let legal = |cells: Cells| dispatch!(levels()[0], simd => cells.slides(simd)).1;
        prop_assert_eq!(legal(cells.downgraded(14)), legal(cells));
        prop_assert!(cells.downgraded(14).0.iter().all(|&rank| rank <= 16));
    }
}

#[test]
fn other_sizes_have_the_indices_of_each_view() {
    // A rectangle has four views, and each is read twice.
    for (size, pattern, cells) in [("3x4", "014b", [0, 1, 4, 11]), ("5x5", "06jo", [0, 6, 19, 24])] {
        let size: Size = size.parse().unwrap();
        let (rows, columns) = (size.rows(), size.columns());
        let patterns = Patterns::read(pattern, size).unwrap();
        let indexer = Indexer::new(&Shape { size, patterns, ..shape("0123", Labels::Exact, "none") });
        let classic = shape("0123", Labels::Exact, "none");
        proptest!(seeded(), |(ranks in prop::collection::vec(0..16_u32, size.cells()))| {
            let index_of = |view: usize| {
                let digit = |cell: usize| {
                    let (row, column) = (cell / columns, cell % columns);
                    let row = if view & 1 == 0 { row } else { rows - 1 - row };
                    let column = if view & 2 == 0 { column } else { columns - 1 - column };
                    ranks[if view & 4 != 0 && rows == columns { column * columns + row } else { row * columns + column }]
                };
                let row: String = cells.map(|cell| format!("{:x}", digit(cell))).concat();
                indices(&classic, &format!("{row} 0000 0000 0001"))[0]
            };
            let mut expected: Vec<_> = (0..8).map(index_of).collect();
            expected.sort_unstable();
            let grid = Grid::of(&Vec::from_iter(ranks.iter().map(|&rank| rank as u8)));
            for level in levels() {
                let mut found = vec![0; 8];
                dispatch!(level, simd => grid.index(simd, &indexer, &mut found));
                found.sort_unstable();
                prop_assert_eq!(&found, &expected);
            }
        });
    }
}
