//! Many boards in one call. The Python half shapes the arrays.

use numpy::{PyArray1, PyArray2, PyArray3, PyArrayMethods, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;
use twenty48_boards::batch::{self, Afterstates};
use twenty48_game::{Direction, Game, Record, Seed};

use crate::{
    board::Board,
    convert::{Rules, instructions, value_error},
};

/// Below this, to hand the GIL over and get it back may take longer than the work.
const MIN_DETACHED_BOARDS: usize = 256;

/// `first` is the number of the first of these boards among all the caller's.
#[pyfunction]
pub fn fill_afterstates(
    py: Python<'_>,
    rules: &Rules,
    first: usize,
    boards: PyReadonlyArray1<u8>,
    mut ranks: PyReadwriteArray1<u8>,
    mut rewards: PyReadwriteArray1<i64>,
    mut legal: PyReadwriteArray1<bool>,
) -> PyResult<()> {
    let (level, size, boards) = (instructions()?.level(), rules.0.size(), boards.to_vec()?);
    let (ranks, rewards, legal) = (ranks.as_slice_mut()?, rewards.as_slice_mut()?, legal.as_slice_mut()?);
    let mut fill = || Afterstates { ranks, rewards, legal }.fill(level, size, &boards);
    let filled = if boards.len() < MIN_DETACHED_BOARDS * size.cells() { fill() } else { py.detach(fill) };
    filled.map_err(|(index, cause)| value_error(format!("board {}: {cause}", first + index)))
}

#[pyclass(module = "twenty48._native")]
pub struct Batch(batch::Batch);

type Observed<'py> = (Bound<'py, PyArray3<u8>>, Bound<'py, PyArray2<i8>>, Bound<'py, PyArray1<i64>>);
type Stepped<'py> = (Bound<'py, PyArray1<f64>>, Bound<'py, PyArray1<bool>>);
/// A game's seed, board, score and moves.
type Saved<B> = (u64, B, u64, u64);

#[pymethods]
impl Batch {
    #[new]
    fn new(rules: &Rules, count: usize) -> PyResult<Self> {
        let games = std::iter::repeat_n(Game::new(rules.0, Seed::default()), count);
        Ok(Self(batch::Batch::new(rules.0, instructions()?.level(), games)))
    }

    /// Starts the chosen games anew, from their `boards` if there are any; one board serves all. A negative seed stands for the one that follows
    /// from a game's last.
    fn restart(
        &mut self,
        chosen: PyReadonlyArray1<bool>,
        seeds: PyReadonlyArray1<i64>,
        boards: Vec<PyRef<Board>>,
    ) -> PyResult<()> {
        let rules = self.0.rules();
        let start = |board: &Board, seed| Game::resume(rules, seed, board.0, 0, 0).map_err(value_error);
        for board in &boards {
            // A record's limits keep every later tile and score in range.
            Record::new(start(board, Seed::default())?).map_err(value_error)?;
            if board.0.is_dead() {
                return Err(value_error(format!("no move is legal on {}", board.0)));
            }
        }
        let mut boards = boards.iter().cycle();
        for (index, (&is_chosen, &seed)) in chosen.as_slice()?.iter().zip(seeds.as_slice()?).enumerate() {
            if is_chosen {
                let seed = u64::try_from(seed).ok().map(Seed::new).transpose().map_err(value_error)?;
                self.0.restart(index, seed);
                if let Some(board) = boards.next() {
                    self.0.put(index, &start(board, self.0.game(index).seed())?);
                }
            }
        }
        Ok(())
    }

    /// Gives the rewards, and which games are over. Those in `restarting` start anew instead of moving.
    fn step<'py>(
        &mut self,
        actions: PyReadonlyArray1<'py, i64>,
        restarting: PyReadonlyArray1<bool>,
    ) -> PyResult<Stepped<'py>> {
        let (py, actions, restarting) = (actions.py(), actions.as_slice()?, restarting.to_vec()?);
        if let Some(index) = actions.iter().position(|action| !(0..4).contains(action)) {
            let action = actions[index];
            return Err(value_error(format!(
                "{action} is not an action (game {index}): give 0 to 3 for up, right, down and left"
            )));
        }
        let direction =
            |(&action, &restarts): (&i64, &bool)| (!restarts).then_some(Direction::ALL[action as usize % 4]);
        let directions: Vec<_> = actions.iter().zip(&restarting).map(direction).collect();
        let mut rewards = vec![0.0; directions.len()];
        let mut step = || {
            self.0.step(&directions, &mut rewards);
            (0..restarting.len())
                .filter(|&index| restarting[index])
                .for_each(|index| self.0.restart(index, None));
        };
        if directions.len() < MIN_DETACHED_BOARDS {
            step()
        } else {
            py.detach(step)
        }
        let over = self.0.legal().iter().map(|&legal| legal == [false; 4]);
        Ok((PyArray1::from_vec(py, rewards), PyArray1::from_iter(py, over)))
    }

    /// New arrays of the ranks, the legal moves and the scores.
    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Observed<'py>> {
        let (count, size) = (self.0.legal().len(), self.0.rules().size());
        let masks = self.0.legal().as_flattened().iter().map(|&is_legal| i8::from(is_legal));
        Ok((
            PyArray1::from_slice(py, self.0.ranks()).reshape((count, size.rows(), size.columns()))?,
            PyArray1::from_iter(py, masks).reshape((count, 4))?,
            PyArray1::from_iter(py, self.0.scores().map(|score| score as i64)),
        ))
    }

    fn seed(&self, index: usize) -> Option<u64> {
        (index < self.0.legal().len()).then(|| self.0.game(index).seed().get())
    }

    fn __getnewargs__(&self) -> (Rules, usize) {
        (Rules(self.0.rules()), 0)
    }

    fn __getstate__(&self) -> Vec<Saved<Board>> {
        let saved = |game: Game| (game.seed().get(), Board(*game.board()), game.score(), game.moves());
        (0..self.0.legal().len()).map(|index| saved(self.0.game(index))).collect()
    }

    fn __setstate__(&mut self, saved: Vec<Saved<Py<Board>>>) -> PyResult<()> {
        let rules = self.0.rules();
        let resume = |(seed, board, score, moves): Saved<Py<Board>>| {
            Game::resume(rules, Seed::new(seed).map_err(value_error)?, board.get().0, score, moves)
                .map_err(value_error)
        };
        let games = saved.into_iter().map(resume).collect::<PyResult<Vec<_>>>()?;
        self.0 = batch::Batch::new(rules, instructions()?.level(), games.into_iter());
        Ok(())
    }
}
