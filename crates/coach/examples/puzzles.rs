//! Mines the page's puzzles from games of the model players, and confirms each by play. `docs/practice.md` has the method.
//!
//!     cargo run --release -p twenty48-coach --example puzzles -- web/js/practice/puzzles.json

#[path = "../tests/all/common/mod.rs"]
mod common;

use std::error::Error;

use common::outcomes::share_made;
use common::puzzles::{Puzzle, Puzzles};
use twenty48_ai::{InstructionSet, Machine, Turn};
use twenty48_boards::Cells;
use twenty48_coach::{Level, explain};
use twenty48_game::{Board, Direction, Rules, Slid, tile_value};
use twenty48_levels::Levels;

const LEVEL: Level = Level::Casual;
const EACH_DIFFICULTY: usize = 120;
const GAMES: u32 = 4000;
const MARGIN: f64 = 0.08;
/// The lead that is asked for here: some five standard errors above the margin that is stated.
const LEAST_LEAD: f64 = 0.14;
/// The answer must also be a better player's, so that it does not just make up for the model's faults.
const LEAST_STRONG_LEAD: f64 = 0.05;
const STRONG_GAMES: u32 = 600;
const LEAST_CHANCE: f64 = 0.25;
/// Where every other move just loses, there is nothing to weigh.
const LEAST_SECOND_CHANCE: f64 = 0.03;
const GAMES_PER_ROUND: u64 = 64;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("give the file to write")?;
    let (workers, mut found) = (common::machine(Machine::cores()).workers, [const { Vec::new() }; 3]);
    for round in 0.. {
        let is_wanted = found.each_ref().map(|puzzles| puzzles.len() < EACH_DIFFICULTY);
        if !is_wanted.contains(&true) {
            break;
        }
        let seeds = Vec::from_iter(round * GAMES_PER_ROUND..(round + 1) * GAMES_PER_ROUND);
        for puzzle in workers.map(&seeds, |&seed| mine(seed, is_wanted)).into_iter().flatten() {
            found[puzzle.difficulty].push(puzzle);
        }
        eprintln!("{} games: {:?}", seeds[0] + GAMES_PER_ROUND, found.each_ref().map(Vec::len));
    }
    let mut puzzles = Vec::from_iter(found.into_iter().flat_map(|all| all.into_iter().take(EACH_DIFFICULTY)));
    puzzles.sort_by_key(|puzzle| (puzzle.difficulty, puzzle.goal));
    let text = serde_json::to_string(&Puzzles { level: LEVEL, games: GAMES, margin: MARGIN, puzzles })?;
    Ok(std::fs::write(path, text.replace("{\"board\"", "\n{\"board\"") + "\n")?)
}

/// A game gives at most one puzzle, since its neighbouring boards are much alike: the hardest that is still wanted.
fn mine(seed: u64, is_wanted: [bool; 3]) -> Option<Puzzle> {
    let rules = Rules::default();
    let record =
        common::play(&mut *common::player_of(Level::MODELS[seed as usize % 3]), rules, seed, u64::MAX);
    let mut candidates = Vec::new();
    for board in common::boards(&record).into_iter().filter(is_worth_a_look) {
        let goal = rules.goal_rank().max(board.max_rank() + 1);
        let moves = forecast(&board, goal)?;
        if is_clear(&board, &moves) {
            candidates.push((board, tile_value(goal), moves[0].0, difficulty(&board, moves[0].0)));
        }
    }
    candidates.sort_by_key(|&(.., difficulty)| std::cmp::Reverse(difficulty));
    candidates.into_iter().filter(|&(.., difficulty)| is_wanted[difficulty]).find_map(
        |(board, goal, answer, difficulty)| {
            let moves = confirm(&board, goal, answer)?;
            let digits = board.ranks().iter().filter_map(|&rank| char::from_digit(rank.into(), 36));
            Some(Puzzle { board: digits.collect(), goal, difficulty, moves })
        },
    )
}

/// With two moves a guess is right half of the time, and on an open board no move matters much.
fn is_worth_a_look(board: &Board) -> bool {
    board.legal_moves().count() >= 3
        && board.empty_cells().count() <= 5
        && (7..=11).contains(&board.max_rank())
}

/// Each move's chance by the model's quick look, best first. It only picks the boards that are played out.
fn forecast(board: &Board, goal: u8) -> Option<Vec<(Direction, f64)>> {
    let model = Levels::embedded().model(LEVEL, InstructionSet::fastest())?;
    let rated =
        |(direction, slid): (_, Slid)| Some((direction, model.chance_ahead(&Cells::of(&slid.board)?, goal)));
    let mut moves: Vec<_> = board.legal_moves().map(rated).collect::<Option<_>>()?;
    moves.sort_by(|a, b| b.1.total_cmp(&a.1));
    Some(moves)
}

/// Whether one move stands out, for a reason that names tiles.
fn is_clear(board: &Board, moves: &[(Direction, f64)]) -> bool {
    let ([(_, best), (_, second), ..], odds) = (moves, Default::default()) else { return false };
    let ranking = Vec::from_iter(moves.iter().map(|&(direction, _)| direction));
    *best >= LEAST_CHANCE
        && *second >= LEAST_SECOND_CHANCE
        && best - second >= LEAST_LEAD
        && explain(board, &odds, &ranking)
            .iter()
            .flat_map(|(_, fault)| fault)
            .all(|fault| !fault.cells.is_empty())
}

/// By how many of three rules of thumb miss the answer.
fn difficulty(board: &Board, answer: Direction) -> usize {
    let misses = |name| choice_of(name, Some(1), board) != Some(answer);
    let most_points = board.legal_moves().map(|(_, slid)| slid.gained).max();
    let takes_less = board.slide(answer).map(|slid| slid.gained) < most_points;
    [takes_less, misses("weighted"), misses("network")].into_iter().filter(|&misses| misses).count().min(2)
}

fn choice_of(player: &str, depth: Option<u32>, board: &Board) -> Option<Direction> {
    common::player(player, depth, Rules::default()).decide(&Turn::new(board, 0)).best()
}

/// Each move's share of whole games, if they and the stronger players bear the answer out.
fn confirm(board: &Board, goal: u64, answer: Direction) -> Option<Vec<(Direction, f64)>> {
    let play_out = |level, games| {
        let share =
            |(first, _)| (first, (1e3 * share_made(level, board, first, goal, games, 0)).round() / 1e3);
        let mut moves = Vec::from_iter(board.legal_moves().map(share));
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        Some(moves).filter(|moves| moves[0].0 == answer)
    };
    choice_of("network", None, board).filter(|&choice| choice == answer)?;
    play_out(Level::Strong, STRONG_GAMES).filter(|moves| moves[0].1 - moves[1].1 >= LEAST_STRONG_LEAD)?;
    play_out(LEVEL, GAMES).filter(|moves| is_clear(board, moves))
}
