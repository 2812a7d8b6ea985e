//! Sets the page's puzzles and lessons, and the endgames' figures, against games played out.

use std::{collections::HashSet, fs};

use serde::{Deserialize, de::DeserializeOwned};
use twenty48_ai::Machine;
use twenty48_boards::Symmetry;
use twenty48_coach::{Examiner, Level, endgames};
use twenty48_game::{Board, Direction, Seed};

use crate::common::{self, outcomes::share_made, puzzles::Puzzles};

/// The miner's games are trial 0.
const FRESH_TRIAL: u64 = 1;

/// The hashes of what was last proved whole. That takes two million games, so while they hold only a sample is played.
const PROVED_PUZZLES: u32 = 1214427297;
const PROVED_LESSONS: u32 = 4131938552;
const ONE_SAMPLED_IN: usize = 20;

/// Runs `check` on every item if the file or the model's play has changed, and then asks for the new hash to be pinned.
fn prove<Item: Sync>(
    name: &str,
    level: Level,
    proved: u32,
    items: &[Item],
    check: impl Fn(&Item) + Sync + Send,
) {
    let opening = "1000 0000 0010 0000".parse().unwrap();
    let play =
        [512, 1024, 2048].map(|goal| share_made(level, &opening, Direction::Left, goal, 100, FRESH_TRIAL));
    let hash = crc32fast::hash(
        format!("{} {play:?}", page_text(name).split_whitespace().collect::<String>()).as_bytes(),
    );
    let sample = Vec::from_iter(items.iter().step_by(if hash == proved { ONE_SAMPLED_IN } else { 1 }));
    common::machine(Machine::cores()).workers.map(&sample, |item| check(item));
    assert_eq!(hash, proved, "all the {name} are sound: pin the new hash");
}

fn page_text(name: &str) -> String {
    fs::read_to_string(format!("{}/../../web/js/practice/{name}.json", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn page_file<Contents: DeserializeOwned>(name: &str) -> Contents {
    serde_json::from_str(&page_text(name)).unwrap()
}

#[test]
fn every_puzzles_answer_keeps_its_margin_in_fresh_games() {
    let Puzzles { level, margin, puzzles, .. } = page_file("puzzles");
    let first_view =
        |board: Board| Symmetry::ALL.map(|view| view.view(&board).unwrap().to_string()).into_iter().min();
    let distinct: HashSet<_> =
        puzzles.iter().map(|puzzle| first_view(puzzle.board.parse().unwrap())).collect();
    assert!(distinct.len() == puzzles.len() && puzzles.len() >= 300);

    prove("puzzles", level, PROVED_PUZZLES, &puzzles, |puzzle| {
        let board: Board = puzzle.board.parse().unwrap();
        assert_eq!(puzzle.moves.len(), board.legal_moves().count(), "{board}");
        let made = Vec::from_iter(puzzle.moves.iter().map(|&(first, stated)| {
            let made = share_made(level, &board, first, puzzle.goal, 1500, FRESH_TRIAL);
            assert!((made - stated).abs() < 0.07, "{first} on {board}: {made}, not {stated}");
            made
        }));
        let lead = made[0] - made[1..].iter().copied().fold(0.0, f64::max);
        assert!(lead >= margin, "{lead} on {board}");
    });
}

#[derive(Deserialize)]
struct Lesson {
    steps: Vec<Step>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Step {
    board: String,
    answers: Vec<Direction>,
    /// The game is as good as won, and the prompt says which move to make.
    #[serde(default)]
    is_sure: bool,
}

#[test]
fn every_lessons_answers_do_better_than_the_moves_that_it_faults() {
    let steps =
        Vec::from_iter(page_file::<Vec<Lesson>>("lessons").into_iter().flat_map(|lesson| lesson.steps));
    prove("lessons", Level::Casual, PROVED_LESSONS, &steps, |step| {
        let board: Board = step.board.replace(' ', "").parse().unwrap();
        let made = |first| share_made(Level::Casual, &board, first, 2048, 6000, FRESH_TRIAL);
        let worst_answer = step.answers.iter().copied().map(made).fold(1.0, f64::min);
        let others =
            board.legal_moves().map(|(first, _)| first).filter(|first| !step.answers.contains(first));
        let to_beat = if step.is_sure { 0.97 } else { others.map(made).reduce(f64::max).unwrap() + 0.02 };
        assert!(worst_answer > to_beat, "{board}: {worst_answer} against {to_beat}");
    });
}

#[test]
fn an_endgames_best_moves_make_its_tile_as_often_as_it_says() {
    const GAMES: u64 = 300;
    let machine = common::machine(1);
    let quick =
        endgames(&machine).into_iter().filter(|problem| problem.is_quick() && problem.goal <= Some(7));
    for problem in quick {
        assert!(Examiner::new(problem, &machine).is_none());
        machine.solve(&problem, &|| false).unwrap();
        let examiner = Examiner::new(problem, &machine).unwrap();
        let (mut promised, mut made) = (0.0, 0.0);
        for seed in 0..GAMES {
            let mut game = examiner.start(Seed::new(seed).unwrap()).unwrap();
            let best = |board: &Board| examiner.grades(board).unwrap().into_iter().next();
            let first_chance = best(game.board()).unwrap().chance.unwrap();
            assert!(first_chance > 0.01, "{problem} starts from {}", game.board());
            promised += first_chance;
            while let Some(grade) = best(game.board()).filter(|grade| grade.chance > Some(0.0)) {
                if grade.makes_goal {
                    made += 1.0;
                    break;
                }
                let chances =
                    [grade.new_tiles.last().unwrap().chance - 1e-5, grade.new_tiles[0].chance + 1e-5];
                assert!((chances[0]..=chances[1]).contains(&grade.chance.unwrap()), "{}", game.board());
                game.play(grade.direction).unwrap();
            }
        }
        assert!((made - promised).abs() < 0.08 * GAMES as f64, "{problem}: {made}, not {promised}");
    }
}
