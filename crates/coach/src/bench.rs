//! The signature: a hash of how every player plays a fixed workload, and one of all that the coach says of another.
//!
//! It is the same on every CPU and for any number of threads, so a change that leaves it alone has changed neither.

use std::sync::Arc;

use twenty48_ai::{Adviser, Choice, Machine, Workout};
use twenty48_game::{Board, Game, Help, Record, Rules, Seed};
use twenty48_tables::Shelf;

use crate::{Coach, Lead, Level, Review, ReviewError, Terms};

const HINTS: [(&str, Level); 10] = [
    ("a876 2345 0121 0010", Level::Novice),
    ("a987 3456 3212 0011", Level::Casual),
    ("a987 7876 5654 0321", Level::Best),
    // A board beyond the model, whose games are played out.
    ("dca8 4567 2100 0010", Level::Casual),
    ("dca8 4567 2100 0010", Level::Best),
    // A snake and two blocks.
    ("edcb 019a 0123 0124", Level::Best),
    ("eda0 cb90 8721 1111", Level::Best),
    ("edc4 ba93 0022 0000", Level::Best),
    ("8 4 0/2 0 0", Level::Best),
    ("76543 00012 00000 01000 00000", Level::Best),
];
/// A careless player goes on from each board, to the end or for so many moves.
const REVIEWS: [(&str, Level, u64); 3] = [
    ("8765 2340 0100 0000", Level::Casual, 400),
    ("dca8 4567 2100 0010", Level::Best, 12),
    ("2 0 0/0 2 0", Level::Best, 400),
];

pub struct Bench {
    pub players: Vec<Workout>,
    pub coach: Workout,
}

impl Bench {
    pub fn run(machine: &Machine) -> Result<Self, ReviewError> {
        // Tables are made anew, so that the signature covers the solver too.
        let machine = Machine { tables: Shelf::in_memory().into(), ..machine.clone() };
        let players = Workout::of_players(&machine)?;
        Ok(Self { players, coach: coach_workout(&Adviser::new(machine).into())? })
    }

    /// The players' half, and the coach's.
    pub fn signature(&self) -> String {
        let mut players = Workout::default();
        self.players.iter().for_each(|player| players.mix_in(player.hash));
        format!("{:016x}-{:016x}", players.hash, self.coach.hash)
    }
}

fn coach_workout(adviser: &Arc<Adviser>) -> Result<Workout, ReviewError> {
    let started = (adviser.machine.clock)();
    let mut said = Vec::new();
    for (board, level) in HINTS {
        let record = careless_game(board, 0, adviser)?;
        let player = Choice::default().recipe(*record.start().rules(), &adviser.machine)?;
        let coach = Coach::new(player, Terms { level, goal: None }, adviser.clone());
        let hint = coach.hint(record.start().board(), Lead::Coach, 0, &|| false)?.with_risks(&coach);
        let moves = hint.moves.iter().map(|advice| {
            let figures = [advice.chance, advice.points, advice.loss, Some(advice.risk)];
            format!("{} {:?} {figures:?} {:?}", advice.direction, advice.verdict, advice.reason)
        });
        said.push(format!("{:?} {}", hint.headline, String::from_iter(moves)));
    }
    for (board, level, moves) in REVIEWS {
        let record = careless_game(board, moves, adviser)?;
        let coach = Coach::for_game(&record, Some(level), None, adviser.clone())?;
        let review = Review::of(&coach, &record, &|| false, |_| {})?;
        said.extend(review.verdicts.iter().map(|verdict| {
            let trend = verdict.trend.map(|trend| [trend.height, trend.skill, trend.luck]);
            format!("{:?} {trend:?}", verdict.remark())
        }));
        said.push(serde_json::to_string(&review.report).expect("a report is plain data"));
    }
    let time = (adviser.machine.clock)() - started;
    let mut workout = Workout { name: "coach", moves: said.len() as u64, time, hash: 0 };
    said.concat().bytes().for_each(|byte| workout.mix_in(byte.into()));
    Ok(workout)
}

fn careless_game(start: &str, moves: u64, adviser: &Adviser) -> Result<Record, ReviewError> {
    let board: Board = start.parse().expect("the workload is valid");
    let rules = Rules::new(board.size(), Default::default());
    let recipe = Choice::of("weighted", &[("depth", 1.0)]).recipe(rules, &adviser.machine)?;
    let mut player = adviser.lend(&recipe, &|| false)?;
    let mut game = Game::resume(rules, Seed::default(), board, 0, 0)?;
    let mut record = Record::new(game).expect("the game has no move yet");
    while game.moves() < moves
        && let Some(step) = player.decide_in(&game).best().and_then(|best| game.play(best))
    {
        record.push(step, Help::default()).expect("the move was made");
    }
    Ok(record)
}
