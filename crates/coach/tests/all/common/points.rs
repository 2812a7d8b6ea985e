//! Sets the points that a hint promises against games played out from the same board.

use twenty48_ai::{Choice, Turn};
use twenty48_game::{Game, Record, Rules, Seed};

use crate::common::{machine, player};

/// From the board after `moves` moves of `record`: the points promised, and the mean of `games` games without search or tables.
pub fn promised_and_scored(record: &Record, moves: usize, games: u64) -> (f64, f64) {
    let mut start = *record.start();
    record.steps().take(moves).for_each(|(step, _)| start.replay(step).unwrap());
    let rules = Rules::default();
    let promised = player("network", None, rules).decide(&Turn::new(start.board(), 0)).moves[0].value;
    let alone = Choice::of("network", &[("depth", 1.0), ("tables", 0.0)]);
    let mut greedy = alone.recipe(rules, &machine(1)).unwrap().build(&machine(1), &|| false).unwrap();
    let play_out = |seed: u64| {
        let mut game = Game::resume(
            rules,
            Seed::new(record.start().seed().get() * 1000 + seed).unwrap(),
            *start.board(),
            0,
            0,
        )
        .unwrap();
        while let Some(direction) = greedy.decide(&Turn::new(game.board(), 0)).best() {
            game.play(direction);
        }
        game.score() as f64
    };
    (promised, (0..games).map(play_out).sum::<f64>() / games as f64)
}
