//! The level that fits a game. One game's result is mostly luck, so it goes mainly by the moves.

use twenty48_ai::{Adviser, Choice};
use twenty48_boards::Cells;
use twenty48_game::{Board, Direction, Game, Step};
use twenty48_levels::{Level, Levels};

use crate::{Accuracy, goal, judge::glance_by_model};

/// It looks at no more of a game than this.
const FITTED_MOVES: usize = 1000;
/// The least accuracy, by a casual player's forecast, for the casual level and for the strong. They lie between those
/// of the models' own games.
const LEAST_ACCURACY: [f64; 2] = [0.78, 0.89];
/// Early in a game most moves are equally safe, so only its choice tells the network apart. Others share about half.
const LEAST_AGREEMENT_AT_BEST: f64 = 0.8;
const NETWORK_MOVES: usize = 200;

/// `steps` may be only the game's first moves, and `last` is its last board.
pub fn fitting_level(mut game: Game, steps: &[Step], last: &Board, adviser: &Adviser) -> Level {
    let by_tile = Level::least_for(last);
    let start = game;
    let played = |&step: &Step| {
        let board = *game.board();
        game.replay(step).ok().map(|()| (board, step.direction))
    };
    let moves: Vec<_> = steps.iter().take(FITTED_MOVES).map_while(played).collect();
    if by_tile == Level::Best
        || !Level::applies_to(start.rules())
        || !moves.is_empty() && follows_network(&start, &moves, adviser)
    {
        return Level::Best;
    }
    let model =
        Levels::embedded().model(Level::Casual, adviser.machine.instructions).expect("casual is a model");
    let mut accuracy = Accuracy::default();
    for (board, played) in &moves {
        let cells = Cells::of(board).expect("levels apply to 4x4 alone");
        let glance = glance_by_model(&model, &cells, goal::next_largest(board, start.rules()));
        accuracy +=
            Accuracy::of(&glance, glance.value_of(*played).expect("the move was made"), glance.moves.len());
    }
    let by_moves = LEAST_ACCURACY.iter().filter(|&&least| accuracy.share().unwrap_or(1.0) >= least).count();
    // People play an opening fast and loosely, so a game that is not over gets the benefit of the doubt.
    Level::MODELS[(by_moves + usize::from(!last.is_dead())).min(Level::MODELS.len() - 1)].max(by_tile)
}

fn follows_network(start: &Game, moves: &[(Board, Direction)], adviser: &Adviser) -> bool {
    let recipe = Choice::of("network", &[("depth", 2.0)]).recipe(*start.rules(), &adviser.machine).ok();
    let Some(mut player) = recipe.as_ref().and_then(|recipe| adviser.lend(recipe, &|| false).ok()) else {
        return false;
    };
    let sample = moves.iter().step_by(moves.len().div_ceil(NETWORK_MOVES).max(1));
    let mut allowance = (1.0 - LEAST_AGREEMENT_AT_BEST) * sample.len() as f64;
    sample.into_iter().all(|(board, played)| {
        allowance -= f64::from(player.decide(board, 0).best() != Some(*played));
        allowance >= 0.0
    })
}
