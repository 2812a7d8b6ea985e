#![allow(dead_code, reason = "the tests, the examples and the benchmark each use their own part")]

pub mod outcomes;
pub mod points;
pub mod puzzles;

use twenty48_ai::{Adviser, Choice, Decision, InstructionSet, Machine, Player, Turn, player_seed};
use twenty48_coach::{Coach, Examiner, Hint, Lead, Level, Review, Terms};
use twenty48_game::{Board, Direction, Game, Help, Record, Rules, Seed, Size, Slid, Step};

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
    play_on(player, Record::new(Game::new(rules, Seed::new(seed).unwrap())).unwrap(), max_moves)
}

pub fn play_on(player: &mut dyn Player, mut record: Record, max_moves: u64) -> Record {
    while let game = *record.end()
        && game.moves() < max_moves
        && let Some(direction) = player.decide(&Turn::new(game.board(), player_seed(&game))).best()
    {
        push(&mut record, direction);
    }
    record
}

pub fn push(record: &mut Record, direction: Direction) {
    let mut game = *record.end();
    record.push(game.play(direction).unwrap(), Help::default()).unwrap();
}

/// A game with no move yet.
pub fn set_up(board: &str) -> Record {
    let board: Board = board.parse().unwrap();
    Record::new(
        Game::resume(Rules::new(board.size(), Default::default()), Seed::default(), board, 0, 0).unwrap(),
    )
    .unwrap()
}

pub const FIRST_STRANGER_SEED: u64 = 8000;

/// A careless corner player that nothing was learnt from: `weighted`, with a whim in one move of five, which it follows unless that is down.
pub struct Stranger(Box<dyn Player>);

impl Stranger {
    pub fn new() -> Self {
        Self(player("weighted", None, Rules::default()))
    }
}

impl Player for Stranger {
    fn decide(&mut self, turn: &Turn) -> Decision {
        let whim = Direction::ALL[(turn.seed >> 32) as usize % 4];
        if turn.seed.is_multiple_of(5) && whim != Direction::Down && turn.board.slide(whim).is_some() {
            return Decision::new([(whim, 0.0)], 0);
        }
        self.0.decide(turn)
    }
}

pub fn strangers_games(count: u64) -> Vec<Record> {
    let mut stranger = Stranger::new();
    (0..count)
        .map(|game| play(&mut stranger, Rules::default(), FIRST_STRANGER_SEED + game, u64::MAX))
        .collect()
}

/// An endgame that its table plays, until the tile is made or there is no hope. `large_tiles` stand as in its own starts.
pub fn tables_game(examiner: &Examiner, large_tiles: &Board, seed: u64) -> Record {
    let start = examiner.start(Seed::new(seed).unwrap()).unwrap();
    let rank = |(&own, &large): (&u8, &u8)| if large > 0 { large } else { own };
    let ranks = Vec::from_iter(start.board().ranks().iter().zip(large_tiles.ranks()).map(rank));
    let board = Board::from_ranks(Size::CLASSIC, &ranks).unwrap();
    let mut record = Record::new(Game::resume(*start.rules(), start.seed(), board, 0, 0).unwrap()).unwrap();
    while let Some(best) = examiner.grades(record.end().board()).and_then(|grades| grades.into_iter().next())
        && best.chance > Some(0.0)
    {
        push(&mut record, best.direction);
    }
    record
}

/// The first `moves` of a game or a few more, and then a move that it did not make, which pulls the largest tile out of
/// its corner.
pub fn with_wrecking_move(record: &Record, moves: usize) -> Option<Record> {
    let is_cornered =
        |board: &Board| [0, 3, 12, 15].iter().any(|&cell| board.ranks()[cell] == board.max_rank());
    let mut start = Record::new(*record.start()).unwrap();
    for (made, step) in steps(record).into_iter().enumerate() {
        let board = *start.end().board();
        let wrecks = |(_, slid): &(Direction, Slid)| {
            !is_cornered(&slid.board) && is_cornered(&board.slide(step.direction).unwrap().board)
        };
        if let Some((way, _)) =
            board.legal_moves().find(wrecks).filter(|_| made >= moves && is_cornered(&board))
        {
            push(&mut start, way);
            return Some(start);
        }
        start.push(step, Help::default()).unwrap();
    }
    None
}

/// As the page's "Warn me" does, for somebody who has never finished a game.
pub fn warns_of_last_move(record: &Record) -> bool {
    let board = *boards(record).last().unwrap();
    let mut coach = coach(Rules::default(), Level::least_for(&board).max(Level::Casual), 1);
    coach.examines_every_move = true;
    let mut game = Game::resume(Rules::default(), Seed::default(), board, 0, 0).unwrap();
    let verdict = coach.review(&mut game, &[*steps(record).last().unwrap()], &|| false).unwrap().remove(0);
    verdict.fault.is_some_and(|fault| fault.is_warning)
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
}

pub fn steps(record: &Record) -> Vec<Step> {
    record.steps().map(|(step, _)| step).collect()
}

pub fn review(coach: &Coach, record: &Record) -> Review {
    Review::of(coach, record, &|| false, |_| {}).unwrap()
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
    coach.hint(board, Lead::Coach, 0, &|| false).unwrap()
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
