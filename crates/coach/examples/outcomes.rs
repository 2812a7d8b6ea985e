//! Sets the coach's chances and labels against whole games, played out from the boards of any games in a folder.
//!
//!     cargo run --release -p twenty48-coach --example outcomes -- chances LEVEL FOLDER BOARDS GAMES
//!     cargo run --release -p twenty48-coach --example outcomes -- labels LEVEL FOLDER MOVES GAMES

#[path = "../tests/common/mod.rs"]
mod common;
#[path = "../tests/common/outcomes.rs"]
mod outcomes;

use std::error::Error;

use outcomes::share_made;
use twenty48_ai::{Choice, Machine};
use twenty48_coach::{Level, Mistake, Terms, import};
use twenty48_game::{Record, Rules};

/// A rank. Once 2048 is made, the goal is the next tile.
const GOAL: u8 = 11;
/// The best level is slow to play. A chance of its own that is this near to certain gets all the games only if one of
/// the first few is lost.
const NEARLY_CERTAIN: f64 = 0.97;
const FEW_GAMES: u32 = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [check, level, folder, count, games] = &arguments[..] else {
        return Err(
            "give chances or labels, a level, a folder, a number of boards and a number of games".into()
        );
    };
    let mut paths =
        std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.sort();
    let mut records = Vec::new();
    for path in paths {
        records.push(import::read(&std::fs::read(path)?)?.record);
    }
    let check = if check == "chances" { check_chances } else { check_labels };
    check(level.parse()?, &records, count.parse()?, games.parse()?);
    Ok(())
}

/// `count` of the items, evenly spread.
fn spread<T: Clone>(items: &[T], count: usize) -> Vec<T> {
    let count = count.min(items.len());
    (0..count).map(|place| items[(2 * place + 1) * items.len() / (2 * count)].clone()).collect()
}

/// Each board gives one move: its best, its second and so on in turn.
fn check_chances(level: Level, records: &[Record], count: usize, games: u32) {
    let coach = common::coach_of(&Choice::default(), Rules::default(), Terms { level, goal: Some(GOAL) }, 1);
    let boards = records
        .iter()
        .flat_map(common::boards)
        .filter(|board| level != Level::Best || board.max_rank() < GOAL);
    let boards = Vec::from_iter(spread(&Vec::from_iter(boards), count).into_iter().enumerate());
    let mut results = common::machine(Machine::cores()).workers.map(&boards, |(place, board)| {
        let hint = common::hint(&coach, board);
        let advice = &hint.moves[place % hint.moves.len()];
        let stated = advice.chance.unwrap();
        let made = |games| share_made(level, board, advice.direction, hint.goal.unwrap(), games, 0);
        let is_settled = level == Level::Best && stated > NEARLY_CERTAIN && made(FEW_GAMES) == 1.0;
        (stated, if is_settled { 1.0 } else { made(games) }, *board, advice.direction)
    });
    let error = |&(stated, made, ..): &(f64, f64, _, _)| 100.0 * (stated - made).abs();
    results.sort_by(|a, b| error(a).total_cmp(&error(b)));
    let mean = |part: &dyn Fn(&_) -> f64| results.iter().map(part).sum::<f64>() / results.len() as f64;
    println!(
        "{level}, {} boards: stated {:.1}%, made {:.1}%; mean error {:.2} points, {:.1}% within 12",
        results.len(),
        mean(&|result| 100.0 * result.0),
        mean(&|result| 100.0 * result.1),
        mean(&error),
        mean(&|result| if error(result) <= 12.0 { 100.0 } else { 0.0 }),
    );
    for (stated, made, board, direction) in results.iter().rev().take(3) {
        println!("  stated {stated:.3}, made {made:.3}: {direction} on {board}");
    }
}

fn check_labels(level: Level, records: &[Record], count: usize, games: u32) {
    let coach = common::coach_of(
        &Choice::default(),
        Rules::default(),
        Terms { level, goal: Some(GOAL) },
        Machine::cores(),
    );
    let labelled = |record| Vec::from_iter(common::review(&coach, record).mistakes().into_iter().cloned());
    let all: Vec<Mistake> = records.iter().flat_map(labelled).collect();
    let costs = common::machine(Machine::cores()).workers.map(&spread(&all, count), |mistake| {
        let made = |first| share_made(level, &mistake.board, first, mistake.figures.goal.unwrap(), games, 0);
        (mistake.figures.best - mistake.figures.played, made(mistake.best) - made(mistake.played))
    });
    let (claimed, real) =
        (costs.iter().map(|cost| cost.0).sum::<f64>(), costs.iter().map(|cost| cost.1).sum::<f64>());
    let share = |part: usize, whole: usize| 100.0 * part as f64 / whole as f64;
    println!(
        "{level}, {} moves: claimed {:.1} points each, and {:.2} times that in play; the coach's move was better in {:.1}%",
        costs.len(),
        100.0 * claimed / costs.len() as f64,
        real / claimed,
        share(costs.iter().filter(|cost| cost.1 > 0.0).count(), costs.len()),
    );
    let concrete = all.iter().filter(|mistake| !mistake.reason.cells.is_empty()).count();
    println!(
        "  {:.1} labels a game; {:.1}% name tiles",
        all.len() as f64 / records.len() as f64,
        share(concrete, all.len())
    );
}
