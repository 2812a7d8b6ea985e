use crate::{Board, Direction, Rules, Seed, Slid, Spawn, seed::STARTING_TILES, tile_value};

/// Why a position or a written move breaks the rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GameError(pub(crate) String);

/// One move and the tile that it spawned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// Where the tiles slid.
    pub direction: Direction,
    /// The tile that appeared afterwards.
    pub spawn: Spawn,
}

/// A game at one moment. It is `Copy`, so undo is a matter of keeping an older one.
///
/// The spawn after a move depends only on the seed, the move's number, the board and the odds, on every
/// platform and in every release. Taking a move back therefore cannot re-roll its tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Game {
    rules: Rules,
    seed: Seed,
    board: Board,
    score: u64,
    moves: u64,
}

/// JavaScript's largest exact integer.
const MAX_EXACT: u64 = (1 << 53) - 1;

impl Game {
    /// A new game with its two starting tiles.
    pub fn new(rules: Rules, seed: Seed) -> Self {
        let board = (0..STARTING_TILES).fold(Board::empty(rules.size()), |board, index| {
            let spawn = rules.odds().pick(&board, seed.draw(index));
            spawn.and_then(|spawn| board.with_spawn(spawn)).expect("every board has room for two tiles")
        });
        Self { rules, seed, board, score: 0, moves: 0 }
    }

    /// A game that stands at `board` with `score`, after `moves` moves.
    pub fn resume(rules: Rules, seed: Seed, board: Board, score: u64, moves: u64) -> Result<Self, GameError> {
        if board.size() != rules.size() {
            return Err(GameError(format!(
                "the board is {}, but the rules say {}",
                board.size(),
                rules.size()
            )));
        }
        if board.max_rank() == 0 {
            return Err(GameError("the board is empty, so no move could ever be made".into()));
        }
        if score > MAX_EXACT || moves > MAX_EXACT {
            return Err(GameError("the score and the number of moves must be below 2^53".into()));
        }
        Ok(Self { rules, seed, board, score, moves })
    }

    /// The rules in force.
    pub const fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The seed of the spawns.
    pub const fn seed(&self) -> Seed {
        self.seed
    }

    /// The board as the player sees it.
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The points so far.
    pub const fn score(&self) -> u64 {
        self.score
    }

    /// How many moves have been made.
    pub const fn moves(&self) -> u64 {
        self.moves
    }

    /// Whether the goal tile, or a larger one, is on the board. A won game may go on.
    pub fn is_won(&self) -> bool {
        self.board.max_rank() >= self.rules.goal_rank()
    }

    /// Makes a move and spawns the seed's next tile. An illegal move changes nothing and gives `None`.
    pub fn play(&mut self, direction: Direction) -> Option<Step> {
        let slid = self.board.slide(direction)?;
        let spawn = self.rules.odds().pick(&slid.board, self.seed.draw_after(self.moves))?;
        self.advance(slid, spawn)?;
        Some(Step { direction, spawn })
    }

    /// Makes a move whose spawn is already known, checking both against the rules but not the seed.
    pub fn replay(&mut self, Step { direction, spawn }: Step) -> Result<(), GameError> {
        let slid =
            self.board.slide(direction).ok_or_else(|| GameError(format!("{direction} moves nothing")))?;
        if !self.rules.odds().tiles().any(|(rank, _)| rank == spawn.rank) {
            let tile = tile_value(spawn.rank.min(Board::MAX_RANK));
            return Err(GameError(format!("{tile} never spawns with the odds {}", self.rules.odds())));
        }
        self.advance(slid, spawn).ok_or_else(|| GameError("the new tile is not on an empty cell".into()))
    }

    fn advance(&mut self, slid: Slid, spawn: Spawn) -> Option<()> {
        self.board = slid.board.with_spawn(spawn)?;
        self.score += slid.gained;
        self.moves += 1;
        Some(())
    }
}
