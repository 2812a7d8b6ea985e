//! Values each move by random games. Every one of them is finished, so short games are not favoured.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use twenty48_game::{Board, Size, SpawnOdds};

use crate::{
    Decision, Machine, Needs, Player, PlayerKind, Recipe, Scale, Setting, Share, Sizes, Turn,
    random::branch,
    rollout::{Rollouts, Sums},
};

const NAME: &str = "monte-carlo";

pub(super) const KIND: PlayerKind = PlayerKind {
    name: NAME,
    title: "Monte Carlo",
    summary: "Plays many random games after each move and takes the best mean score",
    sizes: Sizes::Any,
    scale: Scale::Points,
    settings: &[
        Setting::count("simulations", "Random games for each legal move", 100_000_000, |size| {
            Some(if size == Size::CLASSIC { 10_000.0 } else { 100.0 })
        }),
        // Random play lasts hundreds of moves on 4×5, and on 8×8 it never ends.
        Setting::count("horizon", "Moves after which a random game is cut", 100_000, |size| {
            match size.cells() {
                0..=16 => None,
                17..=25 => Some(100.0),
                _ => Some(20.0),
            }
        }),
    ],
    budget: Some("simulations"),
    needs: Needs::Nothing,
    build: |recipe, machine, _| Ok(Box::new(MonteCarlo::new(recipe, machine))),
};

struct MonteCarlo {
    odds: SpawnOdds,
    simulations: u64,
    horizon: Option<u64>,
    machine: Machine,
}

impl MonteCarlo {
    fn new(Recipe { rules, settings, .. }: &Recipe, machine: &Machine) -> Self {
        Self {
            odds: *rules.odds(),
            simulations: settings.get("simulations") as u64,
            horizon: settings.find("horizon").map(|moves| moves as u64),
            machine: machine.clone(),
        }
    }

    /// How many more games each move gets after `done`. Work comes in rounds so that, when the turn is stopped,
    /// every move has had the same number.
    fn next_round(&self, turn: &Turn, done: u64) -> u64 {
        let (smallest, largest) = Rollouts::round_sizes(turn.board.size());
        match turn.share_of_time_used() {
            None => (self.simulations - done).min(largest),
            Some(_) if done == 0 => smallest,
            Some(used) => {
                let affordable = (done as f64 * (0.95 - used) / used.max(1e-9)) as u64;
                if affordable < smallest { 0 } else { affordable.min(4 * done).min(largest) }
            }
        }
    }

    /// For each legal move.
    fn play(&self, turn: &Turn, share: Share) -> Vec<Sums> {
        let moves: Vec<_> = turn.board.legal_moves().collect();
        let mut totals = vec![Sums::default(); moves.len()];
        let mut play = |turn: &Turn, games: u64, done: u64| {
            let Self { odds, horizon, machine, .. } = self;
            let rollouts = Rollouts { moves: &moves, odds, horizon: *horizon, share, machine, turn };
            let all_sums = rollouts.play(games, branch(turn.seed, done))?;
            totals.iter_mut().zip(all_sums).for_each(|(total, sums)| *total += sums);
            Some(done + games)
        };
        let mut done = 0;
        while !moves.is_empty()
            && let games @ 1.. = self.next_round(turn, done)
            && let Some(total) = play(turn, games, done)
        {
            done = total;
        }
        if done == 0 && !moves.is_empty() {
            // Values from no games would be worthless, so the smallest round is played whatever the time.
            let (smallest, _) = Rollouts::round_sizes(turn.board.size());
            play(&Turn::new(turn.board, turn.seed), smallest, 0);
        }
        totals
    }
}

impl Player for MonteCarlo {
    fn decide(&mut self, turn: &Turn) -> Decision {
        let wanted = if turn.share_of_time_used().is_none() { self.simulations } else { 0 };
        decision(turn.board, &self.play(turn, Share::WHOLE), wanted)
    }
}

fn decision(board: &Board, totals: &[Sums], wanted_games: u64) -> Decision {
    let values = board.legal_moves().zip(totals).map(|((direction, afterstate), total)| {
        (direction, afterstate.gained as f64 + total.points as f64 / total.games.max(1) as f64)
    });
    Decision {
        simulations: Some(totals.iter().map(|total| total.games).min().unwrap_or(0)),
        cut_short: totals.iter().any(|total| total.games < wanted_games),
        ..Decision::new(values, totals.iter().map(|total| total.moves).fold(0, u64::saturating_add))
    }
}

/// One share's games after one move. The points are text, since JavaScript's numbers could round them.
#[derive(Serialize, Deserialize, TS)]
pub struct Part {
    /// Among the legal moves.
    place: usize,
    games: u64,
    points: String,
    moves: u64,
}

/// For engines that have no memory in common, such as a browser's workers. It is empty for any other player.
pub fn play_share(recipe: &Recipe, machine: &Machine, turn: &Turn, share: Share) -> Vec<Part> {
    let totals = (recipe.kind.name == NAME).then(|| MonteCarlo::new(recipe, machine).play(turn, share));
    let part =
        |(place, Sums { games, points, moves })| Part { place, games, points: points.to_string(), moves };
    totals.into_iter().flatten().enumerate().map(part).collect()
}

/// From every share's parts, it is the very decision of one engine. `None` if they do not fit the player or the board.
pub fn join_parts(recipe: &Recipe, board: &Board, parts: &[Part]) -> Option<Decision> {
    let mut totals = vec![Sums::default(); board.legal_moves().count()];
    for &Part { place, games, ref points, moves } in parts {
        *totals.get_mut(place)? += Sums { games, points: points.parse().ok()?, moves };
    }
    Some(decision(board, &totals, recipe.settings.find("simulations")? as u64))
}
