#![allow(dead_code, reason = "each test file and benchmark uses its own part")]

use twenty48_ai::{Adviser, Choice, InstructionSet, Machine, Player, Turn, player_seed};
use twenty48_coach::{Coach, Hint, Level, Review, Terms};
use twenty48_game::{Board, Game, Help, Record, Rules, Seed, Size, Step};

pub fn machine(threads: usize) -> Machine {
    Machine::native(threads, InstructionSet::fastest()).unwrap()
}

pub fn rules(size: &str) -> Rules {
    Rules::new(size.parse::<Size>().unwrap(), Default::default())
}

pub fn player(name: &str, depth: Option<u32>, rules: Rules) -> Box<dyn Player> {
    let settings: Vec<_> = depth.iter().map(|&depth| ("depth", depth.into())).collect();
    Choice::of(name, &settings).recipe(rules, &machine(1)).unwrap().build(&machine(1), &|| false).unwrap()
}

pub fn play(player: &mut dyn Player, rules: Rules, seed: u64, max_moves: u64) -> Record {
    let mut game = Game::new(rules, Seed::new(seed).unwrap());
    let mut record = Record::new(game).unwrap();
    while game.moves() < max_moves
        && let Some(direction) = player.decide(&Turn::new(game.board(), player_seed(&game))).best()
    {
        record.push(game.play(direction).unwrap(), Help::default()).unwrap();
    }
    record
}

pub fn player_of(level: Level) -> Box<dyn Player> {
    level.recipe(Rules::default(), &machine(1)).unwrap().build(&machine(1), &|| false).unwrap()
}

/// At the default settings.
pub fn coach(rules: Rules, level: Level, threads: usize) -> Coach {
    coach_of(&Choice::default(), rules, Terms { level, goal: None }, threads)
}

pub fn coach_of(choice: &Choice, rules: Rules, terms: Terms, threads: usize) -> Coach {
    Coach::new(choice.recipe(rules, &machine(1)).unwrap(), terms, Adviser::new(machine(threads)).into())
        .unwrap()
}

pub fn steps(record: &Record) -> Vec<Step> {
    record.steps().map(|(step, _)| step).collect()
}

pub fn review(coach: &Coach, record: &Record) -> Review {
    Review::of(coach, *record.start(), &steps(record), &|| false, |_| {}).unwrap()
}

pub fn fitting_level(record: &Record) -> Level {
    twenty48_coach::fitting_level(
        *record.start(),
        &steps(record),
        record.end().board(),
        &Adviser::new(machine(1)),
    )
}

pub fn hint(coach: &Coach, board: &Board) -> Hint {
    coach.hint(board, &coach.values(board, 0, true, &|| false).unwrap(), &|| false).unwrap()
}

/// The board before each move.
pub fn boards(record: &Record) -> Vec<Board> {
    let mut game = *record.start();
    let before = |step| {
        let board = *game.board();
        game.replay(step).unwrap();
        board
    };
    steps(record).into_iter().map(before).collect()
}
