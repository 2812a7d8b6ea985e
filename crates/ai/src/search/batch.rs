//! The same search, for an evaluator that wants many boards at once, as one on a GPU does.
//!
//! It takes many boards forward together, a move and a spawn at a time. No move is pruned, since that would need one
//! value before the next board could be chosen. Boards are rows of ranks.

use fearless_simd::Level;
use foldhash::{HashMap, HashMapExt};
use twenty48_boards::batch::Afterstates;
use twenty48_game::{BoardError, Rules};

use super::NewTile;

pub struct BatchSearch {
    pub rules: Rules,
    pub level: Level,
    /// As a player's: 1 rates each move's result, with no spawn.
    pub depth: u8,
    /// The most afterstates that are rated at once, from 4. It bounds the memory too.
    pub batch: usize,
    /// Whether the points of the moves on the way are added to an afterstate's value.
    pub adds_rewards: bool,
    /// The value of a board with no move.
    pub lost: f64,
}

/// Gives one value for each of some afterstates.
type Rate<'a, E> = &'a mut dyn FnMut(Vec<u8>) -> Result<Vec<f64>, E>;

/// Boards with the player to move.
#[derive(Default)]
struct Boards {
    ranks: Vec<u8>,
    depths: Vec<u8>,
    /// For each, the afterstate that it came from, and the chance of its new tile.
    origins: Vec<(usize, f64)>,
}

impl BatchSearch {
    /// Each move's value on each board, or minus infinity where it is illegal.
    pub fn values<E: From<BoardError>>(&self, boards: &[u8], rate: Rate<E>) -> Result<Vec<[f64; 4]>, E> {
        let (cells, mut values) = (self.rules.size().cells(), Vec::new());
        for boards in boards.chunks(self.batch / 4 * cells) {
            let depths = vec![self.depth - 1; boards.len() / cells];
            values.extend(self.moves(boards, &depths, NewTile::rest_as_first, rate)?);
        }
        Ok(values)
    }

    fn moves<E: From<BoardError>>(
        &self,
        boards: &[u8],
        depths: &[u8],
        rest: fn(&NewTile, u8, usize) -> u8,
        rate: Rate<E>,
    ) -> Result<Vec<[f64; 4]>, E> {
        let (size, count) = (self.rules.size(), 4 * depths.len());
        let (mut ranks, mut rewards, mut legal) =
            (vec![0; 4 * boards.len()], vec![0; count], vec![false; count]);
        let mut slid = Afterstates { ranks: &mut ranks, rewards: &mut rewards, legal: &mut legal };
        slid.fill(self.level, size, boards).map_err(|(_, cause)| cause)?;

        // Many lines meet, and rating a board costs far more than finding that they have.
        let (mut distinct, mut known) = (Vec::with_capacity(count), HashMap::with_capacity(count / 2));
        let mut places = vec![0; count];
        for (index, afterstate) in
            ranks.chunks_exact(size.cells()).enumerate().filter(|&(index, _)| legal[index])
        {
            let node = (afterstate, depths[index / 4]);
            places[index] = *known.entry(node).or_insert_with(|| {
                distinct.push(node);
                distinct.len() - 1
            });
        }
        let values = self.afterstates(&distinct, rest, rate)?;
        let value = |index: usize| match legal[index] {
            true => values[places[index]] + if self.adds_rewards { rewards[index] as f64 } else { 0.0 },
            false => f64::NEG_INFINITY,
        };
        Ok((0..depths.len()).map(|board| std::array::from_fn(|way| value(4 * board + way))).collect())
    }

    /// The value of each afterstate, with the depth that it has left.
    fn afterstates<E: From<BoardError>>(
        &self,
        afterstates: &[(&[u8], u8)],
        rest: fn(&NewTile, u8, usize) -> u8,
        rate: Rate<E>,
    ) -> Result<Vec<f64>, E> {
        let (mut values, tiles) = (vec![0.0; afterstates.len()], NewTile::list(self.rules.odds()));
        let (mut leaves, mut leaf_places, mut next) = (Vec::new(), Vec::new(), Boards::default());
        for (place, &(ranks, depth)) in afterstates.iter().enumerate() {
            if depth == 0 {
                leaves.extend_from_slice(ranks);
                leaf_places.push(place);
                continue;
            }
            let empty_cells = || (0..ranks.len()).filter(|&cell| ranks[cell] == 0);
            let count = empty_cells().count();
            for (cell, tile) in empty_cells().flat_map(|cell| tiles.iter().map(move |tile| (cell, tile))) {
                let start = next.ranks.len();
                next.ranks.extend_from_slice(ranks);
                next.ranks[start + cell] = tile.rank;
                next.depths.push(rest(tile, depth, count));
                next.origins.push((place, f64::from(tile.chance) / count as f64));
                if next.depths.len() == self.batch / 4 {
                    self.add_up(std::mem::take(&mut next), &mut values, rate)?;
                }
            }
        }
        if !next.depths.is_empty() {
            self.add_up(next, &mut values, rate)?;
        }
        if !leaves.is_empty() {
            leaf_places.into_iter().zip(rate(leaves)?).for_each(|(place, value)| values[place] = value);
        }
        Ok(values)
    }

    /// Adds each board's best value, times its chance, to that of the afterstate that it came from.
    fn add_up<E: From<BoardError>>(
        &self,
        boards: Boards,
        values: &mut [f64],
        rate: Rate<E>,
    ) -> Result<(), E> {
        let moves = self.moves(&boards.ranks, &boards.depths, NewTile::rest, rate)?;
        for ((place, chance), moves) in boards.origins.into_iter().zip(moves) {
            let best = moves.into_iter().fold(f64::NEG_INFINITY, f64::max);
            values[place] += chance * if best == f64::NEG_INFINITY { self.lost } else { best };
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use twenty48_boards::Cells;
    use twenty48_game::{Board, Direction, Game, Seed};
    use twenty48_neural::Rater;

    use super::*;
    use crate::{
        InstructionSet, Machine, Turn, Weights,
        search::{Bounds, Evaluator, Searcher},
    };

    /// Our network on the plain board, with no move pruned.
    struct Unpruned(std::sync::Mutex<Rater>);

    impl Evaluator for Unpruned {
        type Board = Board;
        const LOOKS_AHEAD_TO_PREVIEW: bool = false;

        fn key(board: &Board) -> u64 {
            Cells::of(board).unwrap().key()
        }
        fn empty_cells(board: &Board) -> (usize, impl Iterator<Item = usize>) {
            (board.empty_cells().count(), board.empty_cells())
        }
        fn with_tile(board: &Board, cell: usize, rank: u8) -> Board {
            board.with_spawn(twenty48_game::Spawn { cell, rank }).unwrap()
        }
        fn slides(&self, board: &Board) -> [Option<Board>; 4] {
            Direction::ALL.map(|direction| Some(board.slide(direction)?.board))
        }
        fn value(&self, afterstate: &Board) -> f32 {
            1.0 - self
                .0
                .lock()
                .unwrap()
                .rate(&[Cells::of(afterstate).unwrap(); 4], [true, false, false, false])[0]
                .near
        }
        fn bounds(&self) -> Bounds {
            Bounds { mess: 0.0, lost: 0.0, margin: f32::INFINITY }
        }
        fn lost(&self, _: &Board, _: u8) -> f32 {
            0.0
        }
    }

    #[test]
    fn it_gives_the_values_of_the_built_in_search_whatever_the_batch() {
        let (rules, machine) = (Rules::default(), Machine::native(1, InstructionSet::fastest()).unwrap());
        let (level, Some(Weights::Neural(net))) =
            (machine.instructions.level(), Weights::embedded_for(rules.size()))
        else {
            panic!("the default network is neural");
        };
        let network = Unpruned(Rater::new(net, level, 16).into());
        let mut game =
            Game::resume(rules, Seed::default(), "edc4ba9300220000".parse().unwrap(), 0, 0).unwrap();
        // Careless play soon crowds the board, and loses.
        let boards = Vec::from_iter(Direction::ALL.iter().cycle().take(200).filter_map(|&way| {
            let before = *game.board();
            game.play(way).map(|_| before)
        }));
        assert!(game.board().is_dead() && boards.len() > 20);
        let ranks = Vec::from_iter(boards.iter().flat_map(|board| board.ranks().iter().copied()));
        for (depth, batch) in [(1, 4), (2, 4), (3, 100), (5, 65_536)] {
            let mut rate = |leaves: Vec<u8>| -> Result<_, BoardError> {
                assert!((1..=batch).contains(&(leaves.len() / 16)));
                let value = |ranks| Ok(network.value(&Board::from_ranks(rules.size(), ranks)?).into());
                leaves.chunks(16).map(value).collect()
            };
            let search = BatchSearch { rules, level, depth, batch, adds_rewards: false, lost: 0.0 };
            for (board, values) in boards.iter().zip(search.values(&ranks, &mut rate).unwrap()) {
                let mut searcher = Searcher::new(rules.odds(), &machine);
                searcher.forget();
                let expected = searcher.run(&network, board, depth.into(), &Turn::new(board, 0)).unwrap();
                for (way, value) in Direction::ALL.into_iter().zip(values) {
                    let expected = expected.value_of(way).unwrap_or(f64::NEG_INFINITY);
                    assert!(value == expected || (value - expected).abs() < 1e-5, "{board} {way} at {depth}");
                }
            }
        }
    }
}
