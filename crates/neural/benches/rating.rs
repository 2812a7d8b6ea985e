//! A network in integers against the same in plain floats: the time of a rating, and the stages failed without search.
//!
//!     cargo bench -p twenty48-neural --bench rating -- [NETWORK]

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/all/plain.rs"]
mod plain;

use std::{hint::black_box, sync::Arc, time::Instant};

use twenty48_boards::{Cells, InstructionSet};
use twenty48_game::{Board, Direction, Game, Rules, Seed, Spawn};
use twenty48_neural::{Net, Rater, inputs::LARGE};

const BLOCK: &str = "edc4ba9300220000";
const GAMES: u64 = 2000;
const TIMED_GAMES: u64 = 20;
const ROUNDS: usize = 5;

/// Each move's afterstate, and whether it is legal.
type Slides = ([Cells; 4], [bool; 4]);

fn slides(board: &Board) -> Slides {
    let slides = Direction::ALL.map(|direction| Cells::of(&board.slide(direction)?.board));
    (slides.map(Option::unwrap_or_default), slides.map(|slide| slide.is_some()))
}

/// The afterstates of the block's last stage, and whether it was failed.
fn play(seed: u64, mut rate: impl FnMut(&Slides) -> [f32; 4]) -> (Vec<Board>, bool) {
    let start: Board = BLOCK.parse().unwrap();
    let mut game = Game::resume(Rules::default(), Seed::new(seed).unwrap(), start, 0, 0).unwrap();
    let mut afterstates = Vec::new();
    while !game.board().has_made(LARGE, &start) {
        let risks = rate(&slides(game.board()));
        let safest =
            game.board().legal_moves().min_by(|a, b| risks[a.0 as usize].total_cmp(&risks[b.0 as usize]));
        let Some((direction, slid)) = safest else { return (afterstates, true) };
        afterstates.push(slid.board);
        game.play(direction);
    }
    (afterstates, false)
}

/// What the last level of a search rates.
fn replies(afterstate: &Board) -> impl Iterator<Item = Slides> {
    let spawns = afterstate.empty_cells().flat_map(|cell| [1, 2].map(|rank| Spawn { cell, rank }));
    spawns.map(|spawn| slides(&afterstate.with_spawn(spawn).unwrap()))
}

fn main() {
    let file = std::env::args()
        .skip(1)
        .find(|argument| argument != "--bench")
        .map(|path| std::fs::read(path).unwrap());
    let net = file.map_or_else(Net::embedded, |file| Arc::new(Net::from_bytes(&file).unwrap()));
    let floats = plain::Floats::of(&net);
    let in_floats = |(boards, legal): &Slides| {
        [0, 1, 2, 3].map(|way| if legal[way] { floats.risks(&boards[way])[0] } else { 1.0 })
    };
    let mut rater = Rater::new(net.clone(), InstructionSet::fastest().level(), 0);
    let mut in_integers = |(boards, legal): &Slides| rater.rate(boards, *legal).map(|risk| risk.near);

    let afterstates = Vec::from_iter((0..TIMED_GAMES).flat_map(|seed| play(seed, &mut in_integers).0));
    let work = Vec::from_iter(afterstates.iter().flat_map(replies));
    let boards = work.iter().flat_map(|(_, legal)| legal).filter(|&&is_legal| is_legal).count();
    let nanoseconds = |rate: &mut dyn FnMut(&Slides)| {
        let started = Instant::now();
        work.iter().for_each(rate);
        started.elapsed().as_nanos() as f64
    };
    println!(
        "{} weights. Nanoseconds a rating, and how many times as fast as floats:",
        net.widths().weights()
    );
    for _ in 0..ROUNDS {
        let baseline = nanoseconds(&mut |slides| _ = black_box(in_floats(slides))) / boards as f64;
        print!("floats {baseline:.0}");
        for instructions in InstructionSet::available() {
            let mut rater = Rater::new(net.clone(), instructions.level(), 0);
            let time = nanoseconds(&mut |(boards, legal)| _ = black_box(rater.rate(boards, *legal)))
                / rater.ratings as f64;
            print!(", {} {time:.0} ({:.1})", instructions.name(), baseline / time);
        }
        println!();
    }

    let integers = (0..GAMES).filter(|&seed| play(seed, &mut in_integers).1).count();
    let floats = (0..GAMES).filter(|&seed| play(seed, in_floats).1).count();
    println!("Of {GAMES} stages from {BLOCK}, integers failed {integers} and floats {floats}.");
}
