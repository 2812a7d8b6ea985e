//! Endgames to practise: which there are, where each starts, and what its table says of every move and new tile.

use serde::Serialize;
use ts_rs::TS;
use twenty48_ai::{Machine, TableReader};
use twenty48_game::{Board, Direction, Game, Rules, Seed, Size, Slid, Spawn, SpawnOdds};
use twenty48_tables::{Formation, Problem};

use crate::{Label, assessment::Assessment};

/// Each formation or size, with the ranks of the tiles that are neither certain nor hopeless there.
const FORMATIONS: [(&str, &[u8]); 10] = [
    ("perimeter", &[6, 7, 8]),
    ("snake", &[6, 7, 8]),
    ("block", &[6, 7, 8, 9]),
    ("442", &[6, 7, 8, 9]),
    ("t", &[6, 7, 8, 9]),
    ("L3f", &[6]),
    ("442t", &[6]),
    ("4421", &[6, 7]),
    ("4431", &[6]),
    ("LL", &[6]),
];
const SMALL_BOARDS: [(&str, &[u8]); 4] =
    [("2x2", &[4, 5]), ("2x3", &[6, 7]), ("2x4", &[7, 8, 9]), ("3x3", &[8, 9, 10])];
/// With few small tiles, every move may shift a large one. So a start is the best of this many random boards.
const STARTS_TRIED: u64 = 40;

/// The usual endgames, and then any other that the user has solved.
pub fn endgames(machine: &Machine) -> Vec<Problem> {
    let odds = SpawnOdds::default();
    let formations = FORMATIONS.iter().flat_map(|&(name, goals)| {
        goals.iter().filter_map(move |&goal| Problem::of_pattern(name.parse().ok()?, odds, goal).ok())
    });
    let small_boards = SMALL_BOARDS.iter().flat_map(|&(size, goals)| {
        goals.iter().filter_map(move |&goal| Problem::small(size.parse().ok()?, odds, Some(goal)).ok())
    });
    let mut all: Vec<_> = formations.chain(small_boards).collect();
    for entry in machine.tables.list().into_iter().filter(|entry| entry.is_finished) {
        if entry.problem.formation.is_some() && entry.problem.odds == odds && !all.contains(&entry.problem) {
            all.push(entry.problem);
        }
    }
    all
}

/// A table of chances, to play against.
pub struct Examiner {
    problem: Problem,
    goal: u8,
    reader: TableReader,
}

/// What the table says of one legal move.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Grade {
    #[ts(type = "Direction")]
    pub direction: Direction,
    /// `None` for a move that shifts a large tile.
    pub chance: Option<f64>,
    pub label: Option<Label>,
    pub makes_goal: bool,
    /// All that may follow it, the kindest first.
    pub new_tiles: Vec<NewTile>,
}

#[derive(Serialize, TS)]
pub struct NewTile {
    pub cell: usize,
    pub rank: u8,
    pub chance: f64,
}

impl Examiner {
    /// `None` unless the problem has a goal, and the machine its table.
    pub fn new(problem: Problem, machine: &Machine) -> Option<Self> {
        let goal = problem.goal.filter(|_| machine.tables.has(&problem))?;
        Some(Self { problem, goal, reader: TableReader::new(machine) })
    }

    pub fn start(&self, seed: Seed) -> Option<Game> {
        let rules = Rules::new(self.problem.size, self.problem.odds);
        let Some(formation) = self.problem.formation else { return Some(Game::new(rules, seed)) };
        let large_tiles = self.large_tiles(formation)?;
        let small_tiles = (16 - u64::from(formation.tiles())).div_ceil(3) * 2;
        let scatter = |trial: u64| {
            // Far from the draws of the game's own moves.
            let draws = (0..small_tiles).map(|tile| seed.draw_after((trial + 1) << 32 | tile));
            draws.fold(large_tiles, |board, bits| {
                rules.odds().pick(&board, bits).and_then(|spawn| board.with_spawn(spawn)).unwrap_or(board)
            })
        };
        let rated = (0..STARTS_TRIED).map(scatter).filter_map(|board| Some((board, self.chance(&board)?)));
        Game::resume(rules, seed, rated.max_by(|a, b| a.1.total_cmp(&b.1))?.0, 0, 0).ok()
    }

    /// A chain that winds down to the goal tile.
    fn large_tiles(&self, formation: Formation) -> Option<Board> {
        let winding = (0..16).map(|place| if place / 4 % 2 == 0 { place } else { place ^ 3 });
        let mut ranks = [0; 16];
        for (cell, rank) in winding.rev().filter(|&cell| formation.contains(cell)).zip(self.goal..) {
            ranks[cell] = rank;
        }
        Board::from_ranks(Size::CLASSIC, &ranks).ok()
    }

    fn assess(&self, board: &Board) -> Option<Assessment> {
        Assessment::exact(&self.reader.values(&self.problem, board, &|| false)?, board)
    }

    /// With the player to move.
    fn chance(&self, board: &Board) -> Option<f64> {
        Some(self.assess(board)?.top())
    }

    /// Best first. `None` if the table does not cover the board.
    pub fn grades(&self, board: &Board) -> Option<Vec<Grade>> {
        let assessment = self.assess(board)?;
        let goal_tiles = |board: &Board| board.ranks().iter().filter(|&&rank| rank == self.goal).count();
        let grade = |(direction, Slid { board: afterstate, .. })| {
            let chance = assessment.value_of(direction);
            let makes_goal = chance.is_some() && goal_tiles(&afterstate) > goal_tiles(board);
            let goes_on = chance.is_some() && !makes_goal;
            let new_tiles = if goes_on { self.new_tiles(&afterstate)? } else { Vec::new() };
            let label = chance.and_then(|chance| assessment.label(chance));
            Some(Grade { direction, chance, label, makes_goal, new_tiles })
        };
        let mut grades: Vec<_> = board.legal_moves().map(grade).collect::<Option<_>>()?;
        grades.sort_by(|a, b| b.chance.unwrap_or(-1.0).total_cmp(&a.chance.unwrap_or(-1.0)));
        Some(grades)
    }

    fn new_tiles(&self, afterstate: &Board) -> Option<Vec<NewTile>> {
        let mut tiles = Vec::new();
        for cell in afterstate.empty_cells() {
            for (rank, _) in self.problem.odds.tiles() {
                let chance = self.chance(&afterstate.with_spawn(Spawn { cell, rank })?)?;
                tiles.push(NewTile { cell, rank, chance });
            }
        }
        tiles.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        Some(tiles)
    }
}
