//! What reviews make of whole games.

use std::{error::Error, sync::Arc};

use twenty48_ai::{Adviser, Decision, Machine, Player, Turn, player_seed};
use twenty48_coach::{Coach, Examiner, Fault, Figures, Kind, Label, Level, Review};
use twenty48_game::{Board, Game, Record, Rules, Seed, tile_value};
use twenty48_tables::{Formation, Problem};

use crate::{
    common::{self, outcomes::share_made},
    percent, workers,
};

/// The ranks of the tiles on the way to which a move is planted.
const STAGES: [u8; 5] = [12, 13, 14, 15, 16];
const WRECKS: usize = 100;
const TABLE_GAMES: u64 = 50;
/// Shared among a table's labels, for each of the two moves.
const GAMES_OF_LABELS: u32 = 1000;
const LAST_MOVES: u64 = 3;

/// With default settings and an empty cache.
fn review(record: &Record) -> Review {
    let adviser = Arc::new(Adviser::new(common::machine(1)));
    common::review(&Coach::for_game(record, None, None, adviser).unwrap(), record)
}

pub fn check_wrecks(whole_games: &[Record]) {
    let coach = common::coach(Rules::default(), Level::Best, 1);
    let boards =
        Vec::from_iter(whole_games.iter().flat_map(|record| common::boards(record).into_iter().step_by(101)));
    let unjudged = workers().map(&boards, |board| common::hint(&coach, board).goal.is_none());
    let share = percent(unjudged.into_iter().filter(|&is_unjudged| is_unjudged).count(), boards.len());
    println!("{share:.2}% of {} boards from {} games have no chance", boards.len(), whole_games.len());

    let mut unused = whole_games.iter().enumerate();
    for stage in STAGES.into_iter().rev() {
        let plant = |(number, record): (usize, &Record)| {
            let boards = common::boards(record);
            let on_the_way =
                Vec::from_iter((0..boards.len()).filter(|&moves| boards[moves].max_rank() + 1 == stage));
            let from = *on_the_way.get(on_the_way.len() * (number * 37 % 100) / 100)?;
            common::with_wrecking_move(record, from)
        };
        let planted = Vec::from_iter(unused.by_ref().filter_map(plant).take(WRECKS / STAGES.len()));
        let results = workers().map(&planted, |start| {
            let number = start.end().moves();
            let record = common::play_on(&mut *common::player_of(Level::Best), start.clone(), u64::MAX);
            let review = review(&record);
            let is_found = review.turning_point().is_some_and(|(_, finding)| finding.number == number);
            let is_labelled = review.fault(number).is_some_and(|fault| fault.label.is_some());
            [
                is_found,
                is_labelled,
                common::warns_of_last_move(start),
                record.end().board().max_rank() >= stage,
            ]
        });
        let [found, labelled, warned, made] =
            [0, 1, 2, 3].map(|part| results.iter().filter(|result| result[part]).count());
        println!(
            "On the way to {}, of {} wrecking moves: {found} turning points, {labelled} labels, {warned} warnings; {made} games made it even so",
            tile_value(stage),
            results.len()
        );
    }
}

pub fn check_tables() -> Result<(), Box<dyn Error>> {
    let machine = common::machine(Machine::cores()).with_cache();
    for (large_tiles, goal) in [
        ("edc0 9ab0 0000 0000", 9),
        ("bcde a900 0000 0000", 9),
        ("fed0 abc0 9800 0000", 8),
        ("fedc 89ab 0000 0000", 8),
    ] {
        let large_tiles: Board = large_tiles.parse()?;
        let problem =
            Problem::endgame(Formation::of_tiles(&large_tiles, goal), Default::default(), goal, false)?;
        machine.solve(&problem, &|| false)?;
        let examiner = Examiner::new(problem, &machine).ok_or("the table is gone")?;
        let reviews = workers().map(&Vec::from_iter(0..TABLE_GAMES), |&seed| {
            review(&common::tables_game(&examiner, &large_tiles, seed))
        });
        let count = |part: &dyn Fn(&Review) -> usize| reviews.iter().map(part).sum::<usize>();
        println!(
            "{problem}, {TABLE_GAMES} games: {} labels and {} risky moves in {} moves, of which {} were judged",
            count(&|review| review.mistakes().len()),
            count(&|review| review.faults(&[Kind::Risky]).len()),
            count(&|review| review.verdicts.len()),
            count(&|review| review.verdicts.iter().filter(|verdict| verdict.figures.is_some()).count()),
        );
        play_out(&Vec::from_iter(reviews.iter().flat_map(Review::mistakes)));
    }
    Ok(())
}

/// A table holds its formation and the AI need not, so a label on a table's move may be right.
fn play_out(faults: &[&Fault]) {
    let games = GAMES_OF_LABELS.div_ceil(faults.len().max(1) as u32);
    let costs = workers().map(&Vec::from_iter(faults.iter().zip(0..)), |&(fault, trial)| {
        let Figures { goal, best, played, .. } = fault.figures.expect("a label has figures");
        let made =
            |first| share_made(Level::Best, &fault.board, first, goal.expect("it is a tile"), games, trial);
        [best - played, made(fault.best) - made(fault.played)]
    });
    let [claimed, real] = [0, 1]
        .map(|part| 100.0 * costs.iter().map(|cost| cost[part]).sum::<f64>() / costs.len().max(1) as f64);
    println!("  They claim {claimed:.1} percentage points each, and cost {real:.1} in games");
}

pub fn summarise(name: &str, records: &[Record]) {
    let reviews = workers().map(records, review);
    let lost =
        Vec::from_iter(records.iter().zip(&reviews).filter(|(record, _)| record.end().board().is_dead()));
    let count = |test: &dyn Fn(&Review, u64) -> bool| {
        lost.iter().filter(|(record, review)| test(review, record.end().moves())).count()
    };
    let accuracies = Vec::from_iter(reviews.iter().filter_map(|review| review.report.accuracy));
    println!(
        "{name}, {} games: mean score {:.0}, accuracy {:.0}%, {:.1} labels a game. Of {} lost games, {} have a turning point, {} of them before the last three moves, and {} have a habit",
        records.len(),
        records.iter().map(|record| record.end().score()).sum::<u64>() as f64 / records.len() as f64,
        100.0 * accuracies.iter().sum::<f64>() / accuracies.len() as f64,
        reviews.iter().map(|review| review.mistakes().len()).sum::<usize>() as f64 / reviews.len() as f64,
        lost.len(),
        count(&|review, _| review.turning_point().is_some()),
        count(&|review, moves| review
            .turning_point()
            .is_some_and(|(_, finding)| finding.number + LAST_MOVES <= moves)),
        count(&|review, _| !review.report.habits.is_empty()),
    );
}

/// The stranger, who takes back each move that the coach calls a mistake or a blunder.
struct Heedful(Coach, common::Stranger);

impl Player for Heedful {
    fn decide(&mut self, turn: &Turn) -> Decision {
        let own = self.1.decide(turn);
        let hint = common::hint(&self.0, turn.board);
        let is_warned = hint
            .moves
            .iter()
            .any(|advice| Some(advice.direction) == own.best() && advice.label >= Some(Label::Mistake));
        if is_warned { Decision::new([(hint.moves[0].direction, 0.0)], 0) } else { own }
    }
}

pub fn check_players() {
    let rules = Rules::default();
    for (name, depth) in [("random", None), ("weighted", None), ("network", Some(2))] {
        let mut player = common::player(name, depth, rules);
        summarise(
            name,
            &Vec::from_iter((0..20).map(|seed| common::play(&mut *player, rules, seed, u64::MAX))),
        );
    }
    let strangers = common::strangers_games(100);
    summarise("the stranger", &strangers);

    let wins = |games: &[Board]| games.iter().filter(|board| board.max_rank() >= 11).count();
    let alone = Vec::from_iter(strangers.iter().map(|record| *record.end().board()));
    let heeding = workers().map(&Vec::from_iter(0..100), |&seed| {
        let mut player = Heedful(common::coach(rules, Level::Casual, 1), common::Stranger::new());
        let mut game = Game::new(rules, Seed::new(common::FIRST_STRANGER_SEED + seed).unwrap());
        while !game.is_won()
            && let Some(direction) = player.decide(&Turn::new(game.board(), player_seed(&game))).best()
        {
            game.play(direction);
        }
        *game.board()
    });
    println!(
        "The stranger makes 2048 in {} of 100 games, and in {} when it heeds warnings at casual",
        wins(&alone),
        wins(&heeding)
    );
}
