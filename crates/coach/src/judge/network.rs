//! The default AI as a judge, by the forecast that was learnt from its games.

use twenty48_ai::{Choice, Machine, Recipe, arrangement::LARGE_RANK};
use twenty48_game::Direction;
use twenty48_levels::{Levels, Signs};

use super::case::{Care, Case, Judge};
use crate::assessment::{Assessment, Goal};

/// On a board with at most this many empty cells, a chance is capped by the exact one of surviving.
const CROWDED: usize = 2;
const RISK_MOVES: u8 = 8;
/// The boards that may be looked at for that, in a quick look and in a careful one, which sees as far as a hint.
const RISK_BOARDS: [u32; 2] = [150, 20_000];
/// A smaller fall is as often the forecast's error as the move's.
const LEAST_MARGIN: f64 = 0.05;
/// That error grows with the doubt of passing the stage. This is in standard deviations of passing.
const MARGIN_OF_DOUBT: f64 = 0.25;

pub(super) struct NetworkJudge {
    /// For a quick look, and for a careful one. The forecast holds for no other settings.
    players: [Recipe; 2],
}

impl NetworkJudge {
    /// `None` without the network. It takes its rules and its use of threads from `player`.
    pub fn new(player: &Recipe, machine: &Machine) -> Option<Self> {
        let default = Choice::default().recipe(player.rules, machine).ok()?;
        let full = Recipe { is_single_threaded: player.is_single_threaded, ..default };
        Some(Self { players: [full.with_half_the_budget(), full] })
    }
}

impl Judge for NetworkJudge {
    /// The chances keep the network's order of the moves.
    fn assess(&self, case: &Case, goal: Goal, care: Care) -> Option<Assessment> {
        let (rank, cells) = (goal.rank()?, case.cells()?);
        let is_careful = usize::from(care == Care::Full);
        let signs = || Signs::of_moves(&case.board, &*case.decide(&self.players[is_careful]).ok()?);
        let mut moves = case.signs[is_careful].get_or_init(signs).as_deref()?;
        if care == Care::BestOnly && !moves.iter().any(|(_, signs)| signs.makes(rank)) {
            moves = moves.get(..1)?;
        }
        let risks = (cells.empty_cells() <= CROWDED).then(|| case.risks(RISK_MOVES, RISK_BOARDS[is_careful]));

        let passing = Levels::embedded().best.chance(&moves.first()?.1, LARGE_RANK)?;
        let margin = LEAST_MARGIN.max(MARGIN_OF_DOUBT * (passing * (1.0 - passing)).sqrt());

        let mut better = 1.0_f64;
        let in_order = |(direction, signs): &(Direction, Signs)| {
            if signs.makes(rank) {
                return Some((*direction, 1.0));
            }
            let risk = risks.as_ref().map_or(0.0, |risks| risks.of(&case.board, *direction));
            better = better.min(Levels::embedded().best.chance(signs, rank)?).min(1.0 - risk);
            Some((*direction, better))
        };
        let mut chances = moves.iter().map(in_order);
        let best = chances.next()??;
        Some(Assessment::estimated([best].into_iter().chain(chances.flatten()), rank).with_margin(margin))
    }
}
