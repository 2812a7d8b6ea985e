//! Draws the exam's positions from games that the tables play. It solves those first, which takes a few minutes.
//!
//!     cargo run --release -p twenty48-arena --example make_exam 1 > crates/arena/src/exam.txt
//!
//! The argument is a seed. A build with another has positions that nobody can have learnt.

use std::collections::HashSet;

use anyhow::{Context, Result};
use rand_xoshiro::{
    Xoshiro256PlusPlus,
    rand_core::{Rng, SeedableRng},
};
use twenty48_ai::{InstructionSet, Machine};
use twenty48_game::{Board, Direction, Game, Rules, Seed, tile_value};
use twenty48_tables::{PlainSolver, Problem, Table};

/// Each table, and the board from which its games start. `442`, `442t` and `t` are left out: real play often goes on after it
/// has left those, so their tables count good moves as losses.
const ENDGAMES: [(&str, &str); 5] = [
    ("XXXoXXXooooooooo_512", "edc4ba9300220000"),
    ("XXXoXXXoXXoooooo_256", "fed2cba198000001"),
    ("XXXoXXXooooooooo_128", "cba2987100100000"),
    ("L3f_64", "ba92876100100000"),
    ("XXXXXXXXoooooooo_256", "fedc89ab21000000"),
];
const POSITIONS_EACH: usize = 400;
/// Boards that follow each other are alike, so few of a game's are taken.
const TAKEN_ONE_IN: u64 = 20;
/// Players meet boards that perfect play avoids, so some moves are any that keeps most of the chance.
const CARELESS_ONE_IN: u64 = 10;
/// Between a position's best move and its worst.
const LEAST_SPREAD: f64 = 0.01;

fn main() -> Result<()> {
    let mut random =
        Xoshiro256PlusPlus::seed_from_u64(std::env::args().nth(1).context("give a seed")?.parse()?);
    let machine = Machine::native(Machine::cores(), InstructionSet::fastest())?.with_cache();
    for (name, start) in ENDGAMES {
        let problem = Problem::named(&format!("{name}_2-90_4-10")).context("there is no such table")?;
        println!("# {} {}", problem.board_name(), problem.goal.map_or(0, tile_value));
        draw(&*machine.solve(&problem, &|| false)?, start.parse()?, &mut random)?;
    }
    Ok(())
}

fn draw(table: &Table, start: Board, random: &mut impl Rng) -> Result<()> {
    let mut taken = HashSet::new();
    while taken.len() < POSITIONS_EACH {
        let mut game = Game::resume(Rules::default(), Seed::new(random.next_u64() >> 11)?, start, 0, 0)?;
        while let Some(position) = table.problem.position_of(game.board())
            && taken.len() < POSITIONS_EACH
        {
            let legal = PlainSolver::with_table(table, 1_000_000).moves(&position)?;
            let mut moves = Vec::from_iter(legal.iter().filter_map(|&(way, chance)| Some((way, chance?))));
            moves.sort_by(|a, b| b.1.total_cmp(&a.1));
            let Some(&(_, best)) = moves.first().filter(|&&(_, best)| best > 0.0) else { break };
            // A table does not know what a move that breaks its formation is worth.
            let is_fit =
                moves.len() == legal.len() && moves.iter().any(|&(_, chance)| best - chance >= LEAST_SPREAD);
            if is_fit && random.next_u64().is_multiple_of(TAKEN_ONE_IN) && taken.insert(*game.board()) {
                println!("{}", line(game.board(), &moves));
            }
            let is_careless = random.next_u64().is_multiple_of(CARELESS_ONE_IN);
            let choices =
                if is_careless { moves.partition_point(|&(_, chance)| chance > 0.9 * best) } else { 1 };
            game.play(moves[random.next_u32() as usize % choices].0);
        }
    }
    Ok(())
}

fn line(board: &Board, moves: &[(Direction, f64)]) -> String {
    let chance =
        |direction| moves.iter().find(|&&(way, _)| way == direction).map(|(_, chance)| 100.0 * chance);
    let chances = Direction::ALL.map(|way| chance(way).map_or("-".into(), |percent| format!("{percent:.2}")));
    String::from_iter(board.ranks().iter().map(|rank| format!("{rank:x}"))) + " " + &chances.join(" ")
}
