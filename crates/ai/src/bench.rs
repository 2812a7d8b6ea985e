//! A fixed workload for every player, and a hash of every value that it gave a move, to the last bit.

use std::time::Duration;

use twenty48_game::{Board, Game, Rules, Seed};

use crate::{Choice, Machine, Needs, PLAYERS, PlayerKind, SetupError, Turn, player_seed, random::branch};

/// Each player plays on from these boards, with these spawn odds and its default settings.
const SCENARIOS: [(&str, &str); 8] = [
    ("1000 0000 0010 0000", "2:90,4:10"),
    ("a876 2345 0121 0010", "2:90,4:10"),
    // A crowded board, built in another corner.
    ("1210 3456 a987 bcde", "2:90,4:10"),
    // These two pass the largest tile that four bits hold.
    ("fedd 0012 3000 0000", "2:90,4:10"),
    ("gfee 0012 0000 0000", "2:80,4:20"),
    ("654 123 010", "2:70,4:20,8:10"),
    ("2 0 0/0 2 0", "2:90,4:10"),
    ("76543 00012 00000 01000 00000", "2:90,4:10"),
];
const MAX_SOLVED_CELLS: usize = 6;
const MOVES_PER_SCENARIO: u64 = 40;

/// What one player, or the coach, made of its workload.
#[derive(Default)]
pub struct Workout {
    pub name: &'static str,
    pub moves: u64,
    pub time: Duration,
    pub hash: u64,
}

impl Workout {
    pub fn of_players(machine: &Machine) -> Result<Vec<Self>, SetupError> {
        PLAYERS.iter().map(|kind| play(kind, machine)).collect()
    }

    pub fn mix_in(&mut self, bits: u64) {
        self.hash = branch(self.hash, bits);
    }
}

fn play(kind: &'static PlayerKind, machine: &Machine) -> Result<Workout, SetupError> {
    let mut workout = Workout { name: kind.name, ..Workout::default() };
    for (board, odds) in SCENARIOS {
        let board: Board = board.parse().expect("the scenarios are valid");
        let rules = Rules::new(board.size(), odds.parse().expect("the scenarios are valid"));
        let is_too_slow = kind.needs == Needs::Tables && rules.size().cells() > MAX_SOLVED_CELLS;
        if !kind.plays(rules.size()) || is_too_slow {
            continue;
        }
        let mut player = Choice::of(kind.name, &[]).recipe(rules, machine)?.build(machine, &|| false)?;
        let mut game = Game::resume(rules, Seed::default(), board, 0, 0).expect("the scenarios are valid");
        let started = (machine.clock)();
        while game.moves() < MOVES_PER_SCENARIO {
            let decision = player.decide(&Turn::new(game.board(), player_seed(&game)));
            for rated in &decision.moves {
                workout.mix_in(rated.direction as u64);
                workout.mix_in(rated.value.to_bits());
            }
            let Some(best) = decision.best() else { break };
            game.play(best);
        }
        workout.moves += game.moves();
        workout.time += (machine.clock)() - started;
    }
    Ok(workout)
}
