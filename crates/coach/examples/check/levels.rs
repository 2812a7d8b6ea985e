//! A model level's chances and labels.

use twenty48_ai::Machine;
use twenty48_coach::{Fault, Level};
use twenty48_game::{Board, Record, Rules};

use crate::{
    common,
    common::outcomes::share_made,
    formations::{FORMATIONS, boards_of, check_boards, report},
    percent, spread, workers,
};

const BOARDS: usize = 500;
const LABELS: usize = 200;
const GAMES: u32 = 2000;

pub fn check(level: Level) {
    let records = common::strangers_games(100);
    let coach = common::coach(Rules::default(), level, 1);
    let early = spread(&Vec::from_iter(records.iter().flat_map(common::boards)), BOARDS);
    let late: Vec<Board> = FORMATIONS.into_iter().flat_map(boards_of).collect();
    for (name, boards) in [("a stranger's games", early), ("from 2048 up", late)] {
        let mut checked = check_boards(&coach, &boards, |board, first, goal| {
            share_made(level, board, first, goal, GAMES, 0)
        });
        report(name, &mut checked, boards.len());
    }
    check_labels(level, &records);
}

fn check_labels(level: Level, records: &[Record]) {
    let coach = common::coach(Rules::default(), level, Machine::cores());
    let labelled = |record| Vec::from_iter(common::review(&coach, record).mistakes().into_iter().cloned());
    let all: Vec<Fault> = records.iter().flat_map(labelled).collect();
    let costs = workers().map(&spread(&all, LABELS), |fault| {
        let figures = fault.figures.unwrap();
        let made = |first| share_made(level, &fault.board, first, figures.goal.unwrap(), GAMES, 0);
        (figures.best - figures.played, made(fault.best) - made(fault.played))
    });
    let claimed: f64 = costs.iter().map(|cost| cost.0).sum();
    let real: f64 = costs.iter().map(|cost| cost.1).sum();
    println!(
        "{} labels: {:.1} points each, and {:.2} times that in play; the coach's move was better in {:.1}%",
        costs.len(),
        100.0 * claimed / costs.len() as f64,
        real / claimed,
        percent(costs.iter().filter(|cost| cost.1 > 0.0).count(), costs.len()),
    );
}
