//! The default AI as a judge: by the forecast that was learnt from its games, and in a crisis by playing on.

use std::collections::HashMap;

use rand_xoshiro::{SplitMix64, rand_core::SeedableRng};
use twenty48_ai::{
    Choice, Decision, Machine, Recipe,
    arrangement::{foreign_formation, is_foreign},
};
use twenty48_boards::{Cells, Spawner};
use twenty48_game::Direction;
use twenty48_levels::{Levels, Model, Signs};

use super::case::{Care, Case, Judge};
use crate::assessment::{Assessment, Goal};

/// On a board with at most this many empty cells, a chance is capped by the exact one of surviving.
const CROWDED: usize = 2;
const RISK_MOVES: u8 = 8;
/// The boards that may be looked at for that, in a quick look and in a careful one.
const RISK_BOARDS: [u32; 2] = [150, 4_000];
/// A move that is this likely to lose needs no forecast.
const HOPELESS_RISK: f64 = 0.95;
/// A smaller fall is as often the forecast's error as the move's.
const MARGIN: f64 = 0.05;
const PLAYED_OUT_MARGIN: f64 = 0.15;
const GAMES: u32 = 128;
/// For all the games of one board: a second or two.
const MOST_DECISIONS: usize = 4_000;

pub(super) struct NetworkJudge {
    /// For a quick look, and for a careful one. The forecast holds for no other settings.
    players: [Recipe; 2],
    second_opinion: Model<'static>,
}

impl NetworkJudge {
    /// `None` without the network. It takes its rules and its use of threads from `player`.
    pub fn new(player: &Recipe, second_opinion: Model<'static>, machine: &Machine) -> Option<Self> {
        let default = Choice::default().recipe(player.rules, machine).ok()?;
        let full = Recipe { is_single_threaded: player.is_single_threaded, ..default };
        Some(Self { players: [full.with_half_the_budget(), full], second_opinion })
    }

    fn signs(&self, board: &Cells, decision: &Decision) -> Option<Vec<(Direction, Signs)>> {
        Signs::of_moves(board, decision, self.players[0].network.as_ref()?.tuples()?, &self.second_opinion)
    }
}

impl Judge for NetworkJudge {
    /// The chances keep the network's order of the moves.
    fn assess(&self, case: &Case, goal: Goal, care: Care) -> Option<Assessment> {
        let rank = goal.rank()?;
        let cells = case.cells().filter(|cells| foreign_formation(cells).is_none())?;
        let is_careful = usize::from(care == Care::Full);
        let signs = || self.signs(&cells, &*case.decide(&self.players[is_careful]).ok()?);
        let mut moves = case.signs[is_careful].get_or_init(signs).as_deref()?;
        if care == Care::BestOnly && !moves.iter().any(|(_, signs)| signs.makes(rank)) {
            moves = moves.get(..1)?;
        }
        let risks = (cells.empty_cells() <= CROWDED).then(|| case.risks(RISK_MOVES, RISK_BOARDS[is_careful]));
        let forecast = |(direction, signs): &(Direction, Signs)| {
            let risk = risks.as_ref().map_or(0.0, |risks| risks.of(&case.board, *direction));
            let chance =
                Levels::embedded().best.chance(signs, rank).or((risk > HOPELESS_RISK).then_some(0.0));
            chance.map(|chance| chance.min(1.0 - risk))
        };
        let mut chances = Vec::from_iter(moves.iter().map(forecast));
        let is_played_out = chances.first().is_some_and(Option::is_none);
        if is_played_out {
            // A game in a foreign formation seldom comes back to a board that the forecast covers.
            if care != Care::Full || is_foreign(&cells) || !Signs::knows_goal(rank) {
                return None;
            }
            let mut games = Games { judge: self, case, goal: rank, known: HashMap::new() };
            for ((direction, _), chance) in
                moves.iter().zip(&mut chances).filter(|(_, chance)| chance.is_none())
            {
                *chance = games.share_made(self.second_opinion.options(&cells).slides[*direction as usize]);
            }
            chances[0]?;
        }

        let mut better = 1.0_f64;
        let in_order = |((direction, signs), chance): (&(Direction, Signs), Option<f64>)| {
            if signs.makes(rank) {
                return Some((*direction, 1.0));
            }
            better = better.min(chance?);
            Some((*direction, better))
        };
        let assessment = Assessment::estimated(moves.iter().zip(chances).filter_map(in_order), rank);
        Some(assessment.with_margin(if is_played_out { PLAYED_OUT_MARGIN } else { MARGIN }))
    }
}

/// The default AI's games from one board. Each goes on until the forecast covers it.
struct Games<'a> {
    judge: &'a NetworkJudge,
    case: &'a Case<'a>,
    goal: u8,
    /// On a crowded board the games often meet.
    known: HashMap<u64, Next>,
}

#[derive(Clone, Copy)]
enum Next {
    Afterstate(Cells),
    Chance(f64),
}

impl Games<'_> {
    /// It always plays the same games. `None` if they take too long.
    fn share_made(&mut self, start: Cells) -> Option<f64> {
        let spawner = Spawner::new(&self.case.odds);
        let mut random = SplitMix64::seed_from_u64(start.key());
        let simd = self.judge.second_opinion.tuples.simd;
        let mut sum = 0.0;
        for _ in 0..GAMES {
            let mut afterstate = start;
            sum += loop {
                match self.next(spawner.add_tile(simd, &afterstate, &mut random))? {
                    Next::Afterstate(next) => afterstate = next,
                    Next::Chance(chance) => break chance,
                }
            };
        }
        Some(sum / f64::from(GAMES))
    }

    fn next(&mut self, board: Cells) -> Option<Next> {
        if let Some(&known) = self.known.get(&board.key()) {
            return Some(known);
        }
        if self.known.len() >= MOST_DECISIONS || (self.case.stop)() {
            return None;
        }
        let [_, player] = &self.judge.players;
        let decision = self.case.adviser.lend(player, self.case.stop).ok()?.decide(&board.board(), 0);
        let forecast =
            || Levels::embedded().best.chance(&self.judge.signs(&board, &decision)?.first()?.1, self.goal);
        let slides = self.judge.second_opinion.options(&board).slides;
        let next = match decision.best().map(|best| slides[best as usize]) {
            None => Next::Chance(0.0),
            Some(afterstate) if afterstate.has_made(self.goal, &board) => Next::Chance(1.0),
            Some(afterstate) => forecast().map_or(Next::Afterstate(afterstate), Next::Chance),
        };
        self.known.insert(board.key(), next);
        Some(next)
    }
}
