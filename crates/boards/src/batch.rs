//! Many boards at once, as arrays of ranks, for those who train their own AI. A step takes a vector kernel on up to 32
//! cells, and afterstates take one on 4×4. The rest is left to the plain board.

use fearless_simd::{Level, dispatch, prelude::*};
use rand_xoshiro::{
    SplitMix64,
    rand_core::{Rng, SeedableRng},
};
use twenty48_game::{Board, BoardError, Direction, Game, Rules, Seed, Size};

use crate::{Cells, Classic, Field, Geometry, Spawner, VectorBoard};

/// Sixteen such tiles are still a board that [`Board::from_ranks`] accepts.
const MAX_UNCHECKED_RANK: u8 = Board::MAX_RANK - 4;

/// Four entries for each board, in the order of [`Direction::ALL`]. An illegal move leaves its board as it is.
pub struct Afterstates<'a> {
    pub ranks: &'a mut [u8],
    pub rewards: &'a mut [i64],
    pub legal: &'a mut [bool],
}

impl Afterstates<'_> {
    /// Fills in the afterstates of `boards`. An error gives the index of the first board that is not valid.
    pub fn fill(&mut self, level: Level, size: Size, boards: &[u8]) -> Result<(), (usize, BoardError)> {
        let results = self.ranks.chunks_exact_mut(4 * size.cells()).zip(self.rewards.as_chunks_mut().0);
        let rows = boards.chunks_exact(size.cells()).zip(results.zip(self.legal.as_chunks_mut().0));
        dispatch!(level, simd => {
            for (index, (ranks, ((after, rewards), legal))) in rows.enumerate() {
                if let (Size::CLASSIC, Ok(cells)) = (size, ranks.try_into().map(Cells))
                    && cells.vector(simd).simd_gt(MAX_UNCHECKED_RANK).to_bitmask() == 0
                {
                    let (slides, before);
                    ((slides, *legal), before) = (cells.slides(simd), cells.points_made());
                    after.copy_from_slice(slides.map(|afterstate| afterstate.0).as_flattened());
                    *rewards = slides.map(|afterstate| (afterstate.points_made() - before) as i64);
                    continue;
                }
                let board = Board::from_ranks(size, ranks).map_err(|error| (index, error))?;
                let slides = Direction::ALL.map(|direction| board.slide(direction));
                for (after, afterstate) in after.chunks_exact_mut(size.cells()).zip(&slides) {
                    after.copy_from_slice(afterstate.as_ref().map_or(ranks, |afterstate| afterstate.board.ranks()));
                }
                *rewards = slides.map(|afterstate| afterstate.map_or(0, |afterstate| afterstate.gained as i64));
                *legal = slides.map(|afterstate| afterstate.is_some());
            }
            Ok(())
        })
    }
}

#[derive(Clone, Copy, Default)]
struct Standing {
    seed: Seed,
    score: u64,
    moves: u64,
}

/// Games that move in step. Each goes exactly as the [`Game`] of its seed.
pub struct Batch {
    rules: Rules,
    level: Level,
    spawner: Spawner,
    geometry: Option<Geometry>,
    standings: Vec<Standing>,
    ranks: Vec<u8>,
    legal: Vec<[bool; 4]>,
}

impl Batch {
    pub fn new(rules: Rules, level: Level, games: impl ExactSizeIterator<Item = Game>) -> Self {
        let count = games.len();
        let mut batch = Self {
            rules,
            level,
            spawner: Spawner::new(rules.odds()),
            geometry: Geometry::new(rules.size()),
            standings: vec![Standing::default(); count],
            ranks: vec![0; count * rules.size().cells()],
            legal: vec![[false; 4]; count],
        };
        games.enumerate().for_each(|(index, game)| batch.put(index, &game));
        batch
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Board after board.
    pub fn ranks(&self) -> &[u8] {
        &self.ranks
    }

    pub fn legal(&self) -> &[[bool; 4]] {
        &self.legal
    }

    pub fn scores(&self) -> impl ExactSizeIterator<Item = u64> {
        self.standings.iter().map(|standing| standing.score)
    }

    pub fn game(&self, index: usize) -> Game {
        let (size, Standing { seed, score, moves }) = (self.rules.size(), self.standings[index]);
        let board = Board::from_ranks(size, &self.ranks[index * size.cells()..][..size.cells()]);
        Game::resume(self.rules, seed, board.expect("play made it"), score, moves).expect("play made it")
    }

    /// Starts a new game. Without a seed it hashes the last one, since adding 1 would repeat the next game in the batch.
    pub fn restart(&mut self, index: usize, seed: Option<Seed>) {
        let next = || SplitMix64::seed_from_u64(self.standings[index].seed.get()).next_u64() & Seed::MAX;
        let seed = seed.unwrap_or_else(|| Seed::new(next()).expect("it is masked to fit"));
        self.put(index, &Game::new(self.rules, seed));
    }

    /// Makes a move in each game, and gives its points. An illegal move changes nothing, and `None` is no move.
    pub fn step(&mut self, directions: &[Option<Direction>], rewards: &mut [f64]) {
        if self.rules.size() == Size::CLASSIC {
            return dispatch!(self.level, simd => self.step_in(simd, &Classic, directions, rewards));
        }
        if let Some(geometry) = self.geometry.clone() {
            return dispatch!(self.level, simd => self.step_in(simd, &geometry, directions, rewards));
        }
        for (index, (direction, reward)) in directions.iter().zip(rewards).enumerate() {
            let mut game = self.game(index);
            direction.and_then(|direction| game.play(direction));
            *reward = (game.score() - self.standings[index].score) as f64;
            self.put(index, &game);
        }
    }

    #[inline(always)]
    fn step_in<S: Simd, F: Field>(
        &mut self,
        simd: S,
        field: &F,
        directions: &[Option<Direction>],
        rewards: &mut [f64],
    ) {
        let cells = field.size().cells();
        let games = self.ranks.chunks_exact_mut(cells).zip(&mut self.legal).zip(&mut self.standings);
        for (((ranks, legal), standing), (direction, reward)) in games.zip(directions.iter().zip(rewards)) {
            *reward = 0.0;
            let Some(direction) =
                direction.map(|direction| direction as usize).filter(|&direction| legal[direction])
            else {
                continue;
            };
            let mut before = F::Board::default();
            before.ranks_mut()[..cells].copy_from_slice(ranks);
            let afterstate = field.slide(simd, &before, direction);
            let (after, _) =
                self.spawner.spawn(simd, field, &afterstate, standing.seed.draw_after(standing.moves));
            let gained = afterstate.points_made() - before.points_made();
            ranks.copy_from_slice(&after.ranks()[..cells]);
            (*legal, *reward) = (field.slides(simd, &after).1, gained as f64);
            standing.score += gained;
            standing.moves += 1;
        }
    }

    pub fn put(&mut self, index: usize, game: &Game) {
        let board = game.board();
        self.ranks[index * board.ranks().len()..][..board.ranks().len()].copy_from_slice(board.ranks());
        self.legal[index] = Direction::ALL.map(|direction| board.slide(direction).is_some());
        self.standings[index] = Standing { seed: game.seed(), score: game.score(), moves: game.moves() };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::InstructionSet;

    #[test]
    fn a_batch_goes_as_the_plain_games_do_on_every_instruction_set() {
        for (size, odds, large) in [
            ("4", "2:90,4:10", "ffgg 0012 3000 0000"),
            ("4", "2:50,8:30,64:20", "17592186044416 17592186044416 0 0/0 0 0 0/0 0 0 0/0 0 0 2"),
            ("3", "2:90,4:10", "112 000 003"),
            ("5", "2:80,4:20", "hh111 00000 00000 00000 10000"),
            ("6", "2:90,4:10", "hh1110 000000 000000 000000 100000 000000"),
            ("2x8", "2:90,4:10", "65536 65536 0 0 0 0 0 0/0 0 0 0 0 0 0 2"),
        ] {
            let rules = Rules::new(size.parse().unwrap(), odds.parse().unwrap());
            for set in InstructionSet::available() {
                let mut games: Vec<_> =
                    (0..20).map(|seed| Game::new(rules, Seed::new(seed).unwrap())).collect();
                games[0] = Game::resume(rules, Seed::default(), large.parse().unwrap(), 0, 0).unwrap();
                let mut batch = Batch::new(rules, set.level(), games.iter().copied());
                let (mut random, mut rewards) = (SplitMix64::seed_from_u64(1), [0.0; 20]);
                for _ in 0..400 {
                    check_afterstates(&batch, &games, set.level());
                    let directions =
                        [(); 20].map(|()| Direction::ALL.get(random.next_u32() as usize % 5).copied());
                    batch.step(&directions, &mut rewards);
                    for (index, game) in games.iter_mut().enumerate() {
                        let before = game.score();
                        directions[index].and_then(|direction| game.play(direction));
                        assert_eq!(
                            (batch.game(index), rewards[index]),
                            (*game, (game.score() - before) as f64)
                        );
                    }
                }
                // Random play lasts longer than this on a larger board.
                assert!(rules.size().cells() > 16 || games.iter().any(|game| game.board().is_dead()));
            }
        }
    }

    fn check_afterstates(batch: &Batch, games: &[Game], level: Level) {
        let cells = batch.rules().size().cells();
        let (mut ranks, mut rewards, mut legal) = (vec![0; 80 * cells], [0; 80], [false; 80]);
        let mut afterstates = Afterstates { ranks: &mut ranks, rewards: &mut rewards, legal: &mut legal };
        afterstates.fill(level, batch.rules().size(), batch.ranks()).unwrap();
        assert_eq!(batch.legal().as_flattened(), legal);
        for index in 0..80 {
            let board = games[index / 4].board();
            let afterstate = board.slide(Direction::ALL[index % 4]);
            let (after, gained) =
                afterstate.map_or((*board, 0), |afterstate| (afterstate.board, afterstate.gained as i64));
            assert_eq!(
                (&ranks[cells * index..][..cells], rewards[index], legal[index]),
                (after.ranks(), gained, afterstate.is_some())
            );
        }
    }
}
