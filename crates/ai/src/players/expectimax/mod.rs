//! Heuristic search.

mod heuristic;
mod plain;
mod tables;

use twenty48_boards::{Packed, Symmetry};
use twenty48_game::{Board, Rules, Size, tile_value};

use self::{
    heuristic::Heuristic,
    plain::PlainEvaluator,
    tables::{TableEvaluator, Tables},
};
use crate::{
    Decision, Machine, Needs, Player, PlayerKind, Scale, Setting, Settings, Sizes, Turn, search::Searcher,
};

const MAX_DEPTH: u32 = 30;

const fn term(name: &'static str, help: &'static str, default: fn(Size) -> Option<f64>) -> Setting {
    Setting { is_for_tuning: true, ..Setting::weight(name, help, default) }
}

const fn growth(name: &'static str, help: &'static str, default: fn(Size) -> Option<f64>) -> Setting {
    Setting { min: 1.0, max: 3.0, ..term(name, help, default) }
}

pub(super) const KIND: PlayerKind = PlayerKind {
    name: "expectimax",
    title: "Expectimax",
    summary: "Searches several moves ahead, over every likely new tile",
    sizes: Sizes::Any,
    scale: Scale::Safety,
    settings: &[
        Setting::count("depth", "The most moves looked ahead; unlikely lines get fewer", MAX_DEPTH, |size| {
            Some(match size.cells() {
                _ if size == Size::CLASSIC => 11.0,
                0..=12 => 6.0,
                13..=25 => 4.0,
                _ => 2.0,
            })
        }),
        term("wall", "A tile's worth at the start of a line, against 1 in its middle", |_| Some(1.0)),
        term("far", "A tile's worth at the end of a line", |_| Some(0.6)),
        term("space", "Reward for an empty cell", |_| Some(15.0)),
        term("pair", "Reward for two tiles that can merge", |_| Some(120.0)),
        term("pair-stake", "Further reward for such a pair, times a tile's stake", |_| Some(11.0)),
        term("inversion", "Penalty for a tile behind a smaller one, times its stake", |_| Some(4.6)),
        term("disorder", "Further penalty, times the difference in their stakes", |_| Some(27.0)),
        term("gap", "Penalty for each doubling missing between two neighbours", |_| Some(0.36)),
        Setting::weight(
            "mess",
            "The most that a board in play is penalised, times the sum of the tiles",
            |_| Some(10.0),
        ),
        term("loss", "Further penalty for losing; more in the opening", |_| Some(80_000.0)),
        term("margin", "How far behind the best a move may look and still be searched", |_| Some(500.0)),
        growth("worth-growth", "A tile of rank r is worth r times this to the power r", |_| Some(2.32)),
        growth("stake-growth", "Its stake is r times this to the power r", |_| Some(1.73)),
    ],
    budget: Some("depth"),
    needs: Needs::Nothing,
    build: |recipe, machine, _| Ok(Box::new(Expectimax::new(recipe.rules, &recipe.settings, machine))),
};

struct Expectimax {
    heuristic: Heuristic,
    tables: Option<Tables>,
    largest_spawn: u64,
    searcher: Searcher,
    depth: u32,
}

impl Expectimax {
    fn new(rules: Rules, settings: &Settings, machine: &Machine) -> Self {
        let heuristic = Heuristic::new(settings);
        Self {
            tables: (rules.size() == Size::CLASSIC).then(|| Tables::new(&heuristic)),
            heuristic,
            largest_spawn: tile_value(rules.odds().max_rank()),
            searcher: Searcher::new(rules.odds(), machine),
            depth: settings.get("depth") as u32,
        }
    }

    /// The heuristic builds in the top left, and people build in any corner. So the search looks at whichever mirror
    /// image of the board has the best value.
    fn best_view(&self, board: &Board) -> (Symmetry, Board, f64) {
        let views = Symmetry::MIRRORS.into_iter().filter_map(|mirror| Some((mirror, mirror.view(board)?)));
        views
            .map(|(mirror, view)| (mirror, view, self.heuristic.board(&view)))
            .reduce(|best, next| if next.2 > best.2 { next } else { best })
            .unwrap_or_else(|| (Symmetry::default(), *board, self.heuristic.board(board)))
    }
}

impl Player for Expectimax {
    fn decide(&mut self, turn: &Turn) -> Decision {
        let (mirror, board, root_value) = self.best_view(turn.board);
        let value_of_losing = f64::from(self.heuristic.bounds(&board, 0.0).lost).min(-1.0);
        self.searcher.forget();
        turn.deepen(self.depth, MAX_DEPTH, |depth| {
            let packed = Packed::with_headroom(&board, u64::from(depth) * self.largest_spawn);
            let (found, offset) = match self.tables.as_ref().zip(packed) {
                Some((tables, packed)) => {
                    let evaluator =
                        TableEvaluator { tables, bounds: self.heuristic.bounds(&board, root_value) };
                    (self.searcher.run(&evaluator, &packed, depth, turn)?, root_value)
                }
                None => {
                    let evaluator = PlainEvaluator {
                        heuristic: &self.heuristic,
                        root_value,
                        bounds: self.heuristic.bounds(&board, 0.0),
                    };
                    (self.searcher.run(&evaluator, &board, depth, turn)?, 0.0)
                }
            };
            // Values are given against the board as it stands.
            let values =
                found.moves.iter().map(|found| (mirror.direction(found.direction), found.value - offset));
            Some(Decision { value_of_losing, ..Decision::new(values, found.simulated_moves) })
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use twenty48_boards::testing::{boards_up_to, seeded};
    use twenty48_game::Spawn;

    use super::*;
    use crate::{Choice, InstructionSet, search::Evaluator};

    #[test]
    fn the_tables_search_as_the_plain_board_does() {
        let heuristic = Heuristic::new(&Settings::resolve("", KIND.settings, Size::CLASSIC, &[]).unwrap());
        let tables = Tables::new(&heuristic);
        let boards = prop_oneof![
            boards_up_to(6),
            boards_up_to(13),
            boards_up_to(9).prop_map(|board| {
                // Two 16384s to merge, or a 32768 to carry.
                let large: &[u8] = if board.max_rank() % 2 == 0 { &[14, 14] } else { &[15, 13] };
                Board::from_ranks(Size::CLASSIC, &[large, &board.ranks()[2..]].concat()).unwrap()
            })
        ];
        proptest!(ProptestConfig { cases: 1000, ..seeded() }, |(board in boards, depth in 1..=3u32)| {
            let Some(packed) = Packed::with_headroom(&board, 32) else { return Ok(()) };
            let machine = Machine::native(1, InstructionSet::fastest()).unwrap();
            let mut searcher = Searcher::new(&"2:70,4:20,8:10".parse().unwrap(), &machine);
            // Rounding could tip a decision to prune, so nothing is pruned.
            let bounds = crate::search::Bounds { margin: f32::MAX, ..heuristic.bounds(&board, heuristic.board(&board)) };
            let turn = Turn::new(&board, 0);
            searcher.forget();
            let fast = searcher.run(&TableEvaluator { tables: &tables, bounds }, &packed, depth, &turn).unwrap();
            let oracle = PlainEvaluator { heuristic: &heuristic, root_value: 0.0, bounds };
            let plain = searcher.run(&oracle, &board, depth, &turn).unwrap();
            prop_assert_eq!(fast.moves.len(), plain.moves.len());
            // Deeper counts depend on which cache entries collide.
            prop_assert!(depth > 2 || fast.simulated_moves == plain.simulated_moves);
            let rounding = 1e-5 * board.ranks().iter().map(|&rank| heuristic.line(&[0, rank]).abs()).sum::<f64>();
            for expected in &plain.moves {
                let found = fast.moves.iter().find(|found| found.direction == expected.direction).unwrap();
                prop_assert!((found.value - expected.value).abs() <= rounding, "{found:?} against {expected:?}");
            }
        });
    }

    /// The search as docs/players.md words it, with no cache, no tasks and no fast board.
    struct Reference<'a>(PlainEvaluator<'a>);

    impl Reference<'_> {
        fn after_slide(&self, afterstate: &Board, depth: i32, least_rest: i32) -> f64 {
            let empties = afterstate.empty_cells().count() as f64;
            let spawns = afterstate.empty_cells().flat_map(|cell| [(cell, 1, 0.9, 0), (cell, 2, 0.1, 2)]);
            let value = |(cell, rank, chance, rarity)| {
                let rest: i32 = depth - (empties.log2() as i32).max(1) - rarity;
                chance / empties
                    * self
                        .to_move(&afterstate.with_spawn(Spawn { cell, rank }).unwrap(), rest.max(least_rest))
            };
            spawns.map(value).sum()
        }

        fn to_move(&self, board: &Board, depth: i32) -> f64 {
            let bounds = self.0.bounds;
            let preview = |afterstate: &Board| {
                if depth > 1 {
                    self.after_slide(afterstate, 1, 0)
                } else {
                    self.0.value(afterstate).max(bounds.mess).into()
                }
            };
            let mut moves: Vec<_> = board
                .legal_moves()
                .map(|(_, afterstate)| (preview(&afterstate.board), afterstate.board))
                .collect();
            moves.sort_by(|a, b| b.0.total_cmp(&a.0));
            moves.iter().fold(
                f64::from(bounds.lost) - 16.0 * f64::from(depth),
                |best, (preview, afterstate)| match depth {
                    0 => best.max(*preview),
                    _ if preview + if depth == 1 { bounds.margin.into() } else { 0.0 } > best => {
                        best.max(self.after_slide(afterstate, depth, 0))
                    }
                    _ => best,
                },
            )
        }
    }

    #[test]
    fn deep_values_are_those_of_a_plain_recursive_search() {
        for (board, depth) in [
            ("a876345621310020", 7),
            ("9853642131200100", 6),
            ("7654345621321211", 8),
            ("5321210010000000", 5),
        ] {
            let board: Board = board.parse().unwrap();
            // Moves that tie on the floor for a mess are pruned or not by a rounding error, so it is out of reach.
            let choice = Choice::of(KIND.name, &[("depth", depth.into()), ("mess", 200.0)]);
            let machine = Machine::native(2, InstructionSet::fastest()).unwrap();
            let recipe = choice.recipe(Rules::default(), &machine).unwrap();
            let heuristic = Heuristic::new(&recipe.settings);
            let root_value = heuristic.board(&board);
            let reference = Reference(PlainEvaluator {
                heuristic: &heuristic,
                root_value,
                bounds: heuristic.bounds(&board, 0.0),
            });
            for found in recipe.build(&machine, &|| false).unwrap().decide(&Turn::new(&board, 0)).moves {
                let expected =
                    reference.after_slide(&board.slide(found.direction).unwrap().board, depth - 1, 1);
                assert!((found.value - expected).abs() < 0.5, "{found:?} on {board}, against {expected}");
            }
        }
    }
}
