//! Sets the page's puzzles and lessons, and the endgames' figures, against games played out.

mod common;
#[path = "common/outcomes.rs"]
mod outcomes;
#[path = "common/puzzles.rs"]
mod puzzles;

use std::{collections::HashSet, fs};

use outcomes::share_made;
use puzzles::Puzzles;
use serde::{Deserialize, de::DeserializeOwned};
use twenty48_ai::Machine;
use twenty48_boards::Symmetry;
use twenty48_coach::{Examiner, Level, endgames};
use twenty48_game::{Board, Direction, Seed};

/// The miner's games are trial 0.
const FRESH_TRIAL: u64 = 1;

fn page_file<Contents: DeserializeOwned>(name: &str) -> Contents {
    let path = format!("{}/../../web/js/practice/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap()
}

#[test]
fn every_puzzles_answer_keeps_its_margin_in_fresh_games() {
    let Puzzles { level, margin, puzzles, .. } = page_file("puzzles");
    let first_view =
        |board: Board| Symmetry::ALL.map(|view| view.view(&board).unwrap().to_string()).into_iter().min();
    let distinct: HashSet<_> =
        puzzles.iter().map(|puzzle| first_view(puzzle.board.parse().unwrap())).collect();
    assert!(distinct.len() == puzzles.len() && puzzles.len() >= 300);

    let leads = common::machine(Machine::cores()).workers.map(&puzzles, |puzzle| {
        let board: Board = puzzle.board.parse().unwrap();
        assert_eq!(puzzle.moves.len(), board.legal_moves().count(), "{board}");
        let made = Vec::from_iter(puzzle.moves.iter().map(|&(first, stated)| {
            let made = share_made(level, &board, first, puzzle.goal, 1500, FRESH_TRIAL);
            assert!((made - stated).abs() < 0.07, "{first} on {board}: {made}, not {stated}");
            made
        }));
        (made[0] - made[1..].iter().copied().fold(0.0, f64::max), board)
    });
    let (least, board) = leads.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    println!("The least lead is {least:.3}, on {board}.");
    assert!(least >= margin);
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
    common::machine(Machine::cores()).workers.map(&steps, |step| {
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
    const GAMES: u64 = 600;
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
        assert!((made - promised).abs() < 0.06 * GAMES as f64, "{problem}: {made}, not {promised}");
    }
}
