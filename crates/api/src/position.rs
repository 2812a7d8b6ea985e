//! A game as it travels between the page and the engine.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use twenty48_game::{Board, Direction, Game, Help, Rules, Seed, Size, Step, parse_tile, tile_value};

use crate::{Error, steps};

#[derive(Serialize, Deserialize, TS)]
pub(crate) struct Position {
    pub setup: Setup,
    pub state: State,
}

/// What stays the same through a game.
#[derive(Serialize, Deserialize, TS)]
pub(crate) struct Setup {
    rows: usize,
    columns: usize,
    spawn: String,
    goal: u64,
    /// A game from elsewhere has none, and goes on with the spawns of seed 0.
    pub seed: Option<u64>,
}

#[derive(Serialize, Deserialize, TS)]
pub(crate) struct State {
    /// Ranks in reading order: 0 is empty, and 1 is the tile 2.
    cells: Vec<u8>,
    score: u64,
    moves: u64,
    #[serde(skip_deserializing)]
    won: bool,
    #[serde(skip_deserializing)]
    over: bool,
}

impl Position {
    pub fn of(game: &Game) -> Self {
        let rules = game.rules();
        let setup = Setup {
            rows: rules.size().rows(),
            columns: rules.size().columns(),
            spawn: rules.odds().to_string(),
            goal: tile_value(rules.goal_rank()),
            seed: Some(game.seed().get()),
        };
        Self { setup, state: State::of(game) }
    }

    pub fn game(&self) -> Result<Game, Error> {
        let Self { setup, state } = self;
        let size = Size::new(setup.rows, setup.columns)?;
        let rules = Rules::new(size, setup.spawn.parse()?).with_goal(parse_tile(&setup.goal.to_string())?)?;
        let (seed, board) = (Seed::new(setup.seed.unwrap_or(0))?, Board::from_ranks(size, &state.cells)?);
        Ok(Game::resume(rules, seed, board, state.score, state.moves)?)
    }
}

impl State {
    fn of(game: &Game) -> Self {
        let board = game.board();
        Self {
            cells: board.ranks().into(),
            score: game.score(),
            moves: game.moves(),
            won: game.is_won(),
            over: board.is_dead(),
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize, TS)]
#[ts(rename = "Help")]
pub(crate) struct HelpFlags {
    ai: bool,
    undo: bool,
}

impl From<Help> for HelpFlags {
    fn from(Help { ai, undo }: Help) -> Self {
        Self { ai, undo }
    }
}

impl From<HelpFlags> for Help {
    fn from(HelpFlags { ai, undo }: HelpFlags) -> Self {
        Self { ai, undo }
    }
}

/// Some moves, where they led, and what happened in the last of them.
#[derive(Serialize, TS)]
pub(crate) struct Advance {
    /// Three characters a move, which only the engine reads.
    steps: String,
    state: State,
    last: Option<Motion>,
}

/// All that the page needs to animate one move.
#[derive(Serialize, TS)]
struct Motion {
    #[ts(type = "Direction")]
    direction: Direction,
    /// For each tile, the cell that it leaves and the one that it ends on. Two that end together are a merge.
    journeys: Vec<[usize; 2]>,
    spawn: usize,
    gained: u64,
}

pub(crate) fn journeys(board: &Board, direction: Direction) -> Vec<[usize; 2]> {
    board.journeys(direction).iter().map(|journey| [journey.from, journey.to]).collect()
}

/// Collects moves into an [`Advance`].
pub(crate) struct Trail {
    pub game: Game,
    steps: String,
    last: Option<(Game, Step)>,
}

impl Trail {
    pub fn new(game: Game) -> Self {
        Self { game, steps: String::new(), last: None }
    }

    /// Whether the move was legal.
    pub fn play(&mut self, direction: Direction, help: Help) -> bool {
        let before = self.game;
        let Some(step) = self.game.play(direction) else { return false };
        steps::encode(step, help, &mut self.steps);
        self.last = Some((before, step));
        true
    }

    /// The caller has these steps already, so they are not sent back.
    pub fn replay(&mut self, step: Step) -> Result<(), Error> {
        self.last = Some((self.game, step));
        let number = self.game.moves() + 1;
        self.game.replay(step).map_err(|error| Error::invalid(format!("move {number}: {error}")))
    }

    pub fn place(&mut self, step: Step, help: Help) -> Result<(), Error> {
        self.replay(step)?;
        steps::encode(step, help, &mut self.steps);
        Ok(())
    }

    pub fn finish(self) -> Advance {
        let last = self.last.map(|(before, Step { direction, spawn })| Motion {
            direction,
            journeys: journeys(before.board(), direction),
            spawn: spawn.cell,
            gained: self.game.score() - before.score(),
        });
        Advance { steps: self.steps, state: State::of(&self.game), last }
    }
}
